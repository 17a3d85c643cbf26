import { calibrated } from './calibrate.ts';
import { Checkpoints } from './core/checkpoints.ts';
import { checkDev } from './presets.ts';
import type { ResultOf, TrainerRequest } from './request.ts';
import { search } from './search.ts';
import { trainSegmenter, updateSegmenter } from './segmenter.ts';
import { distil } from './semi-supervised/distil.ts';
import { pretrain } from './semi-supervised/pretrain.ts';
import { selfTrain } from './semi-supervised/self-train.ts';
import type { Report } from './types.ts';

async function start(request: TrainerRequest, report: Report) {
  if ('preset' in request) checkDev(request, request.dev);
  const run = { report, checkpoints: new Checkpoints(request, report) };
  switch (request.kind) {
    case 'train':
      return calibrated(await (request.search ? search : trainSegmenter)(request, run), request.dev);
    case 'update':
      return updateSegmenter(request, run);
    case 'distil':
      return calibrated(await distil(request, run), request.dev);
    case 'self-train':
      return calibrated(await selfTrain(request, run), request.dev);
    case 'pretrain':
      return pretrain(request, report);
  }
}

/** Trains in this process. All but the trainer's own process, tests and benchmarks call `runTrainer` instead. */
export const trainHere = async <Request extends TrainerRequest>(
  request: Request,
  report: Report = () => {},
) => (await start(request, report)) as ResultOf<Request>;
