import { type ModelFile, sectionOf, type Sections } from '../../file.ts';
import { BLOCK, LONGEST_WORD } from '../../lexicon.ts';
import type { Emitter } from '../../types.ts';
import type { Vocabulary } from '../../vocabulary.ts';
import { type Features, loadFeatures } from './features.ts';
import { type FixedLayer, fixedLayer, WindowLayers } from './layers.ts';
import { denseNames, type Layers, separatorsOf, type WindowShape } from './shape.ts';
import { REACH } from './table.ts';

export class WindowEmitter implements Emitter {
  readonly separators: number;
  /** A block's scores are exact only this far from a cut in a long text. */
  private readonly halo: number;
  private readonly layers: WindowLayers;
  private readonly output: FixedLayer;

  constructor(
    shape: Layers,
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
    features.extract(block);
    const hidden = this.layers.run(block.length);
    const { weights, bias } = this.output;
    const scores = features.scores.at + 16 * REACH;
    features.kernel.run.addLabelScores(hidden, block.length, features.width, weights, bias, scores);
  }
}

/** Adds the scores of tables that all lie on the linear path to those of another network. */
export function withLinearPath(network: Emitter, features: Features): Emitter {
  const noLayers = { 'output.weights': new Float32Array(), 'output.bias': new Float32Array(4) };
  const linear = new WindowEmitter({ width: 0, dilations: [] }, features, noLayers);
  return {
    separators: Math.max(network.separators, linear.separators),
    score(cells, scores) {
      const more = new Float32Array(4 * cells.length);
      network.score(cells, more);
      linear.score(cells, scores);
      more.forEach((score, i) => (scores[i] += score));
    },
  };
}

export function loadWindow({ network, sections }: ModelFile, vocabulary: Vocabulary): Emitter {
  const given = network as WindowShape;
  // With the linear path alone, the hidden vectors would only be zeros.
  const isLinear = !given.dilations.length && given.tables.every(({ target }) => target === 'scores');
  const shape = isLinear ? { ...given, width: 0 } : given;
  return new WindowEmitter(shape, loadFeatures(vocabulary, shape.tables, shape.width, sections), sections);
}
