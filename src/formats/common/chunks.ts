// How bunsetsu and base phrases survive a correction.
import { CUT, type Gaps } from '../../text/gaps.ts';
import type { Message } from '../../text/message.ts';
import type { Chunk } from './format.ts';

export const MERGED: Message = {
  en: 'Bunsetsu and base phrases that now start inside a word, or whose boundary was removed, are merged with the one before, and dependencies are renumbered.',
  ja: '語の途中から始まることになったり、区切りを外されたりした文節・基本句は直前のものと併合され、係り先の番号が付け直されます。',
};

export const HEADLESS: Message = {
  en: 'A bunsetsu or base phrase that was split off has no dependency, since nobody has given it one.',
  ja: '分割で増えた文節・基本句は、係り先が分からないため係り受けなしで書き出されます。',
};

export interface Merged<T extends Chunk = Chunk> {
  chunks: T[];
  /** Each old chunk's new number, or undefined if it became a lesser part of another. */
  numbers: (number | undefined)[];
}

/**
 * Joins the chunks that `groups` gives one number. Japanese is head-final, so the last part speaks for the whole.
 * A number that no chunk has is left as a hole.
 */
function regroup<T extends Chunk>(chunks: T[], groups: number[]): Merged<T> {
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

/** Joins each chunk that does not `open` to the one before. */
export function mergeChunks<T extends Chunk>(chunks: T[], opens: (index: number) => boolean): Merged<T> {
  let count = 0;
  return regroup(
    chunks,
    chunks.map((_, i) => (!i || opens(i) ? count++ : count - 1)),
  );
}

function fitToCuts<T extends Chunk>(chunks: T[], gaps: Gaps): Merged<T> {
  const opens = (i: number) => !chunks[i].start || (gaps[chunks[i].start - 1] ?? CUT) === CUT;
  return chunks.every((_, i) => opens(i))
    ? { chunks, numbers: chunks.map((_, i) => i) }
    : mergeChunks(chunks, opens);
}

/** For each chunk, the new one that takes its place: the one that ends as it did, or else has the most of it. */
function successorsOf(chunks: Chunk[], starts: number[], length: number): number[] {
  const ends = [...starts.slice(1), length];
  let at = 0;
  return chunks.map(({ start }, i) => {
    const end = chunks[i + 1]?.start ?? length;
    const overlap = (j: number) => Math.min(end, ends[j]) - Math.max(start, starts[j]);
    let best = at;
    for (let j = at; j < starts.length && starts[j] < end; j++)
      if (ends[j] === end || overlap(j) >= overlap(best)) best = j;
    return (at = best);
  });
}

/**
 * The chunks after a correction. They start at `starts` where those are known, and else wherever they did that is
 * still a cut. `bare` makes one that had no forerunner.
 */
export function fitChunks<T extends Chunk>(
  chunks: T[],
  gaps: Gaps,
  starts: number[] | undefined,
  bare: (start: number) => T,
): Merged<T> {
  const fitted = fitToCuts(chunks, gaps);
  const kept = new Set(fitted.chunks.map(({ start }) => start).filter((start) => start <= gaps.length));
  if (!starts || (kept.size === starts.length && starts.every((start) => kept.has(start)))) return fitted;
  const { chunks: moved, numbers } = regroup(chunks, successorsOf(chunks, starts, gaps.length + 1));
  return { chunks: starts.map((start, i) => (moved[i] ? { ...moved[i], start } : bare(start))), numbers };
}

/** Whether any chunk depends on another. */
export const hasDependencies = (chunks: Chunk[]): boolean => chunks.some(({ head = -1 }) => head >= 0);

/** How many chunks a correction has absorbed, and how many it has left with no head among chunks that have one. */
export function countChanges({ chunks, numbers }: Merged): { merged: number; headless: number } {
  return {
    merged: numbers.filter((number) => number === undefined).length,
    headless: hasDependencies(chunks) ? chunks.filter(({ head }) => head === undefined).length : 0,
  };
}
