import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { packagePath } from '../../package.ts';
import { fromFailure } from '../../text/message.ts';
import { type Batch, batchOf, type Order, type Result, type Segmenter } from './batch.ts';
import { type Answer, answerFor, type Setup } from './segmenter.ts';

export interface WorkerSetup extends Setup {
  port: MessagePort;
  /** How many batches the worker has answered; -1 until it is ready. */
  answered: Int32Array;
}

interface Helper {
  worker: Worker;
  port: MessagePort;
  answered: Int32Array;
  sent: number;
  /** How many of its answers have been taken from the port. */
  read: number;
}

/** A helper's batch. The order is kept in case the helper never answers. */
interface Shared {
  helper: Helper;
  number: number;
  order: Order;
}

/** Workers start once this many characters have come: a shorter input ends before they could help. */
const WORTH_THREADS = 40_000;
/** A longer batch holds a huge line. It stays on the main thread, so that memory does not multiply. */
const LARGEST_SHARED = 200_000;
/** Enough waiting batches that a worker never idles while the main thread does one. */
const BACKLOG = 3;
/**
 * A blocked thread cannot hear that a worker has died, so after this long it does the worker's batch itself. A dead
 * worker's backlog never shrinks, so it is soon given no more.
 */
const PATIENCE_MS = 1000;

const hasAnswered = ({ helper, number }: Shared): boolean => Atomics.load(helper.answered, 0) >= number;

/** Waits for the helper's answer. Without one, it gives the batch back. */
function collect({ helper, number, order }: Shared): Answer | Batch {
  for (let answered; (answered = Atomics.load(helper.answered, 0)) < number;)
    if (Atomics.wait(helper.answered, 0, answered, PATIENCE_MS) === 'timed-out') return batchOf(order);
  // Any answers before it came too late to be used.
  while (++helper.read < number) receiveMessageOnPort(helper.port);
  return receiveMessageOnPort(helper.port)!.message as Answer;
}

/**
 * Shares batches of lines between this thread and workers, and hands the results back in order. It blocks and does
 * not await, because the readers and writers of the formats are synchronous.
 */
export class Pool {
  private helpers?: Helper[];
  private characters = 0;
  private offset = 0;
  private readonly waiting: (Batch | Answer | Shared)[] = [];

  constructor(
    private readonly setup: Setup,
    private readonly segment: Segmenter,
    readonly threads: number,
  ) {}

  /** @param share Whether a worker may take it. */
  add(lines: string[], share: boolean): void {
    const size = lines.reduce((sum, line) => sum + line.length, 0);
    this.characters += size;
    if (this.characters > WORTH_THREADS && size < LARGEST_SHARED) this.helpers ??= this.startAll();
    let helper: Helper | undefined;
    let least = share && size < LARGEST_SHARED ? BACKLOG : 0;
    for (const other of this.helpers ?? []) {
      const answered = Atomics.load(other.answered, 0);
      if (answered >= 0 && other.sent - answered < least) [helper, least] = [other, other.sent - answered];
    }
    const { offset } = this;
    this.offset += lines.length;
    if (helper) {
      const order = { text: lines.join('\n'), offset };
      helper.port.postMessage(order);
      this.waiting.push({ helper, number: ++helper.sent, order });
      return;
    }
    const batch = { lines, offset };
    // A batch that is left for `take` goes out piece by piece, with no copy.
    if (!this.waiting.length || size >= LARGEST_SHARED) this.waiting.push(batch);
    else this.waiting.push(answerFor(this.segment, batch));
  }

  /** The results that are ready. It waits for all of them if asked to, and for some if too many are held up. */
  *take(all: boolean): Generator<Result> {
    const { waiting } = this;
    // Huge lines must not pile up behind a worker's batch.
    all ||= waiting.some((other, i) => i > 0 && 'lines' in other);
    try {
      for (let first; (first = waiting[0]); waiting.shift()) {
        if ('helper' in first) {
          if (!hasAnswered(first) && !all && waiting.length < 2 * BACKLOG * this.threads) return;
          first = collect(first);
        }
        yield* 'lines' in first ? this.segment(first) : first.results;
        if ('failure' in first && first.failure) throw fromFailure(first.failure);
      }
    } catch (error) {
      // Nothing after a faulty batch goes out.
      waiting.length = 0;
      throw error;
    }
  }

  close(): void {
    for (const { worker } of this.helpers ?? []) void worker.terminate();
  }

  private startAll(): Helper[] {
    if (this.threads < 2) return [];
    // Each worker would otherwise get a copy of the file, beside the one in its engine.
    const bytes = new Uint8Array(new SharedArrayBuffer(this.setup.bytes.length));
    bytes.set(this.setup.bytes);
    return Array.from({ length: this.threads - 1 }, () => this.start({ ...this.setup, bytes }));
  }

  private start(setup: Setup): Helper {
    const { port1: port, port2 } = new MessageChannel();
    const answered = new Int32Array(new SharedArrayBuffer(4)).fill(-1);
    const worker = new Worker(packagePath('dist', 'segment-worker.js'), {
      workerData: { ...setup, port: port2, answered } satisfies WorkerSetup,
      transferList: [port2],
      // Otherwise they are piped to the process's own; see `toStandardOutput`.
      stdout: true,
      stderr: true,
      resourceLimits: { maxYoungGenerationSizeMb: 8 },
    });
    // The output is the same without a worker that cannot start, or that dies.
    worker.on('error', () => {});
    return { worker, port, answered, sent: 0, read: 0 };
  }
}
