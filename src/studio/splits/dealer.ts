import { type Split, SPLITS } from '../../text/corpus.ts';
import { hashFraction } from '../../text/random.ts';

/** A document, or a stretch of a long one: what goes to one split whole. */
export interface Block {
  key: string;
  size: number;
}

export interface Dealing {
  seed: number;
  shares: Record<Split, number>;
}

const FEW_DOCUMENTS = 10;
const LONG_DOCUMENT = 200;

/** Few or long documents are dealt in blocks, so that no split is empty. */
export function blockSize(sentences: number, documents: number): number {
  if (documents >= FEW_DOCUMENTS && sentences <= LONG_DOCUMENT) return sentences;
  return Math.min(50, Math.ceil(sentences / 100));
}

export function blocksOf(key: string, sentences: number, size: number): Block[] {
  return Array.from({ length: Math.ceil(sentences / size) }, (_, i) => ({
    key: i ? `${key}\n${i}` : key,
    size: Math.min(size, sentences - i * size),
  }));
}

function splitAt(fraction: number, { train, dev, test }: Dealing['shares']): Split {
  const place = fraction * (train + dev + test);
  return place < train ? 'train' : place < train + dev ? 'dev' : 'test';
}

/** Deals each block by its own hash, so that it lands in the same split whatever else the corpus holds. */
export const dealByHash = (blocks: Block[], { seed, shares }: Dealing): Split[] =>
  blocks.map(({ key }) => splitAt(hashFraction(key, seed), shares));

/** Deals in hash order until each split has its share of the sentences, as nearly as whole blocks allow. */
export function dealExactly(blocks: Block[], { seed, shares }: Dealing): Split[] {
  const total = blocks.reduce((sum, block) => sum + block.size, 0);
  const hashes = blocks.map(({ key }) => hashFraction(key, seed));
  const splits = new Array<Split>(blocks.length);
  let dealt = 0;
  for (const i of [...blocks.keys()].sort((a, b) => hashes[a] - hashes[b])) {
    splits[i] = splitAt((dealt + blocks[i].size / 2) / total, shares);
    dealt += blocks[i].size;
  }
  return splits;
}

/** Moves one block into each of the `wanted` splits that chance left empty, where another can spare it. */
export function fillEmptySplits(splits: Split[], wanted: Split[]): void {
  const count = (split: Split) => splits.filter((other) => other === split).length;
  for (const split of wanted) {
    if (splits.includes(split)) continue;
    const donor = SPLITS.reduce((a, b) => (count(b) > count(a) ? b : a));
    if (count(donor) > (split === 'train' ? 0 : 1)) splits[splits.lastIndexOf(donor)] = split;
  }
}

/** Id lists may name a sentence, its document, or its file with or without folder and extension. */
export function listedSplit(
  ids: Map<string, Split>,
  sentence: string | undefined,
  document: string | null | undefined,
  file: string,
): Split | undefined {
  if (!ids.size) return undefined;
  return (
    ids.get(sentence ?? '') ??
    ids.get(document ?? '') ??
    ids.get(file) ??
    ids.get(file.replace(/^.*\/|\.[^./]*$/g, ''))
  );
}
