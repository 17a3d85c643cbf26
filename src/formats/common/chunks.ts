// How bunsetsu and base phrases survive a correction.
import { CUT, type Gaps } from '../../text/gaps.ts';
import type { Message } from '../../text/message.ts';
import type { Chunk } from './format.ts';

export const MERGED: Message = {
  en: 'Bunsetsu and base phrases that now start inside a word are merged with the one before, and dependencies are renumbered.',
  ja: '語の途中から始まることになった文節・基本句は直前のものと併合され、係り先の番号が付け直されます。',
};

export interface Merged<T extends Chunk = Chunk> {
  chunks: T[];
  /** Each old chunk's new number, or undefined if it became a lesser part of another. */
  numbers: (number | undefined)[];
}

/** Joins each chunk that does not `open` to the one before. Japanese is head-final, so the last part speaks for the whole. */
export function mergeChunks<T extends Chunk>(chunks: T[], opens: (index: number) => boolean): Merged<T> {
  let count = 0;
  const groups = chunks.map((_, i) => (!i || opens(i) ? count++ : count - 1));
  const merged: T[] = [];
  const lastParts: number[] = [];
  for (const [i, chunk] of chunks.entries()) {
    const group = groups[i];
    const head = chunk.head === undefined || chunk.head < 0 ? chunk.head : (groups[chunk.head] ?? -1);
    if (merged[group] && head === group) continue;
    merged[group] = {
      ...chunk,
      start: merged[group]?.start ?? chunk.start,
      head: head === group ? -1 : head,
    };
    lastParts[group] = i;
  }
  return { chunks: merged, numbers: groups.map((group, i) => (lastParts[group] === i ? group : undefined)) };
}

/** The chunks after a correction: one that no longer starts at a cut joins the one before. */
export function fitChunks<T extends Chunk>(chunks: T[], gaps: Gaps): Merged<T> {
  const opens = (i: number) => !chunks[i].start || (gaps[chunks[i].start - 1] ?? CUT) === CUT;
  return chunks.every((_, i) => opens(i))
    ? { chunks, numbers: chunks.map((_, i) => i) }
    : mergeChunks(chunks, opens);
}
