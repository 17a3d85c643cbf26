// Bunsetsu and base phrases, the same for every dialect.
import { fitChunks, hasDependencies, type Merged, mergeChunks } from '../../common/chunks.ts';
import type { Chunk, OutputSentence } from '../../common/format.ts';
import { unitStarts } from '../../common/units.ts';
import { CHUNK_LINE, type Dialect, type KnpSentence } from './parse.ts';

export interface KnpChunk extends Chunk {
  /** With the space before them. */
  features: string;
}

export interface Tree {
  bunsetsu: KnpChunk[];
  phrases: KnpChunk[];
}

const bareChunk = (start: number): KnpChunk => ({ start, type: 'D', features: '' });

/** The format's readers need a chunk, even where none is known. */
const wholeSentence = (): KnpChunk[] => [{ ...bareChunk(0), head: -1 }];

export const withoutFeatures = (chunks: Chunk[]): KnpChunk[] =>
  chunks.map((chunk) => ({ ...chunk, features: '' }));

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
  return { bunsetsu: withoutFeatures(bunsetsu), phrases: tree.phrases };
}

/** A sentence's chunks after its corrections. Where its flags are unknown, only dependencies keep the old ones. */
export function fitTree(
  { words, gaps, isBare }: OutputSentence,
  tree: Tree,
): { bunsetsu: Merged<KnpChunk>; phrases: Merged<KnpChunk> } {
  const fit = (chunks: KnpChunk[], starts?: number[]) => {
    const isWorthKeeping = starts ?? (hasDependencies(chunks) || chunks.some(({ features }) => features));
    return fitChunks(isWorthKeeping ? chunks : [], gaps, starts, bareChunk);
  };
  const bunsetsu = fit(tree.bunsetsu, isBare ? undefined : unitStarts(words, 'bunsetsu'));
  if (!bunsetsu.chunks.length) bunsetsu.chunks = wholeSentence();
  // A bunsetsu starts with a base phrase, whatever the flags say.
  const own =
    (isBare ? undefined : unitStarts(words, 'basePhrase')) ??
    fit(tree.phrases).chunks.map(({ start }) => start);
  const starts = [...new Set([...own, ...bunsetsu.chunks.map(({ start }) => start)])].filter(
    (start) => start <= gaps.length,
  );
  return {
    bunsetsu,
    phrases: own.length
      ? fit(
          tree.phrases,
          starts.sort((a, b) => a - b),
        )
      : fit([]),
  };
}

/** The chunk lines that stand before the word at each offset. */
export function chunkLines({ bunsetsu, phrases }: Tree, dialect: Dialect): Map<number, string> {
  const lines = new Map<number, string>();
  // rhoknp and pyknp take lines with no head only where no chunk has a head or features. Elsewhere -1 says "none".
  const isBare =
    dialect === 'knp' &&
    [...bunsetsu, ...phrases].every(({ head, features }) => head === undefined && !features);
  const add = (mark: string, { start, head, type, features }: KnpChunk, index: number) => {
    const dependency = isBare ? '' : ` ${dialect === 'kc' ? `${index} ` : ''}${head ?? -1}${type}`;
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
