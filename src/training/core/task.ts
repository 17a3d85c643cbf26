import type { ModelFile, NetworkHeader, Sections } from '../../model/file.ts';
import type { Emitter } from '../../model/types.ts';
import type { Vocabulary } from '../../model/vocabulary.ts';
import type { Random } from '../../text/random.ts';
import type { TrainingKernel } from '../kernel.ts';
import type { SegmenterSettings, Silver, UpdateRequest } from '../request.ts';
import type { OptionValues } from './descriptor.ts';
import type { Example } from './examples.ts';
import type { Learner } from './loop.ts';

/** A request for a segmenter, with what distillation, self-training or a quick update add to it. */
export interface SegmenterInput extends SegmenterSettings, Pick<UpdateRequest, 'loaded'> {
  /** Makes it a quick update: the indexes in `train` of what changed. */
  changed?: number[];
  silver?: Silver[];
  /** Whether the silver's teachers know only the same gold. */
  selfTrained?: boolean;
  /** The characters of real text among the silver, in a distillation. */
  textLength?: number;
  /** Such as mined words, and the hashes of the gold that its teachers saw. */
  sections?: Sections;
}

/** What a network is given to make its learner from. Its `options` and `theta` have been checked. */
export interface Task extends SegmenterInput {
  /** The model to fine-tune. */
  parent?: ModelFile;
  /** Whether the parent learnt from other data than this, as a starter did. */
  inherits: boolean;
  /** One epoch's. In a quick update they are what changed, and `older` has the rest. */
  examples: Example[];
  older: Example[];
  /** The new model's, in `kernel`'s memory. */
  vocabulary: Vocabulary;
  kernel: TrainingKernel;
  random: Random;
}

export interface SegmenterLearner extends Learner {
  network: NetworkHeader;
  /** What its model file holds beside the weights. */
  sections?: Sections;
  /** The values that its options came to. */
  options?: OptionValues;
  /** The network for inference, with these weights and the embeddings as they stand. */
  emitter(weights: Sections): Emitter;
}
