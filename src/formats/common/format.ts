import type { FieldName, Standard, WordAttributes } from '../../text/corpus.ts';
import type { Gaps } from '../../text/gaps.ts';
import type { LineTemplate } from '../../text/line-template.ts';
import type { Message } from '../../text/message.ts';
import type { Line } from '../bytes/lines.ts';
import type { CorpusSentence, Encoding, FormatName } from '../types.ts';

/** The longest sentence, in code points. */
export const SENTENCE_LIMIT = 10_000;

/** The fields that every analyser's dictionary has. */
export const BASIC_FIELDS = ['reading', 'lemma', 'pos', 'conjugationType', 'conjugationForm'] as const;

/** How a file's lines are grouped into sentences. Blank lines between sentences are passed over. */
export type Framing =
  | { by: 'line' }
  | { by: 'blank' }
  | { by: 'eos' }
  | { by: 'start'; starts: (line: string, previous: string) => boolean };

/** One sentence's lines. */
export interface Block {
  lines: string[];
  /** The number of the first. */
  line: number;
  /** Why the lines cannot be parsed, and the line at fault. */
  fault?: { text: Message; line: number };
}

/** A bunsetsu, or a base phrase. */
export interface Chunk {
  /** The offset of its first character. */
  start: number;
  /** The number of the chunk that it depends on, -1 for the root, or undefined where the file gives none. */
  head?: number;
  /** The kind of dependency, such as D for an ordinary one and P for coordination. */
  type: string;
}

/** An original that still spells its sentence's text, with what it said. */
export interface Source {
  format: FormatName;
  lines: string[];
  parsed: CorpusSentence;
  bunsetsu(): Chunk[];
}

export interface Word extends WordAttributes {
  surface: string;
  /** The fields that differ from those on the word's line in the source. */
  edited?: FieldName[];
  /** Those of them that had another value there, so that what the line derived from it may be untrue. */
  corrected?: FieldName[];
  /** The fields whose values are a model's, and not gold. */
  supplied?: FieldName[];
}

/** A sentence as a writer sees it. */
export interface OutputSentence {
  readonly sentence: CorpusSentence;
  /** The gaps to write. */
  readonly gaps: Gaps;
  readonly words: Word[];
  /** The original, unless the text has changed since. */
  readonly source?: Source;
  /** The source, if it is in the format being written. */
  readonly own?: Source;
  /** The original's lines, if they still say all that there is to say. */
  readonly untouched?: string;
  /** Whether nothing but its cuts is known of any word, which spares a writer much work. */
  readonly isBare: boolean;
  /** Whether it is untouched, and its own lines are all gold and all that is known of it. */
  readonly isAsImported: boolean;
}

/** How many of a sentence's words have each field. */
export type FieldCounts = Partial<Record<FieldName, number>>;

/** Takes what a writer had to drop or change. */
export interface Losses {
  add(text: Message, sentence: CorpusSentence, count?: number): void;
}

export interface WriterContext {
  /** The word standard of all the sentences, where the caller knows it. */
  standard?: Standard;
  /** The fields that every word is to have, where a model gives them. */
  fields?: readonly FieldName[];
  losses: Losses;
  encoding: Encoding;
  /** Whether sentences go to the files that the writer places them in, as opposed to files that the caller named. */
  ownLayout: boolean;
}

export interface Writer {
  /** Sees a whole document before any of its sentences is placed or written. */
  preview?(document: OutputSentence[]): void;
  /** The sentence's file, for a layout of many files. */
  place?(sentence: OutputSentence): string;
  /** The sentence's lines, each with its line end, or nothing if it has to be left out. */
  write(sentence: OutputSentence): string;
  /** The lines before those of a sentence that is `spelled`, which neither `preview` nor `write` sees. */
  opening?(sentence: OutputSentence): string;
  /** The end of a file. */
  close?(): string;
}

/** Why a file has no format. An `idle` one holds no corpus text, and is passed over in a folder. */
export interface Unreadable {
  text: Message;
  idle?: boolean;
  /** The formats that it may be in, where the user has to say which. */
  candidates?: FormatName[];
}

export interface Format {
  /**
   * Whether a file's opening lines, less the blank ones, are in this format, or why they only resemble it. Formats are
   * asked in the order of the registry.
   */
  recognise(lines: string[]): boolean | Unreadable;
  /** Set if a sentence is a line of text with nothing around it, so that a table's cell can hold one. */
  inline?: true;
  /** What follows a split's name in the name of its file. */
  suffix: string;
  /** Undoes what a spreadsheet did to a line. */
  restore?(line: string): string;
  framing: Framing;
  /** Tells from a file's opening lines whether it is in the format's other variant, which `parse` is told. */
  isVariant?: (head: string[]) => boolean;
  /** Groups the other variant's lines into sentences, in place of `framing`. */
  variantBlocks?: (batches: Iterable<Line[]>) => Iterable<Block>;
  /** One sentence, or null for lines that hold no text. */
  parse(lines: string[], variant?: boolean): CorpusSentence | null;
  /** The attributes in lines that `parse` accepts. */
  attributes?(lines: string[]): WordAttributes[];
  /** A quicker count of `attributes`. Undefined if a word may lack a field that it needs. */
  countFields?(source: Source): FieldCounts | undefined;
  /** The bunsetsu in lines that `parse` accepts, for a format that gives dependencies between them. */
  bunsetsu?(lines: string[]): Chunk[];
  /** The fields that the writer has a place for. */
  holds: readonly FieldName[];
  /** Those of them that every file has a column for, so that an unknown one leaves a hole. */
  columns?: readonly FieldName[];
  /** Changes a sentence's words to what the format will say of them. */
  adapt?(words: Word[], sentence: CorpusSentence): void;
  /** Whether it writes each long unit as one word. */
  joinsWords?: boolean;
  /** Whether its lines hold annotation beyond words and their attributes. */
  rich?: boolean;
  /** Whether it can say which cuts and fields are not gold. */
  marksFilled?: boolean;
  /** The spacing characters that it cannot spell. */
  unspellable?: RegExp;
  /** The lines of new words that have these fields, as its writer spells them. */
  template?(standard: Standard, fields: readonly FieldName[]): LineTemplate | undefined;
  writer(context: WriterContext): Writer;
}

export const LINE_BREAKS = /[\n\r]/;
export const LINE_BREAKS_AND_TABS = /[\t\n\r]/;

export const isBlank = (line: string): boolean => (line.charCodeAt(0) <= 32 ? /^[ \t]*$/.test(line) : !line);

/** Whether a list of fields, such as a word's `edited`, has any of `fields`. */
export const hasAny = (list: readonly FieldName[] | undefined, fields: readonly FieldName[]): boolean =>
  list !== undefined && list.some((field) => fields.includes(field));

/** A line, shortened to quote in a message. */
export const quoted = (line: string): string =>
  JSON.stringify(line.length > 40 ? `${line.slice(0, 40).toWellFormed()}…` : line);

/** A field's value, unless it is empty or the format's mark for that. */
export const valueOf = (field: string | undefined, none = '*'): string | undefined =>
  field && field !== none ? field : undefined;

/** The fields that are set. */
export function defined<T extends object>(record: T): T {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)) as T;
}
