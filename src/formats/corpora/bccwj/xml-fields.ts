// A word's fields in the attributes of M-XML's SUW and LUW elements.
import type { FieldName, WordAttributes } from '../../../text/corpus.ts';
import { attributesFrom, flagOf, withSpans } from '../../common/tokens.ts';
import { joinTag } from '../../common/unidic.ts';
import type { ShortUnit } from './xml-read.ts';

export const SUW_ATTRIBUTES = Object.entries({
  lemma: 'lemma',
  lemmaReading: 'lForm',
  origin: 'wType',
  pos: 'pos',
  conjugationType: 'cType',
  conjugationForm: 'cForm',
  pronunciation: 'pron',
  reading: 'kana',
}) as [FieldName, string][];

export function attributesOfUnits(units: ShortUnit[]): WordAttributes[] {
  const words = attributesFrom(withSpans(units), ({ attributes }) =>
    Object.fromEntries(SUW_ATTRIBUTES.map(([field, name]) => [field, attributes[name] || undefined])),
  );
  // Release 0.1.0 put a bare LUW round each word, which says nothing.
  if (!units.some(({ longUnit = {} }) => Object.keys(longUnit).length)) return words;
  const hasBunsetsu = units.some(({ longUnit }) => longUnit?.B);
  for (const [i, { longUnit }] of units.entries()) {
    if (!longUnit) continue;
    const starts = longUnit !== units[i - 1]?.longUnit;
    words[i].longUnit = flagOf(starts);
    if (hasBunsetsu) words[i].bunsetsu = flagOf(!i || (starts && /^[BS]$/.test(longUnit.B ?? '')));
    if (starts && longUnit.l_pos)
      words[i].longUnitPos = joinTag({ pos: longUnit.l_pos, conjugationType: longUnit.l_cType });
  }
  return words;
}
