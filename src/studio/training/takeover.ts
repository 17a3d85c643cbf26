import type { Model } from '../../model/types.ts';
import type { Segmented } from '../../text/gaps.ts';
import type { Message } from '../../text/message.ts';
import { Scorer } from '../../text/score.ts';

function wrongWords(model: Model, { text, gaps }: Segmented, total: Scorer): number {
  const system = model.analyse(text).gaps;
  total.add(gaps, system);
  const one = new Scorer();
  one.add(gaps, system);
  const { words, recall } = one.score()!;
  return words * (1 - recall / 100);
}

/**
 * Says why `candidate` is clearly worse on dev than `current`, or gives null. "Clearly" is 0.3 points of F1
 * and two standard errors of the paired difference, on the sentences that neither was trained on.
 */
export function objectionTo(candidate: Model, current: Model, dev: Segmented[]): Message | null {
  const fair = dev.filter(({ text }) => !candidate.hasSeen(text) && !current.hasSeen(text));
  const [ours, theirs] = [new Scorer(), new Scorer()];
  const differences = fair.map(
    (sentence) => wrongWords(candidate, sentence, ours) - wrongWords(current, sentence, theirs),
  );
  const [after, before] = [ours.score()?.f1, theirs.score()?.f1];
  if (after === undefined || before === undefined || before - after < 0.3) return null;
  const mean = differences.reduce((sum, difference) => sum + difference, 0) / fair.length;
  const spread = differences.reduce((sum, difference) => sum + (difference - mean) ** 2, 0);
  if (mean < (2 * Math.sqrt(spread)) / fair.length) return null;
  return {
    en: `On dev this model scores ${after.toFixed(2)}, and the one in use ${before.toFixed(2)}, so that one stays. Activate this run to use it anyway.`,
    ja: `dev での F1 はこのモデルが ${after.toFixed(2)}、使用中のモデルが ${before.toFixed(2)} のため、切り替えませんでした。使う場合はこの実行を選んでください。`,
  };
}
