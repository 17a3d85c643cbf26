// Brings an imported word's row in step with its fields, and keeps the rest of it.
import type { FieldName } from '../../../text/corpus.ts';
import { quoteFeature } from '../../../text/line-template.ts';
import { splitFeatures } from '../../common/features.ts';
import { hasAny, type Word } from '../../common/format.ts';
import { INFLECTION, LEMMA, MISC_KEYS, miscValue, UPOS, XPOS } from './parse.ts';
import { cellsOf, setMisc } from './rows.ts';

const UNIDIC_INFO = 'UnidicInfo';
const IN_UNIDIC_INFO = { lemmaReading: 0, lemma: 1, pronunciation: 4 };
/** The places in UnidicInfo of the other forms of the word's lemma, and of the long unit's lemma. */
const OF_LEMMA = [3, 5, 6, 7];
const OF_LONG_UNIT = [8, 9];

function editUnidicInfo(cells: string[], word: Word, fresh: string[], isOtherUnit: boolean): void {
  const before = miscValue(cells, UNIDIC_INFO);
  const places = Object.entries(IN_UNIDIC_INFO) as [FieldName, number][];
  const isEdited = places.some(([field]) => word.edited?.includes(field));
  if (before === undefined)
    return isEdited ? setMisc(cells, UNIDIC_INFO, miscValue(fresh, UNIDIC_INFO)) : undefined;
  const values = splitFeatures(before);
  if (isEdited) for (const [field, at] of places) values[at] = quoteFeature(word[field] ?? '');
  const isOtherLemma = hasAny(word.corrected, ['lemma', 'lemmaReading']);
  for (const at of [...(isOtherLemma ? OF_LEMMA : []), ...(isOtherLemma || isOtherUnit ? OF_LONG_UNIT : [])])
    if (values[at]) values[at] = '';
  if (values.join() !== before) setMisc(cells, UNIDIC_INFO, values.join());
}

export function editRow(cells: string[], word: Word, withInfo: boolean): void {
  const isOtherUnit =
    word.longUnit !== undefined && miscValue(cells, MISC_KEYS.longUnitPos) !== word.longUnitPos;
  const { edited = [] } = word;
  if (!edited.length && !isOtherUnit) return;
  const fresh = cellsOf(word, withInfo || miscValue(cells, UNIDIC_INFO) !== undefined);
  const copy = (key: string) => setMisc(cells, key, miscValue(fresh, key));
  const hasInflection = miscValue(cells, INFLECTION) !== undefined;
  if (edited.includes('lemma')) cells[LEMMA] = fresh[LEMMA];
  if (hasAny(edited, ['upos', 'pos']) && (word.upos || edited.includes('upos'))) cells[UPOS] = fresh[UPOS];
  if (hasAny(edited, ['pos', 'conjugationType']) && !hasInflection) {
    cells[XPOS] = fresh[XPOS];
    copy(MISC_KEYS.conjugationType);
  } else if (edited.includes('pos')) cells[XPOS] = word.pos ?? '_';
  if (hasInflection && hasAny(edited, ['conjugationType', 'conjugationForm'])) {
    const { conjugationType: type, conjugationForm: form } = word;
    setMisc(cells, INFLECTION, (type ?? form) && `${type ?? '*'},${form ?? '*'}`);
  } else if (edited.includes('conjugationForm')) copy(MISC_KEYS.conjugationForm);
  for (const field of ['reading', 'origin', 'basePhrase', 'bunsetsu', 'longUnit'] as const)
    if (edited.includes(field)) copy(MISC_KEYS[field]);
  if (isOtherUnit || edited.includes('longUnitPos')) copy(MISC_KEYS.longUnitPos);
  editUnidicInfo(cells, word, fresh, isOtherUnit);
}
