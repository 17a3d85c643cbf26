// A linear model's weights in a model file: the table NAME, which a fine-tuning leaves as it is, and the list
// NAME.changes of the weights that differ from it. A model of little gold has only the list.
import type { Sections } from '../../model/file.ts';

/** As in the kernel's linear.ts. */
export const WEIGHT_SCALE = 16;

const changesOf = (name: string) => `${name}.changes`;

/** The weights that these sections hold under a name, or zeros. */
export function readWeights(sections: Sections, name: string, size: number): Float32Array {
  const weights = new Float32Array(size);
  const table = sections[name] ?? [];
  for (let i = 0; i < table.length; i++) weights[i] = table[i] / WEIGHT_SCALE;
  for (const change of sections[changesOf(name)] ?? [])
    weights[change >>> 8] = ((change << 24) >> 24) / WEIGHT_SCALE;
  return weights;
}

/** @param parent The sections that the weights were read from. */
export function weightSections(weights: Float32Array, name: string, parent: Sections = {}): Sections {
  const table = parent[name] as Int8Array | undefined;
  const rounded = new Int8Array(weights.length);
  const changes: number[] = [];
  for (let i = 0; i < weights.length; i++) {
    rounded[i] = Math.max(-127, Math.min(127, Math.round(weights[i] * WEIGHT_SCALE)));
    if (rounded[i] !== (table ? table[i] : 0)) changes.push((i << 8) | (rounded[i] & 0xff));
  }
  if (!table && changes.length > weights.length / 16)
    return { [name]: rounded, [changesOf(name)]: new Uint32Array() };
  return { ...(table && { [name]: table }), [changesOf(name)]: Uint32Array.from(changes) };
}
