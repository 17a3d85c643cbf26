// Bunsetsu and base phrases, the same for every dialect.
import { mergeChunks } from '../../common/chunks.ts';
import type { Chunk } from '../../common/format.ts';
import { CHUNK_LINE, type Dialect, type KnpSentence } from './parse.ts';

export interface KnpChunk extends Chunk {
  /** With the space before them. */
  features: string;
}

export interface Tree {
  bunsetsu: KnpChunk[];
  phrases: KnpChunk[];
}

export const wholeSentence = (): KnpChunk[] => [{ start: 0, head: -1, type: 'D', features: '' }];

export function treeOf({ chunks }: KnpSentence, dialect: Dialect): Tree {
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
  const { chunks: bunsetsu } = mergeChunks(tree.phrases, (i) => opensBunsetsu[i]);
  return { bunsetsu: bunsetsu.map((chunk) => ({ ...chunk, features: '' })), phrases: tree.phrases };
}

/** The chunk lines that stand before the word at each offset. */
export function chunkLines({ bunsetsu, phrases }: Tree, dialect: Dialect): Map<number, string> {
  const lines = new Map<number, string>();
  const add = (mark: string, { start, head, type, features }: KnpChunk, index: number) => {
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
