import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { mapWeights } from '../../../model/networks/paper/emitter.ts';
import type { PaperWeights, PaperWidths } from '../../../model/networks/paper/pass.ts';
import { WINDOW } from '../../../model/networks/paper/symbols.ts';
import { packagePath } from '../../../package.ts';
import { LearningPass } from './gradients.ts';

// A batch is worked in two halves. The second is offered to another thread, and taken back if that is slow to start
// on it. The sums are the same whoever works it, so the model does not depend on the number of cores.

const [IDLE, OFFERED, TAKEN] = [0, 1, 2];
/** Fewer symbols are not worth halving. */
const WORTHWHILE = 512;

/** The second half of a batch and its results, in memory that both threads see. */
export interface Share {
  widths: PaperWidths;
  /** The state, and the number of symbols. */
  control: Int32Array;
  symbols: Int32Array;
  allowed: Float32Array;
  weights: PaperWeights<Float32Array>;
  gradients: PaperWeights<Float32Array>;
  loss: Float32Array;
}

const shared = (length: number) => new SharedArrayBuffer(4 * length);

function work(pass: LearningPass, { control, symbols, allowed, gradients, loss }: Share): void {
  const count = control[1];
  loss[0] = pass.differentiate(
    symbols.subarray(0, count),
    allowed.subarray(0, 4 * (count - WINDOW + 1)),
    gradients,
  );
}

/** The other thread's whole life. */
export function serve(share: Share): never {
  const { control } = share;
  const pass = new LearningPass(share.widths, share.symbols.length);
  for (;;) {
    Atomics.wait(control, 0, IDLE);
    if (Atomics.compareExchange(control, 0, OFFERED, TAKEN) !== OFFERED) continue;
    // Should the work throw, the first thread wakes all the same, to a loss that ends the run.
    share.loss[0] = NaN;
    try {
      pass.load(share.weights);
      work(pass, share);
    } finally {
      Atomics.store(control, 0, IDLE);
      Atomics.notify(control, 0);
    }
  }
}

export class PassPair {
  private readonly pass: LearningPass;
  private readonly share: Share;
  private thread?: Worker;

  /** @param capacity The most symbols in a batch. */
  constructor(
    widths: PaperWidths,
    sizes: PaperWeights<number>,
    readonly capacity: number,
  ) {
    this.pass = new LearningPass(widths, capacity);
    const like = () => mapWeights(sizes, (size) => new Float32Array(shared(size)));
    this.share = {
      widths,
      control: new Int32Array(shared(2)),
      symbols: new Int32Array(shared(capacity)),
      allowed: new Float32Array(shared(4 * capacity)),
      weights: like(),
      gradients: like(),
      loss: new Float32Array(shared(1)),
    };
  }

  /** Returns the loss, and writes its gradients. */
  differentiate(
    weights: PaperWeights<Float32Array>,
    symbols: Int32Array,
    allowed: Float32Array,
    gradients: PaperWeights<Float32Array>,
  ): number {
    const { pass, share } = this;
    const windows = allowed.length / 4;
    const own = symbols.length < WORTHWHILE ? windows : windows >> 1;
    if (own < windows) this.offer(weights, symbols.subarray(own), allowed.subarray(4 * own));
    pass.load(weights);
    const loss = pass.differentiate(
      symbols.subarray(0, own + WINDOW - 1),
      allowed.subarray(0, 4 * own),
      gradients,
    );
    if (own === windows) return loss;

    if (Atomics.compareExchange(share.control, 0, OFFERED, IDLE) === OFFERED) work(pass, share);
    while (Atomics.load(share.control, 0) === TAKEN) Atomics.wait(share.control, 0, TAKEN);
    mapWeights(gradients, (sums, name) => {
      const more = share.gradients[name]!;
      for (let i = 0; i < sums.length; i++) sums[i] += more[i];
    });
    return loss + share.loss[0];
  }

  close(): void {
    void this.thread?.terminate();
  }

  private offer(weights: PaperWeights<Float32Array>, symbols: Int32Array, allowed: Float32Array): void {
    const { share } = this;
    if (!this.thread && availableParallelism() > 1) {
      this.thread = new Worker(packagePath('dist', 'paper-thread.js'), { workerData: share, execArgv: [] });
      this.thread.unref();
    }
    mapWeights(share.weights, (copy, name) => copy.set(weights[name]!));
    share.symbols.set(symbols);
    share.allowed.set(allowed);
    share.control[1] = symbols.length;
    Atomics.store(share.control, 0, OFFERED);
    Atomics.notify(share.control, 0);
  }
}
