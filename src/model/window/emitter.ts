import { Features } from './features.ts';
import { type ModelFile, type NetworkHeader, sectionOf, type Sections } from '../file.ts';
import type { Kernel } from '../kernel.ts';
import { BLOCK, LONGEST_WORD } from '../lexicon.ts';
import { REACH, Table, type TableShape } from './table.ts';
import type { Emitter } from '../types.ts';
import type { Vocabulary } from '../vocabulary.ts';

/** The residual window network of the `fast` and `accurate` presets. */
export interface WindowShape extends NetworkHeader {
  kind: 'window';
  /** A multiple of 16. */
  width: number;
  /** For each layer, how far to the left and right it looks. */
  dilations: number[];
  tables: TableShape[];
}

export type Layers = Pick<WindowShape, 'width' | 'dilations'>;

/** Enough separators that neither a table nor a layer sees one sentence from the next. */
export const separatorsOf = ({ dilations }: Layers): number => Math.max(REACH, ...dilations);

/** The sections of each layer's weights and bias, and then of the output's. */
export const denseNames = ({ dilations }: Layers): string[] =>
  [...dilations.map((_, i) => `layer${i}`), 'output'].flatMap((name) => [`${name}.weights`, `${name}.bias`]);

const ACTIVATION_SCALE = 512;
const WEIGHT_SCALE = 4096;

/** Lays a matrix out as assembly/layers.ts reads it: by tiles of columns, then by pairs of rows. */
function toFixed(weights: Float32Array, columns: number): Int16Array {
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

export const fixedLayer = (kernel: Kernel, weights: Float32Array, bias: Float32Array): FixedLayer => ({
  weights: kernel.copy(toFixed(weights, bias.length)).at,
  bias: kernel.copy(Int32Array.from(bias, (value) => value * ACTIVATION_SCALE * WEIGHT_SCALE)).at,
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

export class WindowEmitter implements Emitter {
  readonly separators: number;
  /** A block's scores are exact only this far from a cut in a long text. */
  private readonly halo: number;
  private readonly layers: WindowLayers;
  private readonly output: FixedLayer;

  constructor(
    shape: WindowShape,
    private readonly features: Features,
    dense: Sections,
  ) {
    this.separators = separatorsOf(shape);
    this.halo = shape.dilations.reduce((sum, dilation) => sum + dilation, LONGEST_WORD);
    const arrays = denseNames(shape).map((name) => sectionOf(dense, name, Float32Array));
    this.layers = new WindowLayers(features, shape, arrays);
    this.output = fixedLayer(features.kernel, arrays[arrays.length - 2], arrays[arrays.length - 1]);
  }

  score(cells: Uint32Array, scores: Float32Array): void {
    for (let done = 0; done < cells.length;) {
      const start = Math.max(0, done - this.halo);
      const end = Math.min(cells.length, start + BLOCK);
      const exact = end === cells.length ? end : end - this.halo;
      this.scoreBlock(cells.subarray(start, end));
      const block = this.features.scores.view;
      scores.set(block.subarray(4 * (REACH + done - start), 4 * (REACH + exact - start)), 4 * done);
      done = exact;
    }
  }

  private scoreBlock(block: Uint32Array): void {
    const { features } = this;
    features.findWords(block);
    features.findGrams();
    features.sum();
    const hidden = this.layers.run(block.length);
    const { weights, bias } = this.output;
    const scores = features.scores.at + 16 * REACH;
    features.kernel.run.addTagScores(hidden, block.length, features.width, weights, bias, scores);
  }
}

export function loadWindow({ network, sections }: ModelFile, vocabulary: Vocabulary): Emitter {
  const given = network as WindowShape;
  // With the linear path alone, the hidden vectors would only be zeros.
  const isLinear = !given.dilations.length && given.tables.every(({ target }) => target === 'scores');
  const shape = isLinear ? { ...given, width: 0 } : given;
  const tables = shape.tables.map((tableShape) => {
    const keys = sectionOf(sections, `${tableShape.name}.keys`, Uint32Array).slice();
    const table = new Table(vocabulary, tableShape, shape.width, keys);
    table.load(sections);
    if (tableShape.source === 'dictionary' || tableShape.source === 'mined') table.mergeClasses();
    return table;
  });
  return new WindowEmitter(shape, new Features(vocabulary, tables, shape.width), sections);
}
