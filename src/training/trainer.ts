// The trainer's process: it takes one request from its parent, and answers with events and then a result.
import { toFailure } from '../text/message.ts';
import { runPretraining } from './lstm/pretrain.ts';
import { trainOrSearch } from './search.ts';
import { runTagging } from './tags/run.ts';
import type { TrainerMessage, TrainerRequest } from './types.ts';

// A parent that has gone cannot be told anything; the callback keeps that from being an uncaught error.
const send = (message: TrainerMessage<unknown>): void => void process.send!(message, () => {});

process.on('disconnect', () => process.exit());
process.once('message', (request: TrainerRequest) => {
  const work =
    'checkpoint' in request
      ? runPretraining(request, send)
      : 'tagged' in request
        ? runTagging(request, send)
        : trainOrSearch(request, send);
  work.then(
    (model) => send({ type: 'done', model }),
    (error: unknown) => send({ type: 'failed', failure: toFailure(error) }),
  );
});
