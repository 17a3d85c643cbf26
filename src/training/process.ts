// The trainer's process: it takes one request from its parent, and answers with events and then a result.
import { toFailure } from '../text/message.ts';
import { improve } from './semi-supervised/self-train.ts';
import { distil } from './semi-supervised/distil.ts';
import { runPretraining } from './semi-supervised/pretrain.ts';
import { runTraining } from './segmenter.ts';
import { trainOrSearch } from './search.ts';
import { runTagging } from './networks/tagger/run.ts';
import type { TrainerMessage, TrainerRequest } from './types.ts';

// A parent that has gone cannot be told anything; the callback keeps that from being an uncaught error.
const send = (message: TrainerMessage<unknown>): void => void process.send!(message, () => {});

function work(request: TrainerRequest): Promise<unknown> {
  if ('checkpoint' in request) return runPretraining(request, send);
  if ('tagged' in request) return runTagging(request, send);
  if (request.fresh) return runTraining(request, send);
  if (request.teaching) return distil(request, request.teaching, send);
  if (request.raw) return improve(request, request.raw, send);
  return trainOrSearch(request, send);
}

process.on('disconnect', () => process.exit());
process.once('message', (request: TrainerRequest) => {
  work(request).then(
    (model) => send({ type: 'done', model }),
    (error: unknown) => send({ type: 'failed', failure: toFailure(error) }),
  );
});
