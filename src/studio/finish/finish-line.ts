import type { Actor } from '../../project/annotators.ts';
import { commit } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { getSetting, settingChange } from '../../project/settings.ts';
import type { Split } from '../../text/corpus.ts';
import type { Workspace } from '../cache/workspace.ts';
import { ENOUGH_GAPS, HELD_OUT_SPLITS, type HeldOutSplit } from '../calibration/random-gold.ts';
import { Plan, type Work } from './plan.ts';
import { type Estimate, estimateRemaining, type Remaining } from './remaining.ts';

/**
 * `unsure`: there is too little random gold to say. `unrewarding`: the best questions left hardly find an error.
 * `complete`: no gap is undecided.
 */
export type Stage = 'unsure' | 'working' | 'unrewarding' | 'reached' | 'complete';

/** How far the work on cuts is from its end. */
export interface FinishLine {
  /** The word F1 that the lead wants of the filled corpus. */
  target: number | null;
  /** Null, like the rest, where there is no model. */
  stage: Stage | null;
  /** The best questions that are left, a hundred at most, and the errors that they should find. */
  next: { questions: number; errors: number } | null;
  /** The work up to the target, unless that is met. There are no `hours` until the team has a pace. */
  toTarget: { questions: number; bySplit: Record<Split, number>; hours: number | null } | null;
  /** The sentences that dev and test still need before a score or an estimate can rest on them. */
  short: { split: HeldOutSplit; sentences: number }[];
}

export const TARGET_RANGE = { min: 50, max: 100 };

const NEXT_QUESTIONS = 100;
/** Answers no longer pay once they find fewer errors than this for each question. */
const LEAST_YIELD = 0.05;

const countOf = ({ questions }: Work) => questions.train + questions.dev + questions.test;

function shortSplits(workspace: Workspace, { sentences, scale, remaining }: Estimate): FinishLine['short'] {
  const { tallies } = workspace.gold.current();
  return HELD_OUT_SPLITS.flatMap((split) => {
    const open = sentences.filter((sentence) => sentence.split === split);
    const gaps = open.reduce((sum, { decided }) => sum + decided.length, 0);
    // Gold that the model has learnt is of no use to the estimate, so dev has to make up for it.
    const usable = Math.min(tallies[split].gaps, split === 'dev' ? remaining.sample.gaps : Infinity);
    if (!gaps || usable >= ENOUGH_GAPS) return [];
    return { split, sentences: Math.ceil(open.length * Math.min(scale, (ENOUGH_GAPS - usable) / gaps)) };
  });
}

function stageOf({ gaps, sample, f1 }: Remaining, target: number | null, next: Work): Stage {
  if (!gaps) return 'complete';
  if (!sample.enough) return 'unsure';
  if (target !== null && f1 >= target) return 'reached';
  return next.errors < LEAST_YIELD * countOf(next) ? 'unrewarding' : 'working';
}

/** @param perHour The team's pace, in questions for each hour of work. */
export async function finishLineOf(
  workspace: Workspace,
  perHour?: number,
): Promise<{ remaining: Remaining | null; finish: FinishLine }> {
  const model = await workspace.models.latest();
  return workspace.project.read(() => {
    const target = getSetting(workspace.project, 'targetF1');
    if (!model)
      return { remaining: null, finish: { target, stage: null, next: null, toTarget: null, short: [] } };
    const estimate = estimateRemaining(workspace, model);
    const { remaining } = estimate;
    const plan = new Plan(estimate);
    const next = plan.until({ questions: NEXT_QUESTIONS });
    const errors = ((target ?? 0) - remaining.f1) * estimate.errorsPerPoint;
    const work = errors > 0 ? plan.until({ errors }) : null;
    const finish: FinishLine = {
      target,
      stage: stageOf(remaining, target, next),
      next: { questions: Math.min(NEXT_QUESTIONS, countOf(next)), errors: next.errors },
      toTarget: work && {
        questions: countOf(work),
        bySplit: work.questions,
        hours: perHour ? countOf(work) / perHour : null,
      },
      short: shortSplits(workspace, estimate),
    };
    return { remaining, finish };
  });
}

/** Null takes the target away. */
export function setTarget(project: Project, lead: Actor, f1: number | null): void {
  commit(project, lead, { action: 'setting', changes: [settingChange('targetF1', f1)] });
}
