import type { GoldSentence } from '../../project/annotations.ts';
import { isComplete } from '../../text/gaps.ts';
import { lotOf } from '../cache/queue-order.ts';

export const HELD_OUT_SPLITS = ['dev', 'test'] as const;
export type HeldOutSplit = (typeof HELD_OUT_SPLITS)[number];

/** With fewer decided gaps than this, some 70 sentences, a sample says too little about a model. */
export const ENOUGH_GAPS = 2000;

/** More would narrow the estimate of the errors left only a little. */
export const FULL_SAMPLE = 1500;

/** Train's sentences are mostly learnt, so only this many of them are tried for each that is wanted. */
const TRIES = 3;

/**
 * Whether a sentence became gold regardless of any model's doubts. Dev and test are asked whole and in random order,
 * and an imported corpus is taken to be like the rest. The queue's answers in train are the hardest that it found.
 */
export const isRandomGold = ({ split, gaps, annotations }: GoldSentence): boolean =>
  isComplete(gaps) &&
  (split !== 'train' || annotations.some((layer) => layer.kind === 'imported' && isComplete(layer.gaps)));

/** A sample of the random gold whose text passes a test. Dev and test come first, since no run learns them. */
export function randomGold(
  gold: Iterable<GoldSentence>,
  test: (text: string) => boolean,
  most: number,
): GoldSentence[] {
  const all = [...gold];
  const taken: GoldSentence[] = [];
  for (const inTrain of [false, true]) {
    if (taken.length === most) break;
    const drawn = all
      .filter((sentence) => (sentence.split === 'train') === inTrain && isRandomGold(sentence))
      .sort((a, b) => lotOf(a.id) - lotOf(b.id));
    for (const sentence of inTrain ? drawn.slice(0, TRIES * most) : drawn)
      if (test(sentence.text) && taken.push(sentence) === most) break;
  }
  return taken;
}
