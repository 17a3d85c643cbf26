// All that the trainer gets and gives back. It never opens the project.
import type { Sections } from '../model/file.ts';
import type { DictionaryEntries, ListedWord, Model } from '../model/types.ts';
import type { Standard, TaggedSentence, WordAttributes } from '../text/corpus.ts';
import type { Segmented } from '../text/gaps.ts';
import type { Failure } from '../text/message.ts';
import type { OptionValues } from './core/descriptor.ts';
import type { Backend, TrainingEvent } from './types.ts';

export interface CommonSettings {
  seed: number;
  backend: Backend | 'auto';
  /** Follows the amount of data unless given. */
  epochs?: number;
  /** Gives the epoch that is best on dev, or in pretraining on held-out text, in place of the last. */
  keepBest?: boolean;
  /** Where to save progress, and to resume from. Once the result is safe, call `removeCheckpoint`. */
  checkpoint?: string;
  /** Between checkpoints; 60 unless given. */
  checkpointSeconds?: number;
}

/** Gaps may be unknown, and so may any field of any word. An empty field says that the word has none. */
export interface GoldSentence extends Segmented {
  attributes?: WordAttributes[];
}

/** What every run that makes a segmenter takes. */
export interface SegmenterSettings extends CommonSettings {
  train: GoldSentence[];
  /** What teachers said of words. Fields are learnt from it, but it is not gold. */
  analysed?: TaggedSentence[];
  /** Complete gold, for the chart, searches and early stopping. May be empty. */
  dev: Segmented[];
  standard: Standard;
  preset: string;
  /** Values for the options in the preset's descriptor. */
  options?: OptionValues;
  theta?: number;
  /** A model file to fine-tune. Without it training starts from scratch. */
  from?: Uint8Array;
  /** Joins the dictionary that `from` carries. */
  dictionary?: DictionaryEntries;
  /** A model file that lends only its dictionary, which joins any that `from` carries. */
  dictionaryOf?: Uint8Array;
}

export const SEARCHES = ['theta', 'widths', 'all'] as const;

export interface TrainRequest extends SegmenterSettings {
  kind: 'train';
  /** Trains a model for each θ, or each value in the grids of the preset's options, and keeps the best on dev. */
  search?: (typeof SEARCHES)[number];
}

/** A few quick passes over the latest corrections, mixed with older gold. */
export interface UpdateRequest extends CommonSettings, Pick<SegmenterSettings, 'train' | 'standard'> {
  kind: 'update';
  from: Uint8Array;
  /** The indexes in `train` of what changed since `from` was trained. */
  changed: number[];
  /** Written into the new file as they are. */
  sections?: Sections;
  /** `from`, where the trainer's process has it loaded already. */
  loaded?: Pick<Model, 'analyse'>;
}

/** A sentence that a teacher cut. It is trained on, and never counts as gold. */
export interface Silver extends Segmented {
  /** For each gap the chance of a cut, in 255ths; `gaps` is then complete. Without it the labels are hard. */
  chances?: Uint8Array;
}

/** Each teacher that labels a text gets one vote on it. `train` may be empty. */
export interface DistilRequest extends SegmenterSettings {
  kind: 'distil';
  /** Model files. They label every text. */
  teachers: Uint8Array[];
  /** The user's own words, for the models to follow. */
  words: ListedWord[];
  texts: string[];
  /** What teachers from elsewhere said of some of the texts. */
  labels: Map<string, Silver[]>;
  /** Takes the best path in place of the distributions. */
  hard?: boolean;
}

export interface SelfTrainRequest extends SegmenterSettings {
  kind: 'self-train';
  texts: string[];
}

/** More raw text than this is sampled, which bounds memory and time. */
export const MOST_CHARACTERS = { distil: 8_000_000, 'self-train': 18_000_000 };

/** A text that `TextWriter` has written as cells. */
export interface PreparedText {
  path: string;
  /** Cells, with the separator after each sentence. */
  size: number;
  sentences: number;
  /** Each cell but the separator, with how often it occurs; commonest first. */
  frequencies: [cell: number, count: number][];
  /** Equal for equal text. */
  fingerprint: string;
}

export interface PretrainRequest extends CommonSettings {
  kind: 'pretrain';
  text: PreparedText;
  layers?: number;
  width?: number;
}

export type TrainerRequest =
  TrainRequest | UpdateRequest | DistilRequest | SelfTrainRequest | PretrainRequest;

/** A model file, and the settings that were used. */
export interface Trained {
  bytes: Uint8Array;
  backend: Backend;
  epochs: number;
  theta: number;
  options?: OptionValues;
}

export interface Pretrained extends Pick<Trained, 'bytes' | 'backend' | 'epochs'> {
  layers: number;
  width: number;
  /** For each character of the held-out text, over both directions. */
  perplexity: number;
  /** The share of the run that a checkpoint had already done. */
  resumedAt: number;
}

export type ResultOf<Request> = Request extends PretrainRequest ? Pretrained : Trained;

/** What the trainer's process sends to its parent. */
export type TrainerMessage<Result> =
  TrainingEvent | { type: 'done'; result: Result } | { type: 'failed'; failure: Failure };
