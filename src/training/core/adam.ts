import * as tf from '@tensorflow/tfjs-core';
import { sectionOf, type Sections } from '../../model/file.ts';
import type { Random } from '../../text/random.ts';
import { type AdamState, adamStep } from './ops.ts';

export type Tensors = Record<string, tf.Tensor>;
export type Shapes = Record<string, number[]>;

const SUFFIXES = ['', '.means', '.squares'];

export function initialWeights([rows, columns]: number[], random: Random): Float32Array {
  if (!columns) return new Float32Array(rows);
  return Float32Array.from({ length: rows * columns }, () => (2 * random() - 1) / Math.sqrt(rows));
}

/** How one weight learns in a step. At a rate of 0 it costs no gradient. */
export interface Stride {
  rate: number;
  decay: number;
}

export const sparingBiases = (name: string, rate: number, decay: number): Stride => ({
  rate,
  decay: name.endsWith('bias') ? 0 : decay,
});

export interface Descent {
  loss: number;
  /** One for each input. */
  gradients: Float32Array[];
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
    return (await read([tf.tidy(() => lossOf(this.tensors()))])).loss;
  }

  /**
   * Takes a step down `lossOf`.
   * @param inputs What the loss also depends on and learns outside TensorFlow.js. They are disposed of.
   */
  descend(
    lossOf: (weights: Tensors) => tf.Scalar,
    strideOf: (name: string) => Stride,
    inputs: tf.Tensor[] = [],
  ): Promise<Descent> {
    const tensors = this.tensors();
    const names = Object.keys(tensors).filter((name) => strideOf(name).rate);
    const { value, grads } = tf.valueAndGrads(() => lossOf(tensors))([
      ...names.map((name) => tensors[name]),
      ...inputs,
    ]);
    this.steps++;
    names.forEach((name, i) => {
      const old = this.states.get(name)!;
      const { rate, decay } = strideOf(name);
      this.states.set(
        name,
        tf.tidy(() => adamStep(old, grads[i], this.steps, rate, decay)),
      );
      tf.dispose([...old, grads[i]]);
    });
    tf.dispose(inputs);
    return read([value, ...grads.slice(names.length)]);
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

async function read(results: tf.Tensor[]): Promise<Descent> {
  const [[loss], ...gradients] = await Promise.all(results.map((tensor) => tensor.data<'float32'>()));
  tf.dispose(results);
  if (!Number.isFinite(loss)) throw new Error('Training diverged.');
  return { loss, gradients };
}
