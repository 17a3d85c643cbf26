import * as tf from '@tensorflow/tfjs-core';
import { sectionOf, type Sections } from '../../model/file.ts';
import type { Random } from '../../text/random.ts';
import { isFused, load, run, save, withMemory } from '../backends/fused.ts';
import type { Embeddings, Tensors } from './embeddings.ts';

export type Shapes = Record<string, number[]>;

/** A function of the weights and of the embeddings' sums, by name. */
export type Loss = (tensors: Tensors) => tf.Scalar;

/** What a network has to learn. */
export interface Parameters {
  shapes: Shapes;
  /** The same each time. */
  initialWeights(): Sections;
  /** A weight's peak learning rate and its decay. At a rate of 0 it costs no gradient. */
  rateOf(name: string): { rate: number; decay: number };
  embeddings?: Embeddings;
}

export const mapShapes = (
  shapes: Shapes,
  make: (shape: number[], name: string) => Sections[string],
): Sections => Object.fromEntries(Object.entries(shapes).map(([name, shape]) => [name, make(shape, name)]));

/** Uniform values for a matrix, and zeros for a bias. */
export function randomWeights([rows, columns]: number[], random: Random): Float32Array {
  if (!columns) return new Float32Array(rows);
  return new Float32Array(rows * columns).map(() => (2 * random() - 1) / Math.sqrt(rows));
}

/** The sections of a weight, and of the two moments that Adam keeps for it. */
const SUFFIXES = ['', '.means', '.squares'];

/** A weight and its moments after step number `step`, from 1, of Adam with decoupled weight decay. */
export function adamStep(
  state: tf.Tensor[],
  gradient: tf.Tensor,
  step: number,
  rate: number,
  decay: number,
): tf.Tensor[] {
  const [size, keep, trust] = [rate / (1 - 0.9 ** step), 1 - rate * decay, 1 / (1 - 0.999 ** step)];
  if (isFused()) {
    return withMemory(() => {
      const places = state.map((tensor) => load(tensor));
      run.adam(...places, load(gradient), gradient.size, size, keep, trust);
      return places.map((at) => save(at, gradient.shape));
    });
  }
  const [weights, means, squares] = state;
  const mean = tf.add(tf.mul(means, 0.9), tf.mul(gradient, 0.1));
  const square = tf.add(tf.mul(squares, 0.999), tf.mul(tf.square(gradient), 0.001));
  const change = tf.div(mean, tf.add(tf.sqrt(tf.mul(square, trust)), 1e-5));
  return [tf.sub(tf.mul(weights, keep), tf.mul(change, size)), mean, square];
}

/** Holds a network's weights and Adam's moments on the back end's device. */
export class Optimiser {
  private readonly states = new Map<string, tf.Tensor[]>();

  /** @param saved What `state` gave, to resume from. */
  constructor(
    private readonly parameters: Parameters,
    saved?: Sections,
  ) {
    const start = saved ?? parameters.initialWeights();
    for (const [name, shape] of Object.entries(parameters.shapes)) {
      const make = (suffix: string) =>
        suffix && !saved ? tf.zeros(shape) : tf.tensor(sectionOf(start, name + suffix, Float32Array), shape);
      this.states.set(name, SUFFIXES.map(make));
    }
    if (saved) parameters.embeddings?.restore(saved);
  }

  get tensors(): Tensors {
    return Object.fromEntries([...this.states].map(([name, [weights]]) => [name, weights]));
  }

  /** A loss, with its gradient for each weight that learns and each of the embeddings' sums. */
  gradients(loss: Loss): { value: tf.Scalar; gradients: Tensors; sums: Tensors } {
    const { parameters } = this;
    const sums = parameters.embeddings?.sum() ?? {};
    const tensors = { ...this.tensors, ...sums };
    const names = Object.keys(tensors).filter((name) => name in sums || parameters.rateOf(name).rate);
    const { value, grads } = tf.valueAndGrads(() => loss(tensors))(names.map((name) => tensors[name]));
    const gradients = Object.fromEntries(names.map((name, i) => [name, grads[i]]));
    return { value: value as tf.Scalar, gradients, sums };
  }

  /** Takes step number `step`, from 1, at a share of the peak rates. Gives the loss, still on the device. */
  async step(loss: Loss, step: number, rateFactor: number): Promise<tf.Scalar> {
    const { parameters, states } = this;
    const { value, gradients, sums } = this.gradients(loss);
    const ofSums: Tensors = {};
    for (const [name, gradient] of Object.entries(gradients)) {
      const old = states.get(name);
      if (!old) {
        ofSums[name] = gradient;
        continue;
      }
      const { rate, decay } = parameters.rateOf(name);
      const next = tf.tidy(() => adamStep(old, gradient, step, rate * rateFactor, decay));
      states.set(name, next);
      tf.dispose([old, gradient]);
    }
    await parameters.embeddings?.update(ofSums, step, rateFactor);
    tf.dispose([sums, ofSums]);
    return value;
  }

  /** Reads the weights back, and the embeddings into their tables. */
  async weights(suffixes = ['']): Promise<Sections> {
    await this.parameters.embeddings?.download();
    const sections: Sections = {};
    for (const [name, state] of this.states) {
      for (const [i, suffix] of suffixes.entries())
        sections[name + suffix] = await state[i].data<'float32'>();
    }
    return sections;
  }

  /** The network's part of a model file. */
  async sections(): Promise<Sections> {
    return { ...(await this.weights()), ...this.parameters.embeddings?.pack() };
  }

  async state(): Promise<Sections> {
    return { ...(await this.weights(SUFFIXES)), ...this.parameters.embeddings?.state() };
  }

  dispose(): void {
    tf.dispose([...this.states.values()]);
    this.parameters.embeddings?.dispose();
  }
}

/** Reads a scalar back, and disposes of it. */
export async function read(scalar: tf.Tensor): Promise<number> {
  const [value] = await scalar.data();
  scalar.dispose();
  return value;
}
