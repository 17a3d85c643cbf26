import { BLOCK } from '../base/lexicon';
import { allocate } from '../base/memory';
import { toFixed, windowLayer } from '../layers';
import { Features } from './features';
import { REACH } from './table';

const WEIGHT_SCALE: f64 = 4096;
/** Of a weight times an activation, which has 512 parts. */
export const PRODUCT_SCALE: f64 = 512 * WEIGHT_SCALE;

/** Lays a matrix of floats out as the layers read it: by tiles of columns, then by pairs of rows. */
export function fixedWeights(floats: usize, rows: i32, columns: i32, tile: i32): usize {
  const fixed = allocate((rows * (columns + tile)) << 1);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, floats += 4) {
      const inTile = column % tile;
      const at = (column - inTile) * rows + (row & ~1) * tile + inTile * 2 + (row & 1);
      const weight = floor<f64>(<f64>load<f32>(floats) * WEIGHT_SCALE + 0.5);
      store<i16>(fixed + (at << 1), <i32>max<f64>(-32767, min<f64>(32767, weight)));
    }
  }
  return fixed;
}

export function fixedBias(floats: usize, count: i32): usize {
  const fixed = allocate(count << 2);
  for (let at = 0; at < count << 2; at += 4)
    store<i32>(fixed + at, <i32>(<f64>load<f32>(floats + at) * PRODUCT_SCALE));
  return fixed;
}

class Layer {
  constructor(
    public dilation: i32,
    public weights: usize,
    public bias: usize,
  ) {}
}

/** The furthest that a layer may look. */
export const MOST_DILATION = 64;

/** Room for a block's activations, with zeros before it for the layers to read. */
function activations(width: i32): usize {
  const margin = (MOST_DILATION + 1) * width;
  return allocate((BLOCK * width + 2 * margin) << 1) + (margin << 1);
}

/** The residual layers, over the sums that lie in `features`. */
export class Layers {
  /** How far they see together, and the furthest that one does. */
  reach: i32 = 0;
  widest: i32 = 0;
  private layers: Layer[] = [];
  private even: usize;
  private odd: usize;

  constructor(public features: Features) {
    this.even = activations(features.width);
    this.odd = activations(features.width);
  }

  /** Adds a layer from its floats. */
  add(dilation: i32, weights: usize, bias: usize): void {
    const width = this.features.width;
    this.layers.push(
      new Layer(dilation, fixedWeights(weights, 3 * width, width, 16), fixedBias(bias, width)),
    );
    this.reach += dilation;
    this.widest = max(this.widest, dilation);
  }

  /** Returns the address of the last layer's output. */
  run(): usize {
    const cells = this.features.cells;
    const count = this.features.count;
    const width = this.features.width;
    let input = this.even;
    toFixed(this.features.input + ((REACH * width) << 2), cells, count, width, input);
    for (let i = 0; i < this.layers.length; i++) {
      const layer = this.layers[i];
      const output = i & 1 ? this.even : this.odd;
      windowLayer(input, cells, count, width, layer.dilation, layer.weights, layer.bias, output);
      input = output;
    }
    return input;
  }
}
