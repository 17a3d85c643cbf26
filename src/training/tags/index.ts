import type { TaggedSentence } from '../../text/corpus.ts';
import { inTrainer } from '../train.ts';
import type { TrainingOptions } from '../types.ts';
import type { TaggingRequest } from './types.ts';

export const isTagged = ({ attributes }: TaggedSentence): boolean => attributes.some(({ pos }) => pos);

/** The model file with a tagger in it. */
export const trainTags = (request: TaggingRequest, options: TrainingOptions = {}): Promise<Uint8Array> =>
  inTrainer(request, options);
