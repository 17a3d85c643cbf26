// A word's fields in the attributes of M-XML's SUW and LUW elements.
import type { FieldName, WordAttributes } from '../../../text/corpus.ts';
import { escapeXml } from '../../bytes/xml.ts';
import { hasAny, type Word } from '../../common/format.ts';
import { attributesFrom, flagOf, withSpans } from '../../common/tokens.ts';
import { joinTag } from '../../common/unidic.ts';
import { unitsOf } from '../../common/units.ts';
import { STEP } from './columns.ts';
import { longUnitOf } from './long-units.ts';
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
  // Where long units are unknown, each word has a LUW that says nothing of them.
  const hasLongUnits = units.some(({ longUnit = {} }) => Object.keys(longUnit).some((name) => name !== 'B'));
  const hasBunsetsu = units.some(({ longUnit }) => longUnit?.B);
  for (const [i, { longUnit }] of units.entries()) {
    if (!longUnit) continue;
    const starts = longUnit !== units[i - 1]?.longUnit;
    if (hasLongUnits) words[i].longUnit = flagOf(starts);
    if (hasBunsetsu) words[i].bunsetsu = flagOf(!i || (starts && /^[BS]$/.test(longUnit.B ?? '')));
    if (starts && longUnit.l_pos)
      words[i].longUnitPos = joinTag({ pos: longUnit.l_pos, conjugationType: longUnit.l_cType });
  }
  return words;
}

type Attributes = Record<string, string | undefined>;

const openTag = (name: string, attributes: Attributes) =>
  `<${name}${Object.entries(attributes)
    .map(([key, value]) => (value === undefined ? '' : ` ${key}="${escapeXml(value)}"`))
    .join('')}>`;

const attributesFor = (word: Word, wanted: (field: FieldName) => unknown, prefix = ''): Attributes =>
  Object.fromEntries(
    SUW_ATTRIBUTES.filter(([field]) => wanted(field)).map(([field, name]) => [prefix + name, word[field]]),
  );

/** What else a SUW says of the dictionary's entry. */
const OF_ENTRY = {
  lemmaID: undefined,
  subLemma: undefined,
  formBase: undefined,
  orthBase: undefined,
  usage: undefined,
};

export const editedTag = (before: Attributes, word: Word): string =>
  openTag('SUW', {
    ...before,
    ...(hasAny(word.corrected, ['lemma', 'lemmaReading', 'pos']) && OF_ENTRY),
    ...attributesFor(word, (field) => word.edited?.includes(field)),
  });

/** @param origin The offset of the sentence's first character. */
export function shortUnit(word: Word, origin: number): string {
  let tag = `<SUW start="${origin + STEP * word.start}" end="${origin + STEP * word.end}"`;
  for (const [field, name] of SUW_ATTRIBUTES) if (word[field]) tag += ` ${name}="${escapeXml(word[field])}"`;
  return `${tag}>${escapeXml(word.surface)}</SUW>`;
}

/**
 * Wraps each word's SUW element in its LUW.
 * @param imported The attributes that a unit came with, if they still hold.
 */
export function inLongUnits(
  words: Word[],
  elements: string[],
  imported?: (unit: Word[]) => Attributes | undefined,
): string {
  const known = unitsOf(words, 'longUnit');
  let next = 0;
  const wrap = (unit: Word[]) => {
    const B = unit[0].bunsetsu === 'B' ? 'B' : undefined;
    const before = imported?.(unit);
    // `v` puts the unit in the variable-length sample, as the tables' flags do.
    const own =
      known &&
      (before ?? { B, SL: 'v', ...attributesFor(longUnitOf(unit), (field) => field !== 'reading', 'l_') });
    const tag = own || B ? openTag('LUW', { ...own, B: B && (before?.B ?? B) }) : '<LUW>';
    return `${tag}${elements.slice(next, (next += unit.length)).join('')}</LUW>`;
  };
  return (known ?? words.map((word) => [word])).map(wrap).join('');
}
