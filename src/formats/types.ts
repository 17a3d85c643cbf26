import type { Split, Standard, WordAttributes } from '../text/corpus.ts';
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
export const CONTAINER_NAMES = ['docx', 'csv'] as const;
export type InputFormatName = FormatName | (typeof CONTAINER_NAMES)[number];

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
  /** The file's own id for the document. A document's sentences are consecutive. */
  document?: string;
  genre?: string;
  /** Only from formats that state it for each sentence. */
  split?: Split;
  /** Complete gaps that a model filled in where `gaps` is unknown. Not gold, and written as such. */
  filled?: Gaps;
  /** Kept by formats whose lines hold more than text and gaps. `gaps` and `text` may have changed since. */
  original?: Original;
  /** Attributes that take precedence over those in `original`. */
  attributes?: WordAttributes[];
}

export interface ReadOptions {
  format?: InputFormatName;
  encoding?: Encoding;
  /**
   * How raw text is cut: at sentence ends within each line (the default), one sentence a line, or at
   * sentence ends after joining hard-wrapped lines.
   */
  sentences?: 'split' | 'lines' | 'unwrap';
  /** The column of a CSV or TSV, by header or by number from 1. */
  column?: string;
}

/** A file that was recognised, with all that is needed to read it, and to write it back as it came. */
export interface SourceFile {
  path: string;
  /** Relative to the folder that was named, with `/`; the base name for a file that was named itself. */
  name: string;
  bytes: number;
  format: InputFormatName;
  /** Set if the format is that of one column of a CSV or TSV. */
  inColumn?: true;
  encoding: Encoding;
  bom: boolean;
  newline: '\n' | '\r\n';
  /** Set if Kireme exported it: `filled` where the manifest says that a model decided some cuts. */
  exported?: 'gold' | 'filled';
  /** From the file's name, such as `knbc.dev.txt`, or a folder's, such as `train/`. */
  split?: Split;
}

/** Something wrong with a file, or with one of its sentences. */
export interface Problem {
  path: string;
  line?: number;
  /** The cause and the way out. */
  text: Message;
}

export interface Survey {
  /** In reading order. */
  files: SourceFile[];
  /** Files in a named folder that hold no corpus text, such as a README, and why. */
  skipped: Problem[];
  /** Files that cannot be read or whose format is ambiguous. */
  problems: Problem[];
  /** Advice, such as that lines look hard-wrapped. */
  notes: Message[];
  /** The columns to choose from, for a CSV or TSV. */
  columns?: string[];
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
