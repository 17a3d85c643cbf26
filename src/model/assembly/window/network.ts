import { BLOCK } from '../base/lexicon';
import { addLabelScores } from '../layers';
import { LONGEST_WORD } from '../lexicon';
import { fixedBias, fixedWeights, Layers } from './layers';
import { REACH } from './table';

/** The residual window network with its linear path. */
export class Network {
  private weights: usize;
  private bias: usize;

  /** Takes the floats of the output layer. */
  constructor(
    public layers: Layers,
    weights: usize,
    bias: usize,
  ) {
    this.weights = fixedWeights(weights, layers.features.width, 4, 4);
    this.bias = fixedBias(bias, 4);
  }

  /** Writes four label scores for each cell. */
  score(cells: usize, count: i32, scores: usize): void {
    const features = this.layers.features;
    const own = features.scores + (REACH << 4);
    // A block's scores are exact only this far from a cut in a long text.
    const halo = LONGEST_WORD + this.layers.reach;
    for (let done = 0; done < count;) {
      const start = max(0, done - halo);
      const end = min(count, start + BLOCK);
      const exact = end === count ? end : end - halo;
      features.extract(cells + (start << 2), end - start);
      addLabelScores(this.layers.run(), end - start, features.width, this.weights, this.bias, own);
      memory.copy(scores + (done << 4), own + ((done - start) << 4), (exact - done) << 4);
      done = exact;
    }
  }
}
