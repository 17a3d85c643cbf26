import type { TaggedSentence } from '../../../text/corpus.ts';
import { KiremeError } from '../../../text/message.ts';
import { inTrainer } from '../../index.ts';
import type { TrainingOptions } from '../../types.ts';
import type { TaggingRequest } from './types.ts';

export const isTagged = ({ attributes }: TaggedSentence): boolean => attributes.some(({ pos }) => pos);

/** The model file with a tagger in it. */
export const trainTags = (request: TaggingRequest, options: TrainingOptions = {}): Promise<Uint8Array> =>
  inTrainer(request, options);

export const noTagsError = (): KiremeError =>
  new KiremeError({
    en: 'No word in the training data has a part of speech, so there are no tags to learn. Tag some words, import a tagged corpus, or train without tags.',
    ja: '学習データに品詞の付いた語がないため、品詞を学習できません。語に品詞を付けるか、品詞付きのコーパスを取り込むか、品詞なしで学習してください。',
  });
