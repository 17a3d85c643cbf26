import type { Random } from '../../../text/random.ts';
import { initialWeights } from '../../core/adam.ts';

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
