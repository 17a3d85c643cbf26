import { decodeModel, encodeModel } from '../model/file.ts';
import { loadModel } from '../model/index.ts';
import { ErrorSample } from '../text/error-sample.ts';
import type { Segmented } from '../text/gaps.ts';
import { sampleOf } from './core/examples.ts';
import type { Trained } from './request.ts';

/** Writes into a model's file what its margins mean on dev, as far as it has not learnt that. Its cuts do not change. */
export async function calibrated<Result extends Pick<Trained, 'bytes'>>(
  trained: Result,
  dev: Segmented[],
): Promise<Result> {
  if (!dev.length) return trained;
  const model = await loadModel(trained.bytes);
  const unseen = sampleOf(dev.filter(({ text }) => !model.hasSeen(text)));
  if (!unseen.length) return trained;
  const { calibration } = new ErrorSample(unseen, (text) => model.analyse(text), model.info.calibration);
  const file = decodeModel(trained.bytes);
  return { ...trained, bytes: encodeModel({ ...file, info: { ...file.info, calibration } }) };
}
