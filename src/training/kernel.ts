import { type InferenceRoutine, Kernel } from '../model/kernel.ts';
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
  | 'largest'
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
