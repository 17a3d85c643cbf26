import type { WordAttributes } from '../../text/corpus.ts';
import type { Losses } from './losses.ts';
import type { Outgoing } from './outgoing.ts';
import type { CorpusSentence, Encoding } from '../types.ts';

/** The longest sentence, in code points. */
export const SENTENCE_LIMIT = 10_000;

export const FIELDS = ['reading', 'lemma', 'pos', 'conjugationType', 'conjugationForm'] as const;
export type Field = (typeof FIELDS)[number];

/** How a file's lines are grouped into sentences. Blank lines between sentences are passed over. */
export type Framing =
  | { by: 'line' }
  | { by: 'blank' }
  | { by: 'eos' }
  | { by: 'start'; starts: (line: string, previous: string) => boolean };

export interface WriterContext {
  losses: Losses;
  encoding: Encoding;
  /** Whether sentences go to the files that the writer places them in, as opposed to files that the caller named. */
  ownLayout: boolean;
}

export interface Writer {
  /** Sees a whole document before any of its sentences is placed or written. */
  preview?(document: Outgoing[]): void;
  /** The sentence's file, for a layout of many files. */
  place?(sentence: Outgoing): string;
  /** The sentence's lines, each with its line end, or nothing if it has to be left out. */
  write(sentence: Outgoing): string;
  /** The end of a file. */
  close?(): string;
}

export interface Format {
  /** What follows a split's name in the name of its file. */
  suffix: string;
  /** Undoes what a spreadsheet did to a line. */
  restore?(line: string): string;
  framing: Framing;
  /** Tells from a file's opening lines whether it is in the format's other variant, which `parse` is told. */
  isVariant?(head: string[]): boolean;
  /** One sentence, or null for lines that hold no text. */
  parse(lines: string[], variant?: boolean): CorpusSentence | null;
  /** The attributes in lines that `parse` accepts. */
  attributes?(lines: string[]): WordAttributes[];
  /** The attributes that the writer has a place for. */
  holds: readonly Field[];
  /** Whether its lines hold annotation beyond words and their attributes. */
  rich?: boolean;
  /** Whether it can say that a sentence is not gold. */
  marksFilled?: boolean;
  /** The spacing characters that it cannot spell. */
  unspellable?: RegExp;
  writer(context: WriterContext): Writer;
}

export const LINE_BREAKS = /[\n\r]/;
export const LINE_BREAKS_AND_TABS = /[\t\n\r]/;

export const isBlank = (line: string): boolean => (line.charCodeAt(0) <= 32 ? /^[ \t]*$/.test(line) : !line);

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
