import { workerData } from 'node:worker_threads';
import { toFailure } from '../../text/message.ts';
import { prepareSegmenter } from './segmenter.ts';
import type { Answer, Order, WorkerSetup } from './pool.ts';

const { port, answered, ...setup } = workerData as WorkerSetup;
const segment = await prepareSegmenter(setup);

function count(): void {
  Atomics.add(answered, 0, 1);
  Atomics.notify(answered, 0);
}

port.on('message', ({ text, offset }: Order) => {
  let answer: Answer;
  try {
    answer = { result: segment({ lines: text.split('\n'), offset }) };
  } catch (error) {
    answer = { failure: toFailure(error) };
  }
  port.postMessage(answer);
  count();
});
count();
