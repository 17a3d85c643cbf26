import { type ModelFile, sectionOf, type Sections } from '../../file.ts';
import { packMatrix } from '../../fixed.ts';
import { Kernel, type Region } from '../../kernel.ts';
import { BLOCK } from '../../lexicon.ts';
import type { Vocabulary } from '../../vocabulary.ts';
import { withLinearPath } from '../window/emitter.ts';
import { loadFeatures } from '../window/features.ts';
import { inputWidthOf, type LstmLayer, type LstmShape } from './shape.ts';
import { CharacterRows, DIRECTIONS, packingsOf, typeRowOf } from './layer.ts';
import type { Emitter } from '../../types.ts';

/** A longer text is scored in stretches of this length, each with `CONTEXT` more cells on either side. */
const STRETCH = 400;
const CONTEXT = 48;

/** The cells from `start` to `end`, which lie at `at` in the block. */
interface Stretch {
  start: number;
  end: number;
  at: number;
}

interface Layer extends LstmLayer {
  inputWidth: number;
  input: Region<Float32Array>;
  states: Region<Float32Array>;
  directions: { weights: number; scale: number; bias: number }[];
}

export class LstmEmitter implements Emitter {
  readonly separators = 1;
  private readonly kernel = new Kernel();
  private readonly block = new Uint32Array(BLOCK);
  private readonly characters: CharacterRows;
  private readonly tables: Record<'characters' | 'types' | 'weights' | 'bias', Float32Array>;
  private readonly layers: Layer[];
  private readonly order = this.kernel.reserve(Int32Array, BLOCK);
  private readonly counts = this.kernel.reserve(Int32Array, BLOCK);
  private readonly trace: number[];

  constructor(
    private readonly shape: LstmShape,
    sections: Sections,
  ) {
    const { kernel } = this;
    const floats = (name: string) => sectionOf(sections, name, Float32Array);
    const rows = (width: number) => kernel.reserve(Float32Array, (BLOCK + 1) * width);
    this.characters = new CharacterRows(sectionOf(sections, 'alphabet', Uint32Array).slice());
    const [characters, types, weights, bias] = ['characters', 'types', 'output.weights', 'output.bias'].map(
      (name) => floats(name).slice(),
    );
    this.tables = { characters, types, weights, bias };

    const depths = shape.layers.map(({ width }, i) => inputWidthOf(shape, i) + width);
    const [deepest, widest] = [Math.max(...depths), Math.max(...shape.layers.map(({ width }) => width))];
    this.trace = [deepest / 2, 4 * widest, widest].map((width) => rows(width).at);
    const unpacked = kernel.reserve(Float32Array, deepest * 4 * widest);
    this.layers = shape.layers.map((layer, i) => {
      const directions = DIRECTIONS.map((direction) => {
        const weights = kernel.reserve(Int16Array, depths[i] * 4 * layer.width).at;
        unpacked.view.set(floats(`layer${i}.${direction}.weights`));
        const scale = packMatrix(kernel.run, unpacked.at, depths[i], 4 * layer.width, weights);
        return { weights, scale, bias: kernel.copy(floats(`layer${i}.${direction}.bias`)).at };
      });
      const inputWidth = inputWidthOf(shape, i);
      return { ...layer, inputWidth, directions, input: rows(inputWidth), states: rows(2 * layer.width) };
    });
  }

  score(cells: Uint32Array, scores: Float32Array): void {
    let stretches: Stretch[] = [];
    let used = 0;
    const flush = () => {
      this.run(this.block.subarray(0, used));
      for (const stretch of stretches) this.writeScores(stretch, scores);
      stretches = [];
      used = 0;
    };
    for (let first = 0, last = 0; first < cells.length; first = ++last) {
      while (cells[last]) last++;
      for (let start = first; start < last; start += STRETCH) {
        const end = Math.min(last, start + STRETCH);
        const [from, to] = [Math.max(first, start - CONTEXT), Math.min(last, end + CONTEXT)];
        if (used + to - from >= BLOCK) flush();
        stretches.push({ start, end, at: used + start - from });
        this.block.set(cells.subarray(from, to), used);
        used += to - from;
        this.block[used++] = 0;
      }
    }
    flush();
  }

  private run(block: Uint32Array): void {
    const { run } = this.kernel;
    const packings = packingsOf(block);
    this.counts.view.set(packings.forward.counts);
    this.layers.forEach(({ width, inputWidth, embedded, residual, states, directions }, i) => {
      const input = embedded ? this.embed(block, i) : this.layers[i - 1].states;
      states.view.fill(0, 0, block.length * 2 * width);
      directions.forEach(({ weights, scale, bias }, side) => {
        const { order, counts } = packings[DIRECTIONS[side]];
        this.order.view.set(order);
        run.lstmForward(
          ...[input.at, inputWidth, this.order.at, this.counts.at, counts.length],
          ...[weights, scale, bias, width, ...this.trace, states.at + 4 * side * width, 2 * width],
        );
      });
      if (residual) run.addFloats(states.at, this.layers[i - 1].states.at, block.length * 2 * width);
    });
  }

  /** Fills a layer's input with the states below, if any, and the embeddings. */
  private embed(block: Uint32Array, layer: number): Region<Float32Array> {
    const { embedding } = this.shape;
    const { characters, types } = this.tables;
    const { input, inputWidth } = this.layers[layer];
    const [to, below] = [input.view, inputWidth - embedding];
    block.forEach((cell, i) => {
      if (layer)
        to.set(this.layers[layer - 1].states.view.subarray(i * below, (i + 1) * below), i * inputWidth);
      const at = i * inputWidth + below;
      const character = this.characters.rowOf(cell) * embedding;
      const type = typeRowOf(cell) * embedding;
      for (let j = 0; j < embedding; j++) to[at + j] = characters[character + j] + types[type + j];
    });
    return input;
  }

  private writeScores({ start, end, at }: Stretch, scores: Float32Array): void {
    const { weights, bias } = this.tables;
    const top = this.layers[this.layers.length - 1];
    const states = top.states.view;
    for (let i = start, from = at * 2 * top.width; i < end; i++) {
      let [m, e, b, s] = [bias[0], bias[1], bias[2], bias[3]];
      for (let j = 0; j < weights.length; j += 4) {
        const state = states[from++];
        m += state * weights[j];
        e += state * weights[j + 1];
        b += state * weights[j + 2];
        s += state * weights[j + 3];
      }
      scores.set([m, e, b, s], 4 * i);
    }
  }
}

export function loadLstm({ network, sections }: ModelFile, vocabulary: Vocabulary): Emitter {
  const shape = network as LstmShape;
  const emitter = new LstmEmitter(shape, sections);
  return shape.tables
    ? withLinearPath(emitter, loadFeatures(vocabulary, shape.tables, 0, sections))
    : emitter;
}
