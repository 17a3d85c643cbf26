import type { FieldName, Tags } from '../../../text/corpus.ts';
import { hasJoinedSpace } from '../../../text/graphemes.ts';
import { type LineTemplate, type Piece, spellWord } from '../../../text/line-template.ts';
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

/** The same as `AWKWARD`, but a space is in the way only before the first chunk line. An asterisk reads as unknown. */
const AWKWARD_TEXT = /^ |[\0\t\n\r\\#@*]/;

export const jumanTemplate = (_: unknown, fields: readonly FieldName[]): LineTemplate => ({
  start: ['# S-ID:', { sentence: 'id' }, ' kireme:not-gold=', { sentence: 'unknownGaps' }, '\n'],
  word: NUMBERED_WORD,
  end: 'EOS\n',
  space: spellWord(NUMBERED_WORD, {
    start: 0,
    end: 1,
    surface: '\\␣',
    reading: '\\␣',
    lemma: '\\␣',
    pos: '特殊-空白',
  }),
  reserved: /[\0 \n\r]/,
  // The writer tags a full-width space that no model has.
  isAwkward: (text) =>
    AWKWARD_TEXT.test(text) || hasJoinedSpace(text) || (text.includes('\u3000') && !fields.includes('pos')),
});

/** Only words with both larger units have a template: the writer has to mark any chunk line that it makes up. */
export const knpTemplate = (standard: unknown, fields: readonly FieldName[]): LineTemplate | undefined =>
  fields.includes('bunsetsu') && fields.includes('basePhrase')
    ? { ...jumanTemplate(standard, fields), word: [...CHUNK_LINES, ...NUMBERED_WORD] }
    : undefined;
