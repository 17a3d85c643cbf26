import { toPlain } from '../../model/cells.ts';
import type { Silver } from '../request.ts';
import { type Example, examplesOf, sizeOf } from './examples.ts';

/** Gold is repeated until it is this share of an epoch, or has been repeated this often. */
const GOLD_SHARE = 0.2;
const MOST_REPEATS = 10;

/** The chances between a sentence's cells, with a sure cut at either end. */
function chancesAround({ text }: Silver, chances: Uint8Array): Uint8Array {
  const between = toPlain(text).origins?.map((gap) => chances[gap]) ?? chances;
  const around = new Uint8Array(between.length + 2).fill(255);
  around.set(between, 1);
  return around;
}

function silverExamples(silver: Silver[]): Example[] {
  let around: Uint8Array | undefined;
  let start = 0;
  return examplesOf(silver).map(({ sentence, cells, marks, labelled }, i, all) => {
    if (sentence !== all[i - 1]?.sentence) {
      const { chances } = silver[sentence];
      around = chances && chancesAround(silver[sentence], chances);
      start = 0;
    }
    // A complete sentence's examples adjoin.
    const chances = around?.subarray(start, (start += cells.length) + 1);
    return { sentence, cells, marks, labelled, silver: true, chances };
  });
}

/** One epoch's examples. */
export function withSilver(gold: Example[], sentences: Silver[] = []): Example[] {
  if (!sentences.length) return gold;
  const silver = silverExamples(sentences);
  const wanted = (GOLD_SHARE * sizeOf(silver)) / (1 - GOLD_SHARE) / sizeOf(gold);
  const repeats = Math.max(1, Math.min(MOST_REPEATS, Math.round(wanted)));
  return silver.concat(...Array.from({ length: repeats }, () => gold));
}
