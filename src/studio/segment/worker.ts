import { workerData } from 'node:worker_threads';
import { toFailure } from '../../text/message.ts';
import { prepareJob } from './job.ts';
import type { Answer, WorkerSetup } from './pool.ts';

const { port, answered, ...setup } = workerData as WorkerSetup;
const job = await prepareJob(setup);

function count(): void {
  Atomics.add(answered, 0, 1);
  Atomics.notify(answered, 0);
}

port.on('message', (text: string) => {
  let answer: Answer;
  try {
    answer = { result: job(text.split('\n')) };
  } catch (error) {
    answer = { failure: toFailure(error) };
  }
  port.postMessage(answer);
  count();
});
count();
