import type { Model } from '../../model/types.ts';
import type { GoldSentence } from '../../project/annotations.ts';
import type { Split } from '../../text/corpus.ts';
import { type Gaps, isComplete, type Segmented } from '../../text/gaps.ts';
import { type Score, Scorer } from '../../text/score.ts';

export const completeGold = (gold: GoldSentence[], split: Split): GoldSentence[] =>
  gold.filter((sentence) => sentence.split === split && isComplete(sentence.gaps));

const cuts = new WeakMap<Model, Map<string, Gaps>>();

/** A model cuts each text once, however often it is scored. So it must be one whose words do not change. */
export function cutsOf(model: Model, sentences: Segmented[]): Gaps[] {
  const known = cuts.get(model) ?? new Map<string, Gaps>();
  cuts.set(model, known);
  const texts = sentences.flatMap(({ text }) => (known.has(text) ? [] : text));
  model.cutAll(texts).forEach((gaps, i) => known.set(texts[i], gaps));
  return sentences.map(({ text }) => known.get(text)!);
}

const learnt = new WeakMap<Model, Map<string, boolean>>();

/** The sentences that none of the models has learnt. Each model looks a text up once. */
export function unseenBy<Sentence extends Segmented>(models: Model[], sentences: Sentence[]): Sentence[] {
  return models.reduce((left, model) => {
    const known = learnt.get(model) ?? new Map<string, boolean>();
    learnt.set(model, known);
    for (const { text } of left) if (!known.has(text)) known.set(text, model.hasSeen(text));
    return left.filter(({ text }) => !known.get(text));
  }, sentences);
}

export function scoreModel(model: Model, sentences: Segmented[]): Score | null {
  const scorer = new Scorer();
  cutsOf(model, sentences).forEach((system, i) => scorer.add(sentences[i].gaps, system));
  return scorer.score();
}
