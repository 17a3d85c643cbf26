import { type InferenceRoutine, Kernel } from '../model/kernel.ts';
import type { Random } from '../text/random.ts';
import { WASM } from './kernel.generated.ts';

/** What src/training/assembly exports beside the routines of inference. */
type TrainingRoutine =
  | 'activate'
  | 'activateBack'
  | 'adam'
  | 'addOuter'
  | 'divergence'
  | 'drawGate'
  | 'dropFeatures'
  | 'gatherGradients'
  | 'lstmBackward'
  | 'multiply'
  | 'multiplyEach'
  | 'packRows'
  | 'quantiseGradient'
  | 'repeatRow'
  | 'seedNoise'
  | 'shrink'
  | 'softmaxLoss'
  | 'splitHalves'
  | 'sumRows'
  | 'tagLoss'
  | 'tanhBack'
  | 'transpose'
  | 'updateRows';

export type TrainingKernel = Kernel<InferenceRoutine | TrainingRoutine>;

export const trainingKernel = (): TrainingKernel => new Kernel(WASM);

/** Makes the kernel's dropout follow from `random`. */
export const seedNoise = ({ run }: TrainingKernel, random: Random): void =>
  void run.seedNoise(...[0, 1, 2, 3].map(() => random() * 2 ** 32));
