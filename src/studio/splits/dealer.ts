import { type Split, SPLITS } from '../../text/corpus.ts';
import { hashFraction } from '../../text/random.ts';

/** A document, or a block of a long one: what goes to one split whole. */
export interface Unit {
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

export function unitsOf(key: string, sentences: number, block: number): Unit[] {
  return Array.from({ length: Math.ceil(sentences / block) }, (_, i) => ({
    key: i ? `${key}\n${i}` : key,
    size: Math.min(block, sentences - i * block),
  }));
}

function splitAt(fraction: number, { train, dev, test }: Dealing['shares']): Split {
  const place = fraction * (train + dev + test);
  return place < train ? 'train' : place < train + dev ? 'dev' : 'test';
}

/** Deals each unit by its own hash, so that it lands in the same split whatever else the corpus holds. */
export const dealByHash = (units: Unit[], { seed, shares }: Dealing): Split[] =>
  units.map(({ key }) => splitAt(hashFraction(key, seed), shares));

/** Deals in hash order until each split has its share of the sentences, as nearly as whole units allow. */
export function dealExactly(units: Unit[], { seed, shares }: Dealing): Split[] {
  const total = units.reduce((sum, unit) => sum + unit.size, 0);
  const hashes = units.map(({ key }) => hashFraction(key, seed));
  const splits = new Array<Split>(units.length);
  let dealt = 0;
  for (const i of [...units.keys()].sort((a, b) => hashes[a] - hashes[b])) {
    splits[i] = splitAt((dealt + units[i].size / 2) / total, shares);
    dealt += units[i].size;
  }
  return splits;
}

/** Moves one unit into each of the `wanted` splits that chance left empty, where another can spare it. */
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
