import { loadModel } from '../../src/model/index.ts';
import { fromWords, mapGaps } from '../../src/text/gaps.ts';
import { Scorer } from '../../src/text/score.ts';
import { TextWriter } from '../../src/training/semi-supervised/text-file.ts';
import { HELD_OUT, TRAIN } from './sentences.ts';

export const goldOf = (lines) => lines.map((line) => fromWords(line.split(' ')));
export const [GOLD, HELD] = [TRAIN, HELD_OUT].map(goldOf);

/** A run of `fast` that takes well under a second. */
export const smallRequest = (more = {}) => ({
  kind: 'train',
  train: GOLD,
  dev: [],
  standard: 'custom',
  preset: 'fast',
  epochs: 3,
  seed: 1,
  backend: 'wasm',
  ...more,
});

/** Leaves a third of a sentence's gaps unknown. */
export const partly = ({ text, gaps }, index) => ({
  text,
  gaps: mapGaps(gaps, (gap, i) => ((i + index) % 3 ? gap : '?')),
});

export async function f1Of({ bytes }, gold = HELD) {
  const model = await loadModel(bytes);
  const scorer = new Scorer();
  for (const { text, gaps } of gold) scorer.add(gaps, model.analyse(text).gaps);
  return scorer.score().f1;
}

export const sameBytes = (a, b) => Buffer.compare(a.bytes, b.bytes) === 0;

/** Writes texts for pretraining, which deletes the file. */
export function prepareText(path, texts) {
  const writer = new TextWriter(path);
  for (const text of texts) writer.add(text);
  const prepared = writer.finish();
  writer.close();
  return prepared;
}

/** The length of the difference of two vectors, as a share of the second one's. */
export function relativeError(found, wanted) {
  if (found.length !== wanted.length) return Infinity;
  const sum = (square) => Math.sqrt(wanted.reduce((total, value, i) => total + square(value, i) ** 2, 0));
  return sum((value, i) => found[i] - value) / (sum((value) => value) || 1);
}
