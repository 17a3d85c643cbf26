import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { packagePath } from '../../package.ts';
import { type Failure, fromFailure } from '../../text/message.ts';
import type { Segmenter, Result, Setup } from './segmenter.ts';

export interface WorkerSetup extends Setup {
  port: MessagePort;
  /** How many batches the worker has answered; -1 until it is ready. */
  answered: Int32Array;
}

/** A batch on its way to a worker. One string is copied sooner than many. */
export interface Order {
  text: string;
  offset: number;
}

export type Answer = { result: Result } | { failure: Failure };

interface Helper {
  worker: Worker;
  port: MessagePort;
  answered: Int32Array;
  sent: number;
}

/** Workers start once this many characters have come: a shorter input ends before they could help. */
const WORTH_THREADS = 40_000;
/** A longer batch holds a huge line. It stays on the main thread, so that memory does not multiply. */
const LARGEST_SHARED = 200_000;
/** Enough waiting batches that a worker never idles while the main thread does one. */
const BACKLOG = 3;

/**
 * Shares batches of lines between this thread and workers, and hands the results back in order. It blocks and does
 * not await, because the readers and writers of the formats are synchronous.
 */
export class Pool {
  private helpers?: Helper[];
  private characters = 0;
  private offset = 0;
  private readonly waiting: ({ result: Result } | { helper: Helper; number: number })[] = [];

  constructor(
    private readonly setup: Setup,
    private readonly segment: Segmenter,
    readonly threads: number,
  ) {}

  /** @param share Whether a worker may take it. */
  add(lines: string[], share: boolean): void {
    const size = lines.reduce((sum, line) => sum + line.length, 0);
    this.characters += size;
    if (this.characters > WORTH_THREADS)
      this.helpers ??= Array.from({ length: this.threads - 1 }, () => this.start());
    let helper: Helper | undefined;
    let least = share && size < LARGEST_SHARED ? BACKLOG : 0;
    for (const other of this.helpers ?? []) {
      const answered = Atomics.load(other.answered, 0);
      if (answered >= 0 && other.sent - answered < least) [helper, least] = [other, other.sent - answered];
    }
    const { offset } = this;
    this.offset += lines.length;
    if (helper) helper.port.postMessage({ text: lines.join('\n'), offset } satisfies Order);
    this.waiting.push(
      helper ? { helper, number: ++helper.sent } : { result: this.segment({ lines, offset }) },
    );
  }

  /** The results that are ready. It waits for all of them if asked to, and for some if too many are held up. */
  *take(all: boolean): Generator<Result> {
    for (let first; (first = this.waiting[0]); this.waiting.shift()) {
      if ('result' in first) {
        yield first.result;
        continue;
      }
      const { helper, number } = first;
      for (let answered; (answered = Atomics.load(helper.answered, 0)) < number;) {
        if (!all && this.waiting.length < 4 * BACKLOG * this.threads) return;
        Atomics.wait(helper.answered, 0, answered);
      }
      const answer = receiveMessageOnPort(helper.port)!.message as Answer;
      if ('failure' in answer) {
        // Nothing after a faulty batch goes out.
        this.waiting.length = 0;
        throw fromFailure(answer.failure);
      }
      yield answer.result;
    }
  }

  close(): void {
    for (const { worker } of this.helpers ?? []) void worker.terminate();
  }

  private start(): Helper {
    const { port1: port, port2 } = new MessageChannel();
    const answered = new Int32Array(new SharedArrayBuffer(4)).fill(-1);
    const worker = new Worker(packagePath('dist', 'segment-worker.js'), {
      workerData: { ...this.setup, port: port2, answered } satisfies WorkerSetup,
      transferList: [port2],
      // Otherwise they are piped to the process's own; see `toStandardOutput`.
      stdout: true,
      stderr: true,
      resourceLimits: { maxYoungGenerationSizeMb: 8 },
    });
    // A worker that cannot start never gets a batch, and the output is the same without it.
    worker.on('error', () => {});
    return { worker, port, answered, sent: 0 };
  }
}
