import { loadModel } from '../../model/index.ts';
import type { Job } from '../loop.ts';
import { runTraining } from '../run.ts';
import type { TrainedModel, TrainingRequest } from '../types.ts';
import { mineStrings, packWords } from './mining.ts';

/** Trains on gold with the help of the words that raw text shows. */
export async function improve(
  request: TrainingRequest,
  raw: string[],
  report: Job['report'],
): Promise<TrainedModel> {
  const first = await loadModel((await runTraining({ ...request, dev: [] }, () => {})).bytes);
  const { words, strings } = mineStrings(first.cutAll(raw).map((gaps, i) => ({ text: raw[i], gaps })));
  return runTraining(
    { ...request, lesson: { silver: [], sections: packWords([...words, ...strings]) } },
    report,
  );
}
