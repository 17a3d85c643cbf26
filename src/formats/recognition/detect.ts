// What a text file looks like from its opening lines, whatever the user has said of it.
import type { Message } from '../../text/message.ts';
import { idOnLine, isEos } from '../common/blocks.ts';
import { countOf, JAPANESE, openingLines, shareOf } from '../common/evidence.ts';
import type { Unreadable } from '../common/format.ts';
import { recogniseFile, recogniseInline } from '../corpora/recognise.ts';
import { FORMATS } from '../corpora/registry.ts';
import { hasText } from '../prose/sentences.ts';
import { delimiterOf, ONE_COLUMN, openingRows, usualWidth } from '../tables/delimited.ts';
import { namedHeader } from '../tables/header.ts';
import type { FormatName, InputFormatName } from '../types.ts';

/** What lines or cells of sentences seem to be in. */
export interface Guess {
  format: FormatName;
  /** Why the user has to confirm it. */
  doubt?: Unreadable;
  wordSeparator?: string;
}

export const NO_SENTENCES: Message = { en: 'The file holds no sentence.', ja: '文が入っていません。' };
export const TABLE_NAME = /\.[ct]sv$/i;

const WORD_SEPARATORS = ['|', '/', '｜', '／'];
const PROSE = new RegExp(`[${JAPANESE}]{20}|[\\u3041-\\u30fa\\u3400-\\u9fff]。`);
const FAMILIES: InputFormatName[][] = [
  ['kc', 'knp', 'knbc', 'juman'],
  ['bccwj', 'bccwj-luw'],
];

export const isEmpty = (lines: string[]): boolean =>
  lines.every((line) => !hasText(line) || isEos(line) || idOnLine(line));

export const isInline = (format: InputFormatName): format is FormatName =>
  format in FORMATS && FORMATS[format as FormatName].inline === true;

/** The format of a file that has one of its own, as opposed to lines of sentences or a table. */
export function guessWholeFile(head: string[], name: string): Guess | undefined {
  const found = recogniseFile(openingLines(head)) ?? (/\.jsonl$/i.test(name) ? 'jsonl' : undefined);
  return typeof found === 'object' ? { format: 'raw', doubt: found } : found && { format: found };
}

/** A line whose words are divided by a mark, with spaces instead. Between two such marks, a third is a word. */
export function respacer(mark: string): (line: string) => string {
  const marks = new RegExp(` ?[${mark}]([${mark}](?=[${mark}]))? ?`, 'g');
  return (line) => line.replace(marks, (_, word?: string) => ` ${word ?? ''}`).replace(/^ | $/g, '');
}

function guessSpaced(lines: string[]): Guess {
  const found = recogniseInline(lines);
  return typeof found === 'string'
    ? { format: found }
    : { format: found.candidates?.at(-1) ?? 'raw', doubt: found };
}

export function guessInline(head: string[]): Guess {
  const lines = openingLines(head);
  const plain = guessSpaced(lines);
  if (plain.format !== 'raw' && plain.format !== 'words') return plain;
  for (const wordSeparator of WORD_SEPARATORS) {
    const inside = new RegExp(`[${JAPANESE}] ?[${wordSeparator}](?= ?[${JAPANESE}])`, 'g');
    if (shareOf(lines, (line) => countOf(line, inside) > 1) < 0.5) continue;
    const marked = guessSpaced(lines.map(respacer(wordSeparator)));
    const isProse = marked.doubt && shareOf(lines, (line) => PROSE.test(line)) >= 0.5;
    if (marked.format === 'words' && !isProse) return { ...marked, wordSeparator };
  }
  return plain;
}

/** Whether a format that the user named can be meant for these lines, when other files came with them. */
export function canMean(format: InputFormatName, guess: Guess, head: string[]): boolean {
  if (guess.doubt) return guess.doubt.candidates ? format in FORMATS : format === 'raw' && !guess.doubt.idle;
  if (format === guess.format) return true;
  // Words that are few or mostly Latin pass for raw text, but whole Japanese sentences are no words.
  if (guess.format === 'raw')
    return format in FORMATS && shareOf(openingLines(head), (line) => PROSE.test(line)) < 0.3;
  if (isInline(format)) return isInline(guess.format);
  return FAMILIES.some((family) => family.includes(format) && family.includes(guess.format));
}

/** Saved as text, a sheet of one column has quotation marks around just the cells with a comma or a quotation mark. */
function isOneColumn(lines: string[]): boolean {
  const marked = lines.filter((line) => /[",]/.test(line));
  return marked.length > 0 && marked.every((line) => /^"(?! )(?=.*[",].)(?:[^"]|"")+"$/.test(line));
}

/**
 * Whether text is a table: `sure` by its name or header, `likely` if it has columns and one of them holds no Japanese,
 * and `possible` if it merely has the same number of some mark on each line.
 */
export function tableEvidence(
  head: string[],
  name: string,
  column?: string,
): 'sure' | 'likely' | 'possible' | undefined {
  if (TABLE_NAME.test(name)) return 'sure';
  const delimiter = delimiterOf(head);
  if (delimiter === ONE_COLUMN) return isOneColumn(openingLines(head)) ? 'sure' : undefined;
  const rows = openingRows(head, delimiter);
  const { width } = usualWidth(rows);
  const header = namedHeader(rows, column);
  if (header?.cells.length === width) return 'sure';
  // Titles may stand above it.
  const body = rows.slice(rows.findIndex(({ cells }) => cells.length === width));
  if (body.length < 2 || body.some(({ cells }) => cells.length !== width)) return undefined;
  // An indent makes no column.
  if (body.every(({ cells }) => cells.filter(hasText).length < 2)) return undefined;
  const japanese = new RegExp(`[${JAPANESE}]`);
  const isCode = (i: number) =>
    body.slice(1).every(({ cells }) => hasText(cells[i]) && !japanese.test(cells[i]));
  const columns = [...body[0].cells.keys()];
  return delimiter === '\t' || (columns.some(isCode) && !columns.every(isCode)) ? 'likely' : 'possible';
}
