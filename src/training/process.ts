// The trainer's process: it takes one request from its parent, and answers with events and then a result.
import { dieWithParent } from '../processes.ts';
import { toFailure } from '../text/message.ts';
import { trainHere } from './dispatch.ts';
import type { TrainerMessage, TrainerRequest } from './request.ts';

// A parent that has gone cannot be told anything; the callback keeps that from being an uncaught error.
const send = (message: TrainerMessage<unknown>): void => void process.send!(message, () => {});

dieWithParent();
process.on('disconnect', () => process.exit());
process.once('message', (request: TrainerRequest) => {
  trainHere(request, send).then(
    (result) => send({ type: 'done', result }),
    (error: unknown) => send({ type: 'failed', failure: toFailure(error) }),
  );
});
