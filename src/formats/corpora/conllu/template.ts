// A new word's row, with the labels that UD Japanese has in MISC.
import type { FieldName, Tags } from '../../../text/corpus.ts';
import { hasJoinedSpace } from '../../../text/graphemes.ts';
import type { LineTemplate, Piece } from '../../../text/line-template.ts';
import { joinsTag, joinTag } from '../../common/unidic.ts';
import { MISC_KEYS, SPACING } from './parse.ts';

const item = (field: keyof typeof MISC_KEYS): Piece => ({
  value: field,
  before: `${MISC_KEYS[field]}=`,
  after: '|',
});

const label = (flag: 'bunsetsu' | 'basePhrase' | 'longUnit'): Piece => ({
  flag,
  B: `${MISC_KEYS[flag]}=B|`,
  I: `${MISC_KEYS[flag]}=I|`,
});

const isName = ({ pos = '' }: Tags) => pos.startsWith('名詞-固有名詞');
const typeItem = (tags: Tags) =>
  tags.conjugationType && !joinsTag(tags) ? `${MISC_KEYS.conjugationType}=${tags.conjugationType}|` : '';

/** Of its ten values, Kireme knows 語彙素読み, 語彙素, 書字形出現形 and 発音形出現形. */
// prettier-ignore
const UNIDIC_INFO: Piece[] = [
  'UnidicInfo=', { value: 'lemmaReading', csv: true }, ',', { value: 'lemma', csv: true }, ',',
  { value: 'surface', csv: true }, ',,', { value: 'pronunciation', csv: true }, ',,,,,|',
];

/** From the tab after the word's number on. With UnidicInfo, LEMMA repeats a name or Latin letters, as GSD's does. */
// prettier-ignore
export const rowPieces = (withUnidicInfo: boolean): Piece[] => [
  '\t', { value: 'surface' },
  '\t', { value: 'lemma', none: '_', ...(withUnidicInfo && { surfaceIf: isName }) },
  '\t', { value: 'upos', none: '_' },
  '\t', { tags: (tags) => joinTag(tags) || '_' },
  '\t_\t_\t_\t_\t',
  label('basePhrase'), label('bunsetsu'), label('longUnit'), item('longUnitPos'),
  item('reading'), { tags: typeItem }, item('conjugationForm'), item('origin'),
  ...(withUnidicInfo ? UNIDIC_INFO : []),
  { unlessLast: 'SpaceAfter=No|' }, { separator: '|', none: '_' }, '\n',
];

export const hasUnidicInfo = (fields: readonly FieldName[]): boolean =>
  fields.includes('lemmaReading') || fields.includes('pronunciation');

/** Any spacing but one space between two words needs an item in MISC. */
const AWKWARD = new RegExp(`^ | $|  |[\\0-\\x1f|]|(?! )[${SPACING}]`);

export const conlluTemplate = (_: unknown, fields: readonly FieldName[]): LineTemplate => ({
  // prettier-ignore
  start: [
    '# sent_id = ', { sentence: 'id' }, '\n# text = ', { sentence: 'text' },
    '\n# kireme:not-gold=', { sentence: 'unknownGaps' }, '\n',
  ],
  word: [{ value: 'number' }, ...rowPieces(hasUnidicInfo(fields))],
  end: '\n',
  space: '',
  reserved: new RegExp(`[\\0${SPACING}|]`),
  isAwkward: (text) => AWKWARD.test(text) || hasJoinedSpace(text) || text !== text.normalize(),
});
