import { Kernel } from '../model/kernel.ts';
import type { Random } from '../text/random.ts';
import { type RoutineName, WASM } from './kernel.generated.ts';

export type TrainingKernel = Kernel<RoutineName>;

export const trainingKernel = (): TrainingKernel => new Kernel(WASM);

/** For the kernel's `seedNoise`. */
export const drawSeeds = (random: Random): number[] => [0, 1, 2, 3].map(() => random() * 2 ** 32);
