// Bunsetsu and base phrases, the same for every dialect, and how they survive a correction.
import { CUT, type Gaps } from '../../../text/gaps.ts';
import { type Block, CHUNK_LINE, type Dialect } from './parse.ts';

export interface Chunk {
  /** The offset of its first character. */
  start: number;
  /** The number of the chunk that it depends on, -1 for the root, or undefined where the file gives none. */
  head?: number;
  type: string;
  /** With the space before them. */
  features: string;
}

export interface Tree {
  bunsetsu: Chunk[];
  phrases: Chunk[];
}

export const wholeSentence = (): Chunk[] => [{ start: 0, head: -1, type: 'D', features: '' }];

export function treeOf({ chunks }: Block, dialect: Dialect): Tree {
  const tree: Tree = { bunsetsu: [], phrases: [] };
  const opensBunsetsu: boolean[] = [];
  for (const { start, line } of chunks) {
    const [, mark, head, type = 'D', features] = CHUNK_LINE.exec(line) ?? [];
    const chunk = { start, head: head ? Number(head) : undefined, type, features };
    (mark === '*' && dialect !== 'knbc' ? tree.bunsetsu : tree.phrases).push(chunk);
    opensBunsetsu.push(mark === '*' || !opensBunsetsu.length);
  }
  if (dialect !== 'knbc') return tree;
  // KNBC has one sequence of base phrases, in which `*` also opens a bunsetsu.
  const { chunks: bunsetsu } = merge(tree.phrases, (i) => opensBunsetsu[i]);
  return { bunsetsu: bunsetsu.map((chunk) => ({ ...chunk, features: '' })), phrases: tree.phrases };
}

export interface Merged {
  chunks: Chunk[];
  /** Each old chunk's new number, or undefined if it became a lesser part of another. */
  numbers: (number | undefined)[];
}

/** Joins each chunk that does not `open` to the one before. Japanese is head-final, so the last part speaks for the whole. */
function merge(chunks: Chunk[], opens: (index: number) => boolean): Merged {
  let count = 0;
  const groups = chunks.map((_, i) => (!i || opens(i) ? count++ : count - 1));
  const merged: Chunk[] = [];
  const speakers: number[] = [];
  for (const [i, chunk] of chunks.entries()) {
    const group = groups[i];
    const head = chunk.head === undefined || chunk.head < 0 ? chunk.head : (groups[chunk.head] ?? -1);
    if (merged[group] && head === group) continue;
    merged[group] = {
      ...chunk,
      start: merged[group]?.start ?? chunk.start,
      head: head === group ? -1 : head,
    };
    speakers[group] = i;
  }
  return { chunks: merged, numbers: groups.map((group, i) => (speakers[group] === i ? group : undefined)) };
}

/** The chunks after a correction: one that no longer starts at a cut joins the one before. */
export function fitChunks(chunks: Chunk[], gaps: Gaps): Merged {
  const opens = (i: number) => !chunks[i].start || (gaps[chunks[i].start - 1] ?? CUT) === CUT;
  return chunks.every((_, i) => opens(i))
    ? { chunks, numbers: chunks.map((_, i) => i) }
    : merge(chunks, opens);
}

/** The chunk lines that stand before the word at each offset. */
export function chunkLines({ bunsetsu, phrases }: Tree, dialect: Dialect): Map<number, string> {
  const lines = new Map<number, string>();
  const add = (mark: string, { start, head, type, features }: Chunk, index: number) => {
    const bare = head === undefined && dialect === 'knp';
    const dependency = bare ? '' : ` ${dialect === 'kc' ? `${index} ` : ''}${head ?? -1}${type}`;
    lines.set(start, `${lines.get(start) ?? ''}${mark}${dependency}${features}\n`);
  };
  if (dialect === 'knbc') {
    const starts = new Set(bunsetsu.map(({ start }) => start));
    phrases.forEach((chunk, i) => add(starts.has(chunk.start) ? '*' : '+', chunk, i));
  } else {
    bunsetsu.forEach((chunk, i) => add('*', chunk, i));
    phrases.forEach((chunk, i) => add('+', chunk, i));
  }
  return lines;
}
