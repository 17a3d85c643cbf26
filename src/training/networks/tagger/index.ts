import type { TaggedSentence } from '../../../text/corpus.ts';
import { KiremeError } from '../../../text/message.ts';

export const isTagged = ({ attributes }: TaggedSentence): boolean => attributes.some(({ pos }) => pos);

export const noTagsError = (): KiremeError =>
  new KiremeError({
    en: 'No word in the training data has a part of speech, so there are no tags to learn. Tag some words, import a tagged corpus, or train without tags.',
    ja: '学習データに品詞の付いた語がないため、品詞を学習できません。語に品詞を付けるか、品詞付きのコーパスを取り込むか、品詞なしで学習してください。',
  });
