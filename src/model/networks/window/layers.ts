import type { AnyKernel } from '../../kernel.ts';
import { BLOCK } from '../../lexicon.ts';
import type { Features } from './features.ts';
import { type Layers, separatorsOf } from './shape.ts';
import { REACH } from './table.ts';

const WEIGHT_SCALE = 4096;
/** Of a weight times an activation, which has 512 parts. */
export const PRODUCT_SCALE = 512 * WEIGHT_SCALE;

/** Lays a matrix out as the kernel reads it: by tiles of columns, then by pairs of rows. */
export function toFixed(weights: Float32Array, columns: number): Int16Array {
  const tile = Math.min(16, columns);
  const rows = weights.length / columns;
  const fixed = new Int16Array(weights.length);
  weights.forEach((weight, i) => {
    const row = Math.floor(i / columns);
    const column = i % columns;
    const at = (column - (column % tile)) * rows + (row & ~1) * tile + (column % tile) * 2 + (row & 1);
    fixed[at] = Math.max(-32767, Math.min(32767, Math.round(weight * WEIGHT_SCALE)));
  });
  return fixed;
}

/** The addresses of a layer's weights and bias. */
export interface FixedLayer {
  weights: number;
  bias: number;
}

export const fixedLayer = (kernel: AnyKernel, weights: Float32Array, bias: Float32Array): FixedLayer => ({
  weights: kernel.copy(toFixed(weights, bias.length)).at,
  bias: kernel.copy(Int32Array.from(bias, (value) => value * PRODUCT_SCALE)).at,
});

/** The residual layers, over the sums that lie in `features`. */
export class WindowLayers {
  private readonly layers: FixedLayer[];
  private readonly activations: number[];

  /** @param dense In the order of `denseNames`. */
  constructor(
    private readonly features: Features,
    private readonly shape: Layers,
    dense: Float32Array[],
  ) {
    const { kernel } = features;
    this.layers = shape.dilations.map((_, i) => fixedLayer(kernel, dense[2 * i], dense[2 * i + 1]));
    const margin = (separatorsOf(shape) + 1) * shape.width;
    const reserve = () => kernel.reserve(Int16Array, BLOCK * shape.width + 2 * margin).at + 2 * margin;
    this.activations = [reserve(), reserve()];
  }

  /** Returns the address of the last layer's output. */
  run(count: number): number {
    const { features, layers } = this;
    const { run } = features.kernel;
    const { width, dilations } = this.shape;
    const cells = features.cells.at;
    let [input, output] = this.activations;
    run.toFixed(features.input.at + 4 * REACH * width, cells, count, width, input);
    dilations.forEach((dilation, i) => {
      run.windowLayer(input, cells, count, width, dilation, layers[i].weights, layers[i].bias, output);
      [input, output] = [output, input];
    });
    return input;
  }
}
