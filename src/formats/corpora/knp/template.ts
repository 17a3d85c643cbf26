import type { FieldName, Tags } from '../../../text/corpus.ts';
import type { LineTemplate, Piece } from '../../../text/line-template.ts';
import { levelsOf } from '../../common/tokens.ts';
import { conjugationNumber, formNumber } from './conjugations.ts';
import { posNumber, subPosNumber } from './tags.ts';

/** What may make a word's line read as something else. */
export const AWKWARD = /[\0\t\n\r \\#@\u3000]/;

/** The four tags, each followed by its number. `numberOfForm` overrules the table. */
export function numberedTags(tags: Tags, numberOfForm?: string): string {
  const [pos = '*', subPos = '*'] = levelsOf(tags, 2);
  const [type, form] = [tags.conjugationType || '*', tags.conjugationForm || '*'];
  const conjugation = `${type} ${conjugationNumber(type)} ${form} ${numberOfForm ?? formNumber(type, form)}`;
  return `${pos} ${posNumber(pos)} ${subPos} ${subPosNumber(pos, subPos)} ${conjugation}`;
}

// prettier-ignore
export const NUMBERED_WORD: Piece[] = [
  { value: 'surface' }, ' ', { value: 'reading', none: '*' }, ' ', { value: 'lemma', none: '*' }, ' ',
  { tags: (tags) => numberedTags(tags) }, ' NIL\n',
];

/** A chunk line with no head claims no dependency, and rhoknp and pyknp read it so. */
const CHUNK_LINES: Piece[] = [
  { flag: 'bunsetsu', B: '*\n', I: '' },
  { flag: 'basePhrase', B: '+\n', I: '' },
];

export const jumanTemplate = (): LineTemplate => ({ word: NUMBERED_WORD, end: 'EOS\n', awkward: AWKWARD });

/** Only words with both larger units have a template: the writer has to mark any chunk line that it makes up. */
export const knpTemplate = (_: unknown, fields: readonly FieldName[]): LineTemplate | undefined =>
  fields.includes('bunsetsu') && fields.includes('basePhrase')
    ? { ...jumanTemplate(), word: [...CHUNK_LINES, ...NUMBERED_WORD] }
    : undefined;
