// How a format spells a new word's lines. The formats' writers and the engine's both follow these, so that each
// format is described once.
import type { FieldName, Tags, UnitFlag, WordAttributes } from './corpus.ts';

export interface ValuePiece {
  /** `longUnitPos` is that of the unit which the word is in. `number` counts the sentence's words from 1. */
  value: FieldName | 'surface' | 'number';
  /** These go round the value, and are left out with it. */
  before?: string;
  after?: string;
  /** Stands for a value that is unknown or empty. */
  none?: string;
  /** A value with a comma or a quotation mark is quoted, as in CSV. */
  csv?: true;
  /** The surface takes the value's place if this holds of the word's tags, or if the surface is all ASCII. */
  surfaceIf?: (tags: Tags) => boolean;
}

export type Piece =
  | string
  | ValuePiece
  /** It depends on the tags alone, so it can be worked out beforehand for all that a model knows. */
  | { tags: (tags: Tags) => string }
  /** Nothing is written where the flag is unknown. */
  | { flag: UnitFlag; B: string; I: string }
  | { unlessLast: string }
  /** Ends a column of items that each end in `separator`: removes the last one, or writes `none` after a tab. */
  | { separator: string; none: string };

/** `unknownGaps` is a `?` for each of the sentence's gaps. */
export type SentencePiece = string | { sentence: 'id' | 'text' | 'unknownGaps' };

export interface LineTemplate {
  /** What precedes the words of a sentence that a model has cut. */
  start: SentencePiece[];
  /** With its line ends. */
  word: Piece[];
  /** What follows a sentence's last word. */
  end: string;
  /** What a space between two words becomes, unless it is spelled as a word. It ends the word before as a last one. */
  space?: string;
  /** A value with any of these characters cannot be spelled. */
  reserved: RegExp;
  /** Whether a sentence needs the format's own writer. */
  isAwkward(text: string): boolean;
}

type Spelled = WordAttributes & { surface: string };

const ASCII = /^[ -~]+$/;

export const quoteFeature = (value: string): string =>
  /[",]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value;

function spellValue(piece: ValuePiece, word: Spelled, number: number): string {
  let text = piece.value === 'number' ? String(number) : word[piece.value];
  if (text && piece.surfaceIf && (piece.surfaceIf(word) || ASCII.test(word.surface))) text = word.surface;
  if (!text) return piece.none ?? '';
  return (piece.before ?? '') + (piece.csv ? quoteFeature(text) : text) + (piece.after ?? '');
}

export function spellWord(pieces: readonly Piece[], word: Spelled, number = 1, isLast = false): string {
  let line = '';
  for (const piece of pieces) {
    if (typeof piece === 'string') line += piece;
    else if ('value' in piece) line += spellValue(piece, word, number);
    else if ('tags' in piece) line += piece.tags(word);
    else if ('flag' in piece) line += word[piece.flag] === 'B' ? piece.B : word[piece.flag] ? piece.I : '';
    else if ('unlessLast' in piece) line += isLast ? '' : piece.unlessLast;
    else line = line.endsWith(piece.separator) ? line.slice(0, -piece.separator.length) : line + piece.none;
  }
  return line;
}
