import type { FieldName, Split, Standard, WordAttributes } from '../text/corpus.ts';
import type { Gaps } from '../text/gaps.ts';
import type { Message } from '../text/message.ts';

export const FORMAT_NAMES = [
  'raw',
  'words',
  'jsonl',
  'kc',
  'knp',
  'juman',
  'knbc',
  'bccwj',
  'bccwj-luw',
  'bccwj-xml',
  'conllu',
  'kytea',
  'kytea-partial',
  'vaporetto-partial',
  'mecab',
  'cabocha',
  'bmes',
] as const;
export type FormatName = (typeof FORMAT_NAMES)[number];

/** Containers of raw text, which are only read. */
export const CONTAINER_NAMES = ['docx', 'csv', 'xlsx'] as const;
export type InputFormatName = FormatName | (typeof CONTAINER_NAMES)[number];

export const isRawFormat = (format: string): boolean =>
  format === 'raw' || CONTAINER_NAMES.some((name) => name === format);

export const ENCODINGS = ['utf-8', 'utf-16le', 'utf-16be', 'cp932', 'euc-jp', 'iso-2022-jp'] as const;
export type Encoding = (typeof ENCODINGS)[number];

/** A sentence's lines as they stood in a file, LF-separated. */
export interface Original {
  format: FormatName;
  lines: string;
}

/** What every reader yields and every writer takes. */
export interface CorpusSentence {
  /** Never empty. */
  text: string;
  /** What the file, or on export gold, says of each gap. Absent for raw text. */
  gaps?: Gaps;
  /** The file's own id for the sentence. */
  id?: string;
  /** Set on export when `id` is not the file's own. */
  generatedIds?: boolean;
  /** The id to write it under, where the format cannot hold `id` or has it already. */
  alias?: string;
  /** Kireme's globally unique id, where an export gave it a more readable `id`. */
  uid?: string;
  /** The file's own id for the document. A document's sentences are consecutive. */
  document?: string;
  genre?: string;
  /** The line or row of the table that it was read from. */
  row?: number;
  /** Only from formats that state it for each sentence. */
  split?: Split;
  /** Complete gaps that a model filled in where `gaps` is unknown. Not gold, and written as such. */
  filled?: Gaps;
  /** Kept by formats whose lines hold more than text and gaps. `gaps` and `text` may have changed since. */
  original?: Original;
  /** Attributes that take precedence over those in `original`. */
  attributes?: WordAttributes[];
  /** Set on export: the fields of `attributes` that people emptied, as against those that they dispute. */
  emptied?: WordAttributes[];
  /** Fields that a model supplied where gold has none. They replace any that `original` marks as a model's. */
  supplied?: WordAttributes[];
  /**
   * For a sentence with no gold, in place of `filled` and `supplied`: its words' lines in UTF-8, as a model spelled
   * them by the format's template, and the fields that some of them leave unknown.
   */
  spelled?: { bytes: Uint8Array; words: number; unknown: readonly FieldName[] };
  /** What the file's comments say of the fields on its lines. See common/field-marks.ts. */
  fieldMarks?: { gold?: string; unconfirmed?: string };
}

/** What a model made in an export: some of its cuts and their words' fields, or only fields. */
export type Supplied = 'cuts' | 'fields';

export interface ReadOptions {
  format?: InputFormatName;
  encoding?: Encoding;
  /**
   * How raw text is cut: at sentence ends within each line (the default), one sentence a line, or at
   * sentence ends after joining hard-wrapped lines.
   */
  sentences?: 'split' | 'lines' | 'unwrap';
  /** A table's column of text, by header or by number from 1. */
  column?: string;
  /** Likewise, or `none`. They are known by their headers when absent. */
  idColumn?: string;
  genreColumn?: string;
  /** The row of a table's header, or 0 if it has none. */
  header?: number;
  /** The only sheet to read of a workbook. */
  sheet?: string;
}

/** What the user has said of one group of files. */
export interface Correction extends Omit<ReadOptions, 'sheet'> {
  leaveOut?: boolean;
}

/** Where a table has its text. Columns count from 0. */
export interface TableLayout {
  /** Set for a workbook, and `delimiter` for any other table. */
  sheet?: string;
  delimiter?: string;
  /** A space follows each delimiter, and is no part of the cell. */
  padded?: true;
  /** 0 if it has no header. */
  headerLine: number;
  /** The header's names, or else numbers from 1. */
  columns: string[];
  text: number;
  id?: number;
  genre?: number;
}

/** The plan for a file, or for one sheet of it: all that is needed to read it, and to write it back as it came. */
export interface SourceFile extends Pick<ReadOptions, 'sentences'> {
  path: string;
  /** Relative to the folder that was named, with `/`; the base name for a file that was named itself. */
  name: string;
  bytes: number;
  /** For a table, that of its column of text, or `csv` or `xlsx` if that is raw. */
  format: InputFormatName;
  table?: TableLayout;
  /** Stands between the words in place of a space. */
  wordSeparator?: string;
  encoding: Encoding;
  bom: boolean;
  newline: '\n' | '\r\n';
  /** Set if Kireme exported it: `gold`, unless the manifest says that a model made some of it. */
  exported?: 'gold' | Supplied;
  /** What a model made in it, if only its name or the manifest says so. */
  unmarked?: Supplied;
  /** From the file's name, such as `knbc.dev.txt`, or a folder's, such as `train/`. */
  splitInName?: Split;
  /** The same, where the other files bear it out. */
  split?: Split;
}

/** Something that the user has to say before a file can be read. */
export interface Question {
  about: 'format' | 'encoding' | 'column' | 'header' | 'role';
  text: Message;
}

/** Something wrong with a file, or with one of its sentences. */
export interface Problem {
  path: string;
  line?: number;
  /** The cause and the way out. */
  text: Message;
  /** Set if an answer would mend it. */
  question?: Question['about'];
}

/** Files that are read alike, and corrected together. */
export interface FileGroup {
  /** The same in every survey of the same files, whatever has been corrected. */
  key: string;
  files: SourceFile[];
  question?: Question;
  /** The first file's first lines, as they stand. */
  opening: string[];
  notes: Message[];
  /** The files have words, and nothing in them says whether a person or an analyser cut those. */
  isAnonymous: boolean;
  leftOut: boolean;
}

export interface Survey {
  /** Those that can be read, in reading order. */
  files: SourceFile[];
  /** These also have the files that wait for an answer or were left out. */
  groups: FileGroup[];
  /** Files in a named folder that hold no corpus text, such as a README, and why. */
  skipped: Problem[];
  /** Files that cannot be read, or that wait for an answer. */
  problems: Problem[];
  /** Advice, such as that lines look hard-wrapped. The groups' notes are among it. */
  notes: Message[];
  /** A folder with `train.id`, `dev.id` or `test.id` that lay in a named folder. */
  ids?: string;
}

/** What a format can hold, for telling users before they export. */
export interface FormatTraits {
  /** Whether a gap can be unknown. */
  partial: boolean;
  /** The word standard that its users expect, if any. */
  standard?: Standard;
  encoding: Encoding;
  /** What it cannot hold. */
  limits: Message[];
}

/** A file that a writer produced. */
export interface WrittenFile {
  name: string;
  bytes: number;
  sha256: string;
}

/** One kind of thing that a writer had to drop or change. */
export interface Loss {
  text: Message;
  count: number;
  /** The ids of the first few sentences. */
  examples: string[];
}

export interface WriteResult {
  files: WrittenFile[];
  /** How many were written. */
  sentences: number;
  losses: Loss[];
}
