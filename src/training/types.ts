import type { DictionaryEntries, Preset } from '../model/types.ts';
import type { Standard } from '../text/corpus.ts';
import type { Segmented } from '../text/gaps.ts';
import type { Failure, Message } from '../text/message.ts';
import type { Lesson, Teaching } from './semi-supervised/types.ts';
import type { LstmOptions, PretrainingRequest } from './networks/lstm/types.ts';
import type { TaggingRequest } from './networks/tagger/types.ts';

export type { DictionaryEntries };

export const BACKENDS = ['wasm', 'native', 'webgpu', 'cuda'] as const;
export type Backend = (typeof BACKENDS)[number];

/** The paper's three networks: characters alone, with their types, and with UNK scaling too. */
export const VARIANTS = ['char', 'type', 'scaling'] as const;
export type Variant = (typeof VARIANTS)[number];

export const SEARCHES = ['theta', 'widths', 'all'] as const;

/** The widest embeddings that `paper` takes. */
export const WIDEST = { character: 400, type: 100 };

/** The options of the `paper` preset, and the search that any preset can run. */
export interface PaperOptions {
  /** `scaling` unless given. */
  variant?: Variant;
  /** 100 and 10 unless given. */
  characterWidth?: number;
  typeWidth?: number;
  /** Trains a model for each value in the paper's grids, and keeps the best on dev. Only `paper` has widths. */
  search?: (typeof SEARCHES)[number];
}

/** Everything that a trainer gets. It never opens the project. Unset options follow the corpus size. */
export interface TrainingRequest extends PaperOptions, LstmOptions {
  /** Gaps may be unknown: partial annotation is ordinary data. */
  train: Segmented[];
  /** Complete gold, for the chart and for searches. May be empty. */
  dev: Segmented[];
  standard: Standard;
  preset: Preset;
  /** A model file to fine-tune. Without it training starts from scratch. */
  from?: Uint8Array;
  /** Makes this a quick update of `from`: the indexes in `train` of what changed since it was trained. */
  fresh?: number[];
  /** Joins the dictionary that `from` carries. A quick update ignores it. */
  dictionary?: DictionaryEntries;
  /** Makes this a distillation. `train` may then be empty. */
  teaching?: Teaching;
  /** Text to improve the model with. */
  raw?: string[];
  /** What teachers and raw text add to the gold. The trainer works it out. */
  lesson?: Lesson;
  /** A file from pretraining, for the `lstm` preset. */
  languageModel?: Uint8Array;
  /** A model file that lends only its dictionary, to training from scratch. */
  dictionaryOf?: Uint8Array;
  theta?: number;
  epochs?: number;
  seed: number;
  backend: Backend | 'auto';
}

export type TrainingEvent =
  /** In a search, `epochs` is the sum over its `trials`, and `theta` is the first one's. */
  | { type: 'start'; pid: number; backend: Backend; epochs: number; theta: number; trials?: number }
  /** `epoch` is fractional. `devF1`, or in pretraining `perplexity`, comes only with some points. */
  | { type: 'point'; epoch: number; loss: number; devF1?: number; perplexity?: number }
  | { type: 'note'; text: Message };

export interface TrainingOptions {
  onEvent?: (event: TrainingEvent) => void;
  /** Kills the trainer; the promise rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Lowers the trainer's priority, so that an annotator's keys come first. */
  background?: boolean;
}

export interface TrainedModel extends Omit<PaperOptions, 'search'> {
  /** The model file. */
  bytes: Uint8Array;
  backend: Backend;
  theta: number;
  epochs: number;
}

/** What the trainer's process takes. */
export type TrainerRequest = TrainingRequest | PretrainingRequest | TaggingRequest;

/** What the trainer's process sends to its parent. */
export type TrainerMessage<Result> =
  TrainingEvent | { type: 'done'; model: Result } | { type: 'failed'; failure: Failure };
