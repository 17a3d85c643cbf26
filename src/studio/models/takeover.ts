import type { Model } from '../../model/types.ts';
import type { Project } from '../../project/project.ts';
import { getSetting } from '../../project/settings.ts';
import type { Segmented } from '../../text/gaps.ts';
import type { Message } from '../../text/message.ts';
import { countWords } from '../../text/score.ts';
import { cutsOf } from './score.ts';
import { pairedTest, SIGNIFICANCE, totalF1 } from '../../text/statistics.ts';
import { bytesOfRun, namedModel } from './bytes.ts';
import type { RunSettings } from './settings.ts';

const TOLERATED_POINTS = 0.3;

/** The model in use, unless the user has waived the comparison. `start` saves loading it a second time. */
export async function modelToBeat(
  project: Project,
  asked: RunSettings,
  start: { from: string; parent?: Model },
): Promise<Model | undefined> {
  if (asked.activate) return undefined;
  const onStarter = getSetting(project, 'activeRun') === null;
  if (start.from === 'current' || (onStarter && start.from === 'starter')) return start.parent;
  // Whoever names another start than the starter has asked to leave the starter behind.
  if (onStarter && (asked.from || !bytesOfRun(project, null))) return undefined;
  return (await namedModel(project, 'current')).model;
}

/**
 * Says why `candidate` is clearly worse on dev than `current`, if it is. "Clearly" is 0.3 points of F1
 * that the paired test does not put down to chance, on the sentences that neither was trained on.
 */
export function reasonToHoldBack(candidate: Model, current: Model, dev: Segmented[]): Message | undefined {
  const fair = dev.filter(({ text }) => !candidate.hasSeen(text) && !current.hasSeen(text));
  if (!fair.length) return undefined;
  const [ours, theirs] = [candidate, current].map((model) =>
    cutsOf(model, fair).map((gaps, i) => countWords(fair[i].gaps, gaps)),
  );
  const [after, before] = [totalF1(ours), totalF1(theirs)];
  if (before - after < TOLERATED_POINTS || pairedTest(ours, theirs).p >= SIGNIFICANCE) return undefined;
  return {
    en: `This model was held back: on dev it scores ${after.toFixed(2)}, clearly below the ${before.toFixed(2)} of the one that was in use.`,
    ja: `dev での F1 が ${after.toFixed(2)} で、使用中だったモデルの ${before.toFixed(2)} より明らかに低いため、切り替えを保留しました。`,
  };
}
