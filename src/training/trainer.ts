// The trainer's process: it takes one request from its parent, and answers with events and then a result.
import { toFailure } from '../text/message.ts';
import { trainOrSearch } from './search.ts';
import type { TrainerMessage, TrainingRequest } from './types.ts';

// A parent that has gone cannot be told anything; the callback keeps that from being an uncaught error.
const send = (message: TrainerMessage): void => void process.send!(message, () => {});

process.on('disconnect', () => process.exit());
process.once('message', (request: TrainingRequest) => {
  trainOrSearch(request, send).then(
    (model) => send({ type: 'done', model }),
    (error: unknown) => send({ type: 'failed', failure: toFailure(error) }),
  );
});
