import * as tf from '@tensorflow/tfjs-core';
import { sectionOf, type Sections } from '../../model/file.ts';
import type { Random } from '../../text/random.ts';
import { initialWeights } from '../network.ts';
import { type AdamState, adamStep } from '../ops.ts';

export type Tensors = Record<string, tf.Tensor>;
export type Shapes = Record<string, number[]>;

const SUFFIXES = ['', '.means', '.squares'];

const WARM_UP = 0.03;

/** The share of the peak learning rate: it warms up, and then falls evenly to nothing. */
export const paceAt = (step: number, steps: number): number =>
  Math.min((step + 1) / (WARM_UP * steps), (steps - step) / ((1 - WARM_UP) * steps), 1);

/** Half a layer's width, which saves time; at the paper's 1,024 as wide as a layer, as there. */
export const embeddingWidth = (width: number): number => (width < 1024 ? Math.ceil(width / 32) * 16 : width);

/** What a weight starts as when nothing gives it a value. */
export function randomValues(name: string, shape: number[], random: Random): Float32Array {
  if (name === 'characters' || name === 'types')
    return new Float32Array(shape[0] * shape[1]).map(() => random() - 0.5);
  const values = initialWeights(shape, random);
  // An open forget gate lets the first gradients reach back through a sentence.
  return /^layer.*bias$/.test(name) ? values.fill(1, shape[0] / 4, shape[0] / 2) : values;
}

/** A network's weights by name, and Adam's state for each. */
export class Weights {
  private readonly states = new Map<string, AdamState>();

  /**
   * @param start Each weight's values, and Adam's where a checkpoint has them.
   * @param steps How many steps have been taken.
   */
  constructor(
    shapes: Shapes,
    start: Sections,
    public steps = 0,
  ) {
    for (const [name, shape] of Object.entries(shapes)) {
      const state = SUFFIXES.map((suffix) =>
        suffix && !steps ? tf.zeros(shape) : tf.tensor(sectionOf(start, name + suffix, Float32Array), shape),
      );
      this.states.set(name, state as AdamState);
    }
  }

  /** The value of a function of the weights as they stand. */
  async measure(lossOf: (weights: Tensors) => tf.Scalar): Promise<number> {
    return read(tf.tidy(() => lossOf(this.tensors())));
  }

  /** Takes a step down `lossOf`, and returns the loss. A weight whose rate is 0 costs no gradient. */
  descend(
    lossOf: (weights: Tensors) => tf.Scalar,
    rateOf: (name: string) => number,
    decay: number,
  ): Promise<number> {
    const tensors = this.tensors();
    const names = Object.keys(tensors).filter(rateOf);
    const { value, grads } = tf.valueAndGrads(() => lossOf(tensors))(names.map((name) => tensors[name]));
    this.steps++;
    names.forEach((name, i) => {
      const old = this.states.get(name)!;
      const kept = name.endsWith('bias') ? 0 : decay;
      this.states.set(
        name,
        tf.tidy(() => adamStep(old, grads[i], this.steps, rateOf(name), kept)),
      );
      tf.dispose([...old, grads[i]]);
    });
    return read(value);
  }

  async sections({ withAdam = false } = {}): Promise<Sections> {
    const sections: Sections = {};
    for (const [name, state] of this.states) {
      for (let i = 0; i < (withAdam ? 3 : 1); i++)
        sections[name + SUFFIXES[i]] = await state[i].data<'float32'>();
    }
    return sections;
  }

  dispose(): void {
    tf.dispose([...this.states.values()]);
  }

  private tensors(): Tensors {
    return Object.fromEntries([...this.states].map(([name, [weights]]) => [name, weights]));
  }
}

async function read(scalar: tf.Tensor): Promise<number> {
  const [value] = await scalar.data();
  scalar.dispose();
  if (!Number.isFinite(value)) throw new Error('Training diverged.');
  return value;
}
