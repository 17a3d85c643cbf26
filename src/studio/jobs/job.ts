import { availableParallelism } from 'node:os';
import type { TrainingEvent, TrainingOptions } from '../../training/types.ts';

export interface Progress {
  stage: 'reading' | 'writing' | 'training' | 'scoring' | 'ranking';
  /** From 0 to 1 within the stage. */
  fraction: number;
}

/** How long work reports to whoever started it, be that the command line or the job runner. */
export interface Job {
  progress?: (progress: Progress) => void;
  training?: (event: TrainingEvent) => void;
  /** What others are waiting for has been committed, though the work may go on. */
  committed?: () => void;
  signal?: AbortSignal;
  /** Somebody may be annotating, and comes first. */
  background?: boolean;
}

/** Passes a trainer's events on, with the share of its epochs that is done. */
export function trainingOptions({ progress, training, signal, background }: Job): TrainingOptions {
  let epochs = 1;
  const onEvent = (event: TrainingEvent) => {
    if (event.type === 'start') epochs = event.epochs;
    if (event.type === 'point') progress?.({ stage: 'training', fraction: event.epoch / epochs });
    training?.(event);
  };
  return { onEvent, signal, background };
}

/** Work in the background leaves a core to whoever is annotating. */
export const coresFor = ({ background }: Job): number =>
  Math.max(1, availableParallelism() - (background ? 1 : 0));
