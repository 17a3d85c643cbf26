import { sectionOf, type Sections } from '../../file.ts';
import type { Emitter } from '../../types.ts';
import type { Features } from './features.ts';
import { denseNames, type Layers, separatorsOf } from './shape.ts';

/** The engine's window network over tables that lie outside it, as they do while they learn. */
export class WindowEmitter implements Emitter {
  readonly separators: number;
  private readonly network: number;

  constructor(
    shape: Layers,
    private readonly features: Features,
    dense: Sections,
  ) {
    const { kernel } = features;
    const { run } = kernel;
    this.separators = separatorsOf(shape);
    const arrays = denseNames(shape).map((name) => kernel.copy(sectionOf(dense, name, Float32Array)).at);
    const layers = run.newLayers(features.handle);
    shape.dilations.forEach((dilation, i) =>
      run.addLayer(layers, dilation, arrays[2 * i], arrays[2 * i + 1]),
    );
    this.network = run.newNetwork(layers, ...arrays.slice(-2));
  }

  score(cells: Uint32Array, scores: Float32Array): void {
    const { kernel } = this.features;
    const { length } = cells;
    const at = kernel.run.scratch(20 * length);
    kernel.regionAt(Uint32Array, at + 16 * length, length).view.set(cells);
    kernel.run.scoreCells(this.network, at + 16 * length, length, at);
    scores.set(kernel.regionAt(Float32Array, at, 4 * length).view);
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
