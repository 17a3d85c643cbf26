// Logistic regression over a few options, by AdaGrad. The kernel extracts the features, in training as in use.
import { type Random, shuffle } from '../../text/random.ts';

/**
 * Decisions as the kernel records them. Each is its number of options, its number of groups, and for each option
 * whether it is right. Several may be, where gold is partial. A group is a kind, a number of features, those, and
 * an offset for each option.
 */
export class Decisions {
  numbers = new Int32Array(1 << 12);
  readonly starts: number[] = [];
  private size = 0;

  add(recorded: Int32Array): void {
    if (this.size + recorded.length > this.numbers.length) {
      const grown = new Int32Array(2 * (this.size + recorded.length));
      grown.set(this.numbers.subarray(0, this.size));
      this.numbers = grown;
    }
    const { numbers } = this;
    numbers.set(recorded, this.size);
    let at = this.size;
    for (this.size += recorded.length; at < this.size;) {
      this.starts.push(at);
      const options = numbers[at];
      let groups = numbers[at + 1];
      for (at += 2 + options; groups > 0; groups--) at += 2 + numbers[at + 1] + options;
    }
  }
}

export interface LinearSettings {
  epochs: number;
  /** The step size for each kind of group. */
  rates: readonly number[];
  /** Added to the sum of a weight's squared gradients, so that a slight error makes a slight step. */
  damping: number;
  /** Wrong options start this far ahead, which keeps the right one learning until it leads by as much. */
  handicap?: number;
  random: Random;
}

/** A smaller error changes nothing, which saves most of the time and keeps a fine-tuning's changes few. */
const NEGLIGIBLE = 0.01;

/** Writes the gradient of the loss for each option's score. */
function findErrors(numbers: Int32Array, at: number, weights: Float32Array, handicap: number, out: number[]) {
  const mask = weights.length - 1;
  const options = numbers[at];
  const right = at + 2;
  for (let i = 0; i < options; i++) out[i] = numbers[right + i] ? 0 : handicap;
  for (let groups = numbers[at + 1], group = right + options; groups > 0; groups--) {
    const offsets = group + 2 + numbers[group + 1];
    for (let i = 0; i < options; i++) {
      const offset = numbers[offsets + i];
      let sum = 0;
      for (let feature = group + 2; feature < offsets; feature++)
        sum += weights[(numbers[feature] + offset) & mask];
      out[i] += sum;
    }
    group = offsets + options;
  }
  let highest = -Infinity;
  for (let i = 0; i < options; i++) highest = Math.max(highest, out[i]);
  let all = 0;
  let ofRight = 0;
  for (let i = 0; i < options; i++) {
    all += out[i] = Math.exp(Math.max(-80, out[i] - highest));
    if (numbers[right + i]) ofRight += out[i];
  }
  for (let i = 0; i < options; i++) out[i] = out[i] / all - (numbers[right + i] ? out[i] / ofRight : 0);
}

/** Trains `weights` in place. Their number is a power of two, and each decision needs a right option. */
export function learn(weights: Float32Array, decisions: Decisions, settings: LinearSettings): void {
  const { epochs, rates, damping, handicap = 0, random } = settings;
  const { numbers } = decisions;
  const mask = weights.length - 1;
  const squares = new Float32Array(weights.length);
  const order = Int32Array.from(decisions.starts);
  const errors = [0.5];
  for (let epoch = 0; epoch < epochs; epoch++) {
    // Smaller steps towards the end do the work of averaging.
    const pace = 1 - epoch / epochs;
    for (const at of shuffle(order, random)) {
      findErrors(numbers, at, weights, handicap, errors);
      const options = numbers[at];
      for (let i = 0; i < options; i++) {
        const error = errors[i];
        if (Math.abs(error) < NEGLIGIBLE) continue;
        for (let groups = numbers[at + 1], group = at + 2 + options; groups > 0; groups--) {
          const step = pace * rates[numbers[group]] * error;
          const offsets = group + 2 + numbers[group + 1];
          const offset = numbers[offsets + i];
          // An offset that all options share cannot tell them apart.
          let differs = false;
          for (let other = 0; other < options && !differs; other++)
            differs = numbers[offsets + other] !== offset;
          for (let feature = group + 2; differs && feature < offsets; feature++) {
            const index = (numbers[feature] + offset) & mask;
            weights[index] -= step / Math.sqrt(damping + (squares[index] += error * error));
          }
          group = offsets + options;
        }
      }
    }
  }
}
