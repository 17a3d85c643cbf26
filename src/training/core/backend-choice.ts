// Which back end a run takes. A GPU must first show that it computes what `wasm` does, and for `auto` that it is quicker.
import * as tf from '@tensorflow/tfjs-core';
import { composed, KiremeError, type Message, toFailure } from '../../text/message.ts';
import { type Random, seededRandom } from '../../text/random.ts';
import { endStep, startBackend } from '../backends/index.ts';
import { GPUS, realGpus } from '../backends/probe.ts';
import type { Backend, Report } from '../types.ts';
import { type Loss, Optimiser, type Parameters } from './optimiser.ts';

export interface Trainable extends Parameters {
  steps: number;
  /** Whether all that it learns can stay on a GPU. If not, a GPU can only slow it. */
  suitsGpu?: boolean;
  /** A step's loss, and how many predictions it is the sum over. */
  batch(step: number, random: Random): { loss: Loss; count: number };
}

interface Trial {
  /** Of the first step, by the name of each weight. */
  gradients: Map<string, Float32Array>;
  /** For each step. The first, which compiles shaders, counts only if it is alone. */
  seconds: number;
}

const TIMED_STEPS = 4;
/** A run that `wasm` ends within so many seconds would spend its gain on starting a GPU. */
const SHORT_RUN = 30;
/** `wasm` multiplies in 16 bits, which alone moves a gradient by up to a hundredth. */
const TOLERANCE = 0.05;

/** Takes the gradients of a run's first steps, and changes no weight. */
async function trial(backend: Backend, learner: Trainable, steps: number): Promise<Trial> {
  await startBackend(backend);
  const optimiser = new Optimiser(learner);
  const gradients = new Map<string, Float32Array>();
  let start = performance.now();
  try {
    for (let step = 0; step < steps; step++) {
      if (step === 1) start = performance.now();
      const found = optimiser.gradients(learner.batch(step % learner.steps, seededRandom(step + 1)).loss);
      for (const [name, gradient] of Object.entries(step ? {} : found.gradients))
        gradients.set(name, await gradient.data<'float32'>());
      // A device works in order, so this waits for the whole step.
      await found.value.data();
      tf.dispose([found.value, found.gradients, found.sums]);
      await endStep();
    }
  } finally {
    optimiser.dispose();
  }
  return { gradients, seconds: (performance.now() - start) / 1000 / Math.max(1, steps - 1) };
}

const normOf = (values: Float32Array) => Math.sqrt(values.reduce((sum, value) => sum + value * value, 0));

function checkGradients(backend: Backend, found: Trial, reference: Trial): void {
  // A gradient that is nothing beside the others is mostly rounding.
  const least = 1e-3 * Math.max(1e-3, ...[...reference.gradients.values()].map(normOf));
  for (const [name, right] of reference.gradients) {
    const difference = found.gradients.get(name)!.map((value, i) => value - right[i]);
    const error = normOf(difference) / Math.max(least, normOf(right));
    if (error <= TOLERANCE) continue;
    const amount = Number.isFinite(error) ? `${Math.round(100 * error)}%` : 'NaN';
    throw new KiremeError({
      en: `The ${backend} back end computes wrongly on this GPU: in a trial step, its gradient for ${name} differs from that of wasm (${amount}). Update the GPU's driver, or choose wasm.`,
      ja: `この GPU ではバックエンド ${backend} の計算が正しくありません。試しの 1 ステップで、${name} の勾配が wasm の結果と食い違いました（${amount}）。GPU のドライバーを更新するか、wasm を選んでください。`,
    });
  }
}

const timed = (backend: Backend, { seconds }: Trial): Message => ({
  en: `A step takes ${Math.round(1000 * seconds)} ms on ${backend}.`,
  ja: `${backend} では 1 ステップに ${Math.round(1000 * seconds)} ミリ秒かかります。`,
});

/** Times a few steps on `wasm` and on each GPU. One that fails is passed over, and the report says why. */
export async function quickestOf(gpus: Backend[], learner: Trainable, report: Report): Promise<Backend> {
  const reference = await trial('wasm', learner, TIMED_STEPS);
  const findings = [timed('wasm', reference)];
  let best = { backend: 'wasm' as Backend, seconds: reference.seconds };
  for (const backend of gpus) {
    try {
      const found = await trial(backend, learner, TIMED_STEPS);
      checkGradients(backend, found, reference);
      findings.push(timed(backend, found));
      if (found.seconds < best.seconds) best = { backend, seconds: found.seconds };
    } catch (error) {
      findings.push(toFailure(error).text);
    }
  }
  report({ type: 'note', text: composed((say) => findings.map(say).join(' ')) });
  return best.backend;
}

async function automatic(learner: Trainable, report: Report): Promise<Backend> {
  if (!learner.suitsGpu || !learner.steps) return 'wasm';
  const { seconds } = await trial('wasm', learner, 1);
  const gpus = seconds * learner.steps < SHORT_RUN ? [] : await realGpus();
  return gpus.length ? quickestOf(gpus, learner, report) : 'wasm';
}

/** Starts the back end that was asked for, or the quickest that is right. */
export async function chooseBackend(
  wanted: Backend | 'auto',
  learner: Trainable,
  report: Report,
): Promise<Backend> {
  const backend = wanted === 'auto' ? await automatic(learner, report) : wanted;
  if (wanted !== 'auto' && GPUS.includes(wanted) && learner.steps)
    checkGradients(wanted, await trial(wanted, learner, 1), await trial('wasm', learner, 1));
  await startBackend(backend);
  return backend;
}
