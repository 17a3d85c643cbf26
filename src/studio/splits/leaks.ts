import { foldedText } from '../../model/seen-text.ts';
import { allGold, type GoldSentence } from '../../project/annotations.ts';
import type { Project } from '../../project/project.ts';
import { getSentence, labelOf } from '../../project/sentences.ts';
import { type Split, SPLITS } from '../../text/corpus.ts';
import { hashText } from '../../text/random.ts';

interface Side {
  sentence: number;
  id: string;
  split: Split;
  text: string;
}

/** A dev or test sentence, and the most like it in an earlier split. */
export interface Leak {
  heldOut: Side;
  other: Side;
  /** The two are one text to a network, and to the held-out filter. */
  exact: boolean;
  /** The share of character trigrams that they have in common, after folding width and digits. */
  similarity: number;
}

export interface LeakReport {
  duplicates: number;
  nearDuplicates: number;
  /** The most alike first. */
  leaks: Leak[];
}

const NEAR = 0.7;
// MinHash in 12 bands of 3 finds 99% of the pairs at 0.7, without comparing each with each.
const BANDS = 12;
const ROWS = 3;
/** Enough of a crowded bucket to find one match, while the time stays linear. */
const BUCKET_LIMIT = 20;

function trigramsOf(text: string): Set<number> {
  const folded = foldedText(text).replace(/\d/g, '0');
  return new Set(
    Array.from({ length: Math.max(1, folded.length - 2) }, (_, i) => hashText(folded.slice(i, i + 3)) | 0),
  );
}

function bandsOf(trigrams: number[]): number[] {
  return Array.from({ length: BANDS }, (_, band) => {
    let key = band;
    for (let row = band * ROWS; row < (band + 1) * ROWS; row++) {
      const factor = Math.imul(2 * row + 1, 0x9e3779b1);
      let least = 0x7fffffff;
      for (const trigram of trigrams) least = Math.min(least, Math.imul(trigram ^ factor, factor));
      key = Math.imul(key, 0x01000193) ^ least;
    }
    return key >> 1;
  });
}

function jaccard(a: Set<number>, b: Set<number>): number {
  let shared = 0;
  for (const trigram of a) if (b.has(trigram)) shared++;
  return shared / (a.size + b.size - shared);
}

/** Finds gold sentences that stand, equal or nearly, in two splits. */
export function findLeaks(project: Project): LeakReport {
  const gold = allGold(project);
  const buckets = new Map<number, GoldSentence[]>();
  const byText = new Map<string, GoldSentence>();
  const side = ({ id, split, text }: GoldSentence): Side => ({
    sentence: id,
    id: labelOf(getSentence(project, id)),
    split,
    text,
  });
  const leaks: Leak[] = [];
  for (const split of SPLITS) {
    for (const sentence of gold.filter((other) => other.split === split)) {
      const folded = foldedText(sentence.text);
      const trigrams = trigramsOf(folded);
      const bands = bandsOf([...trigrams]);
      const candidates =
        split === 'train' ? [] : [byText.get(folded), ...bands.flatMap((band) => buckets.get(band))];
      let best: { other: GoldSentence; similarity: number } | undefined;
      for (const other of new Set(candidates)) {
        if (!other || other.split === split) continue;
        const similarity = jaccard(trigrams, trigramsOf(other.text));
        if (similarity >= NEAR && similarity > (best?.similarity ?? 0)) best = { other, similarity };
      }
      if (best)
        leaks.push({
          heldOut: side(sentence),
          other: side(best.other),
          exact: foldedText(best.other.text) === folded,
          similarity: best.similarity,
        });
      if (!byText.has(folded)) byText.set(folded, sentence);
      for (const band of bands) {
        const bucket = buckets.get(band);
        if (!bucket) buckets.set(band, [sentence]);
        else if (bucket.length < BUCKET_LIMIT) bucket.push(sentence);
      }
    }
  }
  leaks.sort((a, b) => +b.exact - +a.exact || b.similarity - a.similarity);
  const duplicates = leaks.filter(({ exact }) => exact).length;
  return { duplicates, nearDuplicates: leaks.length - duplicates, leaks };
}
