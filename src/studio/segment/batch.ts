import type { CorpusSentence, FormatName } from '../../formats/types.ts';
import type { LineIndex } from '../../model/line-writer.ts';
import type { Message } from '../../text/message.ts';

export interface Batch {
  lines: string[];
  /** How many lines came before. */
  offset: number;
}

/** A batch on its way to a worker. One string is copied sooner than many. */
export interface Order {
  text: string;
  offset: number;
}

export const batchOf = ({ text, offset }: Order): Batch => ({ lines: text.split('\n'), offset });

/** Finished output, since writing it on the main thread would keep the others waiting. */
export interface Written {
  /** They may be the engine's own, and so are valid only until the next result is asked for. */
  bytes: Uint8Array;
  /** Set if they have a buffer of their own instead. */
  isOwn?: true;
  /** What the format could not hold. */
  losses: Message[];
  /** Set where the texts' lines are wanted apart. The bytes are then the result's own. */
  index?: LineIndex;
}

/** BCCWJ's files count characters from their start, so one writer must take all the sentences. */
export const hasOneWriter = (format: FormatName): boolean => format.startsWith('bccwj');

/** Fields take longer than cuts, so a format that reads well without them gets them only when asked. */
export const wantsFields = (format: FormatName, asked?: boolean): boolean =>
  !/^(words|raw|bmes)$/.test(format) && (asked ?? !/^(jsonl|kytea|vaporetto)/.test(format));

/** Sentences for a format that has one writer. */
export type Result = Written | CorpusSentence[];
export type Segmenter = (batch: Batch) => Iterable<Result>;
