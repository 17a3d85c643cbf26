import { loadModel } from '../../src/model/index.ts';
import { fromWords, mapGaps } from '../../src/text/gaps.ts';
import { Scorer } from '../../src/text/score.ts';
import { madeUpLines } from './lines.ts';

const SENTENCES = madeUpLines(180).map((line) => fromWords(line.split(' ')));

/** A run of the paper's network that takes about a second. */
export const smallRequest = (more = {}) => ({
  train: SENTENCES.slice(0, 150),
  dev: SENTENCES.slice(150),
  standard: 'custom',
  preset: 'paper',
  epochs: 30,
  seed: 1,
  backend: 'wasm',
  ...more,
});

/** Leaves a third of a sentence's gaps unknown. */
export const partly = ({ text, gaps }, index) => ({
  text,
  gaps: mapGaps(gaps, (gap, i) => ((i + index) % 3 ? gap : '?')),
});

export async function devF1({ bytes }) {
  const model = await loadModel(bytes);
  const scorer = new Scorer();
  for (const { text, gaps } of smallRequest().dev) scorer.add(gaps, model.analyse(text).gaps);
  return scorer.score().f1;
}

/** The length of the difference of two vectors, as a share of the second one's. */
export function relativeError(found, wanted) {
  if (found.length !== wanted.length) return Infinity;
  const sum = (square) => Math.sqrt(wanted.reduce((total, value, i) => total + square(value, i) ** 2, 0));
  return sum((value, i) => found[i] - value) / (sum((value) => value) || 1);
}
