import type { Conjugation } from '../../../src/model/types.ts';
import type { FieldName } from '../../../src/text/corpus.ts';
import { CONJUGATING, type Fields } from '../../../src/text/open-fields.ts';
import { UPOS_TAGS } from '../../../src/text/upos.ts';

/** UniDic's 語種. */
const ORIGINS = ['和', '漢', '外', '混', '固', '記号', '他', '不明'];

const classOf = (pos = '') => pos.split('-')[0];

/** A part of speech that no known type goes with is offered those of its class, or else all. */
function typesFor(all: Conjugation[], pos?: string): Conjugation[] {
  const exact = all.filter((other) => other.pos.includes(pos!));
  const near = all.filter((other) => other.pos.some((tag) => classOf(tag) === classOf(pos)));
  return exact.length ? exact : near.length ? near : all;
}

/** The values on offer for a field of a word. There are none for a field that is typed. */
export function valuesFor(
  field: FieldName,
  word: Fields,
  tags: string[] = [],
  conjugations: Conjugation[] = [],
): string[] {
  switch (field) {
    case 'pos':
      return tags;
    case 'conjugationType':
      return typesFor(conjugations, word.pos).map(({ type }) => type);
    case 'conjugationForm':
      return (
        conjugations.find(({ type }) => type === word.conjugationType)?.forms ?? [
          ...new Set(typesFor(conjugations, word.pos).flatMap(({ forms }) => forms)),
        ]
      );
    case 'longUnitPos':
      // A long unit's tag ends with its conjugation type, as in 動詞-一般-五段-カ行.
      return tags.flatMap((tag) => [
        tag,
        ...(CONJUGATING.test(tag) ? typesFor(conjugations, tag) : []).map(({ type }) => `${tag}-${type}`),
      ]);
    case 'origin':
      return ORIGINS;
    case 'upos':
      return UPOS_TAGS;
    default:
      return [];
  }
}
