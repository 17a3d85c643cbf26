import type { Message } from '../text/message.ts';

export const BACKENDS = ['wasm', 'native', 'webgpu', 'cuda'] as const;
export type Backend = (typeof BACKENDS)[number];

export type TrainingEvent =
  /** In a search, `epochs` is the sum over its `trials`, and `theta` is the first one's. */
  | { type: 'start'; pid: number; backend: Backend; epochs: number; theta: number; trials?: number }
  /** `epoch` is fractional. `devF1`, or in pretraining `perplexity`, comes only with some points. */
  | { type: 'point'; epoch: number; loss: number; devF1?: number; perplexity?: number }
  | { type: 'note'; text: Message };

export type Report = (event: TrainingEvent) => void;

export interface TrainingOptions {
  onEvent?: Report;
  /** Kills the trainer; the promise rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Lowers the trainer's priority, so that an annotator's keys come first. */
  background?: boolean;
}
