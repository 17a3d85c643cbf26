import { workerData } from 'node:worker_threads';
import { batchOf, type Order } from './batch.ts';
import type { WorkerSetup } from './pool.ts';
import { answerFor, prepareSegmenter } from './segmenter.ts';

const { port, answered, ...setup } = workerData as WorkerSetup;

function count(): void {
  Atomics.add(answered, 0, 1);
  Atomics.notify(answered, 0);
}

void prepareSegmenter(setup).then((segment) => {
  port.on('message', (order: Order) => {
    const answer = answerFor(segment, batchOf(order));
    port.postMessage(
      answer,
      answer.results.flatMap((result) => (Array.isArray(result) ? [] : [result.bytes.buffer as ArrayBuffer])),
    );
    count();
  });
  count();
});
