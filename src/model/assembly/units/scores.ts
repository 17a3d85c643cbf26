// The one table of weights that all choices about units share.
import { section } from '../base/file';
import { allocate } from '../base/memory';
import { Status } from '../base/status';
import { applyChanges, WEIGHT_SCALE } from '../linear';
import { Features } from './features';

export const MOST_OPTIONS = 64;
/** With it the starters' margins predict their errors on dev. */
const TEMPERATURE: f32 = 1.5;

let weights: usize = 0;
let mask: u32 = 0;
const scores = allocate(MOST_OPTIONS << 1);

/** The table has 2 to the power of `bits` weights. */
export function openWeights(bits: u32): Status {
  const table = section('units.weights');
  const changes = section('units.weights.changes');
  const size = <usize>(1 << bits);
  if (bits > 24 || (table.size && table.size !== size)) return Status.Damaged;
  mask = <u32>size - 1;
  weights = allocate(size + MOST_OPTIONS);
  memory.copy(weights, table.at, table.size);
  applyChanges(weights, mask, changes.at, changes.size);
  // A feature's weights wrap around at the end, and are read eight at a time.
  memory.copy(weights + size, weights, MOST_OPTIONS);
  return Status.Ok;
}

export function scoreOptions(features: Features, count: i32, options: i32): void {
  const table = weights;
  const last = mask;
  for (let first = 0; first < options; first += 8) {
    let sum = i16x8.splat(0);
    for (let i = 0; i < count; i++) {
      const feature = load<u32>(changetype<usize>(features) + (i << 2));
      sum = i16x8.add(sum, v128.load8x8_s(table + (feature & last) + first));
    }
    v128.store(scores + (first << 1), sum);
  }
}

function scoreOf(option: i32): i32 {
  return load<i16>(scores + (option << 1));
}

/** The best of a set of options, which has a bit for each and is not empty. */
export function bestOf(options: u64): i32 {
  let best = i32.MIN_VALUE;
  for (; options; options &= options - 1) {
    const option = <i32>ctz(options);
    best = max(best, (scoreOf(option) << 8) | (255 - option));
  }
  return 255 - (best & 255);
}

/** In log odds. */
export function marginOver(best: i32, rivals: u64): f32 {
  return rivals
    ? <f32>(scoreOf(best) - scoreOf(bestOf(rivals))) / (TEMPERATURE * <f32>WEIGHT_SCALE)
    : Infinity;
}
