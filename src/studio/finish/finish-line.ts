import { getSetting } from '../../project/settings.ts';
import type { Message } from '../../text/message.ts';
import type { Workspace } from '../cache/workspace.ts';
import { ENOUGH_GAPS, HELD_OUT_SPLITS } from '../calibration/random-gold.ts';
import { confirmationsOf, paceOf } from '../overview/activity.ts';
import type { Outlook, Stage } from './outlook.ts';
import { Plan, type Work } from './plan.ts';
import { type Estimate, estimateRemaining, type Remaining } from './remaining.ts';
import { verdictOn } from './verdict.ts';

export interface FinishLine extends Outlook {
  verdict: Message;
}

const NEXT_QUESTIONS = 100;
/** Answers no longer pay once they find fewer errors than this for each question. */
const LEAST_YIELD = 0.05;

const countOf = ({ questions }: Work) => questions.train + questions.dev + questions.test;

function shortSplits(workspace: Workspace, { sentences, scale, remaining }: Estimate): Outlook['short'] {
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

function outlookOf(workspace: Workspace, estimate: Estimate, target: number | null): Outlook {
  const { remaining, errorsPerPoint } = estimate;
  const plan = new Plan(estimate);
  const next = plan.until({ questions: NEXT_QUESTIONS });
  const errors = ((target ?? 0) - remaining.f1) * errorsPerPoint;
  const work = errors > 0 ? plan.until({ errors }) : null;
  const { perHour } = paceOf(confirmationsOf(workspace.project));
  return {
    target,
    stage: stageOf(remaining, target, next),
    next: { questions: Math.min(NEXT_QUESTIONS, countOf(next)), errors: next.errors },
    toTarget: work && {
      questions: countOf(work),
      bySplit: work.questions,
      hours: perHour && countOf(work) / perHour.items,
    },
    short: shortSplits(workspace, estimate),
  };
}

export interface Finish {
  remaining: Remaining | null;
  finish: FinishLine;
}

/** The errors left, and what it would take to find enough of them. */
export async function finishOf(workspace: Workspace): Promise<Finish> {
  const model = await workspace.models.latest();
  return workspace.project.read(() => {
    const target = getSetting(workspace.project, 'targetF1');
    const estimate = model && estimateRemaining(workspace, model);
    const outlook: Outlook = estimate
      ? outlookOf(workspace, estimate, target)
      : { target, stage: null, next: null, toTarget: null, short: [] };
    return { remaining: estimate && estimate.remaining, finish: { ...outlook, verdict: verdictOn(outlook) } };
  });
}
