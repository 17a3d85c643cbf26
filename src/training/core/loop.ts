import * as tf from '@tensorflow/tfjs-core';
import type { Sections } from '../../model/file.ts';
import { hashText, seededRandom } from '../../text/random.ts';
import { endStep, loadStockGradients } from '../backends/index.ts';
import type { CommonSettings } from '../request.ts';
import type { Report } from '../types.ts';
import { chooseBackend, type Trainable } from './backend-choice.ts';
import type { Checkpoint, Checkpoints, Evaluation } from './checkpoints.ts';
import { Optimiser, read } from './optimiser.ts';
import { linearDecay, type Schedule } from './schedule.ts';

/** A network and its data, as the loop sees them. */
export interface Learner extends Trainable {
  epochs: number;
  theta: number;
  /** `linearDecay` unless given. */
  schedule?: Schedule;
  /** Whether its schedule follows the dev loss. It then keeps its best epoch. */
  stopsEarly?: boolean;
  /** Whether its graph has ops that are not fused. */
  usesStockOps?: boolean;
  evaluate?(optimiser: Optimiser): Promise<Evaluation>;
  /** Evaluates so many times in place of the usual few, and saves a checkpoint each time. */
  milestones?: number;
}

/** What all the stages of a request share. */
export interface RunContext {
  report: Report;
  checkpoints: Checkpoints;
}

type Progress = Omit<Checkpoint, 'sections'>;

const REPORTS = 100;
const LEAST_STEPS_IN_REPORT = 5;
const EVALUATIONS = 5;
/** Starts the names of the best epoch's sections in a checkpoint. */
const BEST = 'best:';

/** Whether so many steps complete one of the even parts of a run. */
const endsPart = (done: number, steps: number, parts: number): boolean =>
  Math.floor((done * parts) / steps) > Math.floor(((done - 1) * parts) / steps);

/** Trains, and whenever a report is due yields the mean loss since the last. Only then is the loss read back. */
async function* trainSteps(
  learner: Learner,
  optimiser: Optimiser,
  progress: Progress,
  seed: number,
  isDue: () => boolean,
): AsyncGenerator<number> {
  const { steps, schedule = linearDecay } = learner;
  let [total, count] = [undefined as tf.Tensor | undefined, 0];
  while (progress.steps < steps) {
    const devLosses = progress.evaluations.flatMap(({ loss }) => loss ?? []);
    const rateFactor = schedule(progress.steps, steps, devLosses);
    if (!rateFactor) return;
    const random = seededRandom(hashText(`${progress.steps}`, seed) >>> 0);
    const batch = learner.batch(progress.steps, random);
    learner.embeddings?.dropFeatures(random);
    const [before, loss] = [total, await optimiser.step(batch.loss, ++progress.steps, rateFactor)];
    total = before ? tf.add(before, loss) : loss;
    if (before) tf.dispose([before, loss]);
    count += batch.count;
    await endStep();
    if (!isDue()) continue;
    const mean = (await read(total)) / count;
    if (!Number.isFinite(mean)) throw new Error('Training diverged.');
    [total, count] = [undefined, 0];
    yield mean;
  }
}

const rename = (sections: Sections, nameOf: (name: string) => string | false): Sections =>
  Object.fromEntries(
    Object.entries(sections).flatMap(([name, values]) => (nameOf(name) ? [[nameOf(name), values]] : [])),
  );

/** In a function of its own, so that the checkpoint's arrays can be freed once they are copied. */
function resume(learner: Learner, checkpoints: Checkpoints) {
  const { sections, steps = 0, evaluations = [] } = checkpoints.next(learner.steps) ?? {};
  const best = rename(sections ?? {}, (name) => name.startsWith(BEST) && name.slice(BEST.length));
  return { optimiser: new Optimiser(learner, sections), progress: { steps, evaluations }, best };
}

/** The first of the best. */
const bestOf = ({ evaluations }: Progress) => evaluations.toSorted((a, b) => b.score - a.score)[0];

/** Trains a network to its end, or until it stops early. Gives its last weights, or with `keepBest` its best. */
export async function fit(learner: Learner, settings: CommonSettings, { report, checkpoints }: RunContext) {
  const { steps, epochs, theta, milestones } = learner;
  const keepsBest = learner.evaluate && (settings.keepBest || learner.stopsEarly);
  if (learner.usesStockOps) await loadStockGradients();
  const backend = await chooseBackend(settings.backend, learner, report);
  report({ type: 'start', pid: process.pid, backend, epochs, theta });

  const { optimiser, progress, best } = resume(learner, checkpoints);
  const resumedAt = progress.steps / steps;
  const reports = Math.min(REPORTS, Math.ceil(steps / LEAST_STEPS_IN_REPORT));
  const evaluations = learner.evaluate ? (milestones ?? (keepsBest ? epochs : EVALUATIONS)) : 0;
  const ends = (parts: number) => endsPart(progress.steps, steps, parts);
  // A short run reports every few steps, which is often enough for its checkpoints too.
  const isDue = () => ends(reports) || ends(evaluations) || (reports === REPORTS && checkpoints.isDue(false));
  const save = async () => {
    const sections = { ...(await optimiser.state()), ...rename(best, (name) => BEST + name) };
    checkpoints.save({ ...progress, sections });
  };
  try {
    for await (const loss of trainSteps(learner, optimiser, progress, settings.seed, isDue)) {
      const epoch = (progress.steps * epochs) / steps;
      const evaluation = ends(evaluations) ? { ...(await learner.evaluate!(optimiser)), epoch } : undefined;
      if (evaluation) progress.evaluations.push(evaluation);
      if (keepsBest && evaluation && evaluation === bestOf(progress))
        Object.assign(best, await optimiser.sections());
      if (progress.steps < steps && (checkpoints.isDue(false) || (evaluation && milestones))) await save();
      report({ type: 'point', epoch, loss, ...evaluation?.shown });
    }
    if (checkpoints.isDue(true)) await save();
    const result = { backend, theta, resumedAt, epochs, evaluation: progress.evaluations.at(-1) };
    if (!keepsBest || !steps) return { ...result, sections: await optimiser.sections() };

    const evaluation = bestOf(progress);
    const [kept, ran] = [evaluation, result.evaluation!].map(({ epoch }) =>
      milestones ? +epoch.toFixed(1) : Math.floor(epoch + 1e-9),
    );
    const text = {
      en: `The best epoch was kept: epoch ${kept} of ${ran}.`,
      ja: `${ran} エポックのうち、最も良かった ${kept} エポック目を採用しました。`,
    };
    report({ type: 'note', text });
    return { ...result, evaluation, epochs: milestones ? epochs : kept, sections: best };
  } finally {
    optimiser.dispose();
  }
}
