import type { TrainingEvent } from '../../training/types.ts';

export interface Progress {
  stage: 'reading' | 'writing' | 'training' | 'scoring' | 'ranking';
  /** From 0 to 1 within the stage. */
  fraction: number;
}

/** How long work reports to whoever started it, be that the command line or the job runner. */
export interface Job {
  progress?: (progress: Progress) => void;
  training?: (event: TrainingEvent) => void;
  signal?: AbortSignal;
  /** Somebody may be annotating, and comes first. */
  background?: boolean;
}
