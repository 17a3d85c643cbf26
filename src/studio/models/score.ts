import type { Model } from '../../model/types.ts';
import type { GoldSentence } from '../../project/annotations.ts';
import type { Split } from '../../text/corpus.ts';
import { type Gaps, isComplete, type Segmented } from '../../text/gaps.ts';
import { type Score, Scorer } from '../../text/score.ts';

export const completeGold = (gold: GoldSentence[], split: Split): GoldSentence[] =>
  gold.filter((sentence) => sentence.split === split && isComplete(sentence.gaps));

export const cutsOf = (model: Model, sentences: Segmented[]): Gaps[] =>
  model.cutAll(sentences.map(({ text }) => text));

export function scoreModel(model: Model, sentences: Segmented[]): Score | null {
  const scorer = new Scorer();
  cutsOf(model, sentences).forEach((system, i) => scorer.add(sentences[i].gaps, system));
  return scorer.score();
}
