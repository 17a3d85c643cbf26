import type { Word } from '../../formats/common/format.ts';
import type { CorpusSentence } from '../../formats/types.ts';
import type { FieldName, Standard } from '../../text/corpus.ts';
import { finderOf, isUndecided } from '../../text/open-fields.ts';

/** Gives a function that tells whether people decided that a word has no such field, as a symbol has no reading. */
export function leftEmptyIn(
  standard: Standard,
  { emptied }: CorpusSentence,
): (word: Word, field: FieldName) => boolean {
  if (!emptied?.length) return () => false;
  const emptiedAt = finderOf(emptied);
  return (word, field) =>
    emptiedAt(word)?.[field] === '' && !isUndecided(standard, word.surface, { ...word, [field]: '' }, field);
}
