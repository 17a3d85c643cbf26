// The trainer's process: it takes one request from its parent, and answers with events and then a result.
import { toFailure } from '../text/message.ts';
import { improve } from './semi-supervised/self-train.ts';
import { distil } from './semi-supervised/distil.ts';
import { runPretraining } from './semi-supervised/pretrain.ts';
import { runTraining } from './segmenter.ts';
import { trainOrSearch } from './search.ts';
import { runTagging } from './networks/tagger/run.ts';
import type { TrainerRequest as Tagged } from './request.ts';
import type { TrainerMessage, TrainerRequest, TrainingRequest } from './types.ts';

// A parent that has gone cannot be told anything; the callback keeps that from being an uncaught error.
const send = (message: TrainerMessage<unknown>): void => void process.send!(message, () => {});

async function adapt(request: Tagged): Promise<unknown> {
  if (request.kind === 'pretrain')
    return runPretraining({ ...request, checkpoint: request.checkpoint! }, send);
  if (request.kind === 'tagger')
    return { bytes: await runTagging({ ...request, tagged: request.train }, send) };
  if (request.kind === 'update')
    return runTraining({ ...request, preset: 'fast', dev: [], fresh: request.changed }, send);
  const flat = { ...request, ...request.options } as TrainingRequest;
  if (request.kind === 'self-train') return improve({ ...flat, raw: request.texts }, request.texts, send);
  if (request.kind === 'distil') {
    const teaching = { ...request, views: request.labels };
    return distil({ ...flat, teaching }, teaching, send);
  }
  const { variant, characterWidth, typeWidth, ...trained } = await trainOrSearch(flat, send);
  return { ...trained, options: { variant, characterWidth, typeWidth } };
}

function work(request: TrainerRequest): Promise<unknown> {
  if ('kind' in request) return adapt(request as unknown as Tagged);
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
