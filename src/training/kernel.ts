import { type InferenceRoutine, Kernel } from '../model/kernel.ts';
import type { Random } from '../text/random.ts';
import { WASM } from './kernel.generated.ts';

/** What src/training/assembly exports beside the routines of inference. */
type TrainingRoutine =
  | 'activate'
  | 'activateBack'
  | 'adam'
  | 'addHalves'
  | 'addHalvesBack'
  | 'addOuter'
  | 'divergence'
  | 'drawMask'
  | 'dropFeatures'
  | 'gatherGradients'
  | 'lstmBackward'
  | 'multiply'
  | 'multiplyEach'
  | 'packRows'
  | 'quantiseToFit'
  | 'repeatRow'
  | 'seedNoise'
  | 'shrink'
  | 'softmaxLoss'
  | 'sumRows'
  | 'bmesLoss'
  | 'transpose'
  | 'updateRows';

export type TrainingKernel = Kernel<InferenceRoutine | TrainingRoutine>;

export const trainingKernel = (): TrainingKernel => new Kernel(WASM);

/** For the kernel's `seedNoise`. */
export const drawSeeds = (random: Random): number[] => [0, 1, 2, 3].map(() => random() * 2 ** 32);
