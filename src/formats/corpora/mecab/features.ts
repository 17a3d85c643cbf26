// What follows a word on its line, in each dictionary's order.
import { quoteFeature } from '../../../text/line-template.ts';
import { splitFeatures, unquoteFeature } from '../../common/features.ts';
import { BASIC_FIELDS, hasAny, valueOf, type Word } from '../../common/format.ts';
import { type Fields, levelsOf, posOf } from '../../common/tokens.ts';

export const FEATURE_FIELDS = [...BASIC_FIELDS, 'lemmaReading', 'pronunciation', 'origin'] as const;

/** Where a dictionary puts each attribute among a word's features. */
export interface Layout extends Partial<Record<(typeof FEATURE_FIELDS)[number], number>> {
  pos: number;
  conjugationForm: number;
  lemma: number;
  /** How many features the part of speech takes. */
  levels: number;
  size: number;
  /** How many features are separated by commas. The others have a column each. */
  listed: number;
}

export const IPADIC = {
  size: 9,
  listed: Infinity,
  pos: 0,
  levels: 4,
  conjugationType: 4,
  conjugationForm: 5,
  lemma: 6,
  reading: 7,
  pronunciation: 8,
} satisfies Layout;
export const JUMAN: Layout = {
  ...IPADIC,
  size: 7,
  levels: 2,
  conjugationType: 2,
  conjugationForm: 3,
  lemma: 4,
  reading: 5,
  pronunciation: undefined,
};
/** The source edition of UniDic 2.1.2, which has the reading of the lemma and not of the word. */
export const UNIDIC: Layout = {
  ...IPADIC,
  size: 17,
  lemmaReading: 6,
  lemma: 7,
  pronunciation: 9,
  origin: 12,
  reading: undefined,
};
/** Its binary edition, and UniDic from 2.2 on. See fugashi's lists of their fields. */
export const UNIDIC_26: Layout = { ...UNIDIC, size: 26, reading: 17 };
const UNIDIC_29: Layout = { ...UNIDIC, size: 29, reading: 20 };
/** The one with the most features first. */
export const UNIDIC_EDITIONS = [UNIDIC_29, UNIDIC_26, UNIDIC];
const CHASEN: Layout = {
  size: 5,
  listed: 0,
  reading: 0,
  lemma: 1,
  pos: 2,
  levels: 1,
  conjugationType: 3,
  conjugationForm: 4,
};
const UNIDIC_COLUMNS: Layout = {
  ...CHASEN,
  size: 6,
  reading: undefined,
  pronunciation: 0,
  lemmaReading: 1,
  lemma: 2,
  pos: 3,
  conjugationType: 4,
  conjugationForm: 5,
};
/** `sudachi -a`: six tags, the normalised form, the dictionary form, the reading, a dictionary's id and synonyms. */
const SUDACHI: Layout = { ...IPADIC, size: 11, listed: 6, lemma: 7, reading: 8, pronunciation: undefined };

/** JUMAN's mark for a word with no semantic information. */
const NIL = 'NIL';

/** The layout of features that were separated by commas. */
function listLayout(features: string[], surface: string): Layout {
  // IPAdic's unknown words have seven features too, but no lemma in the fifth.
  const last = features[IPADIC.lemma];
  if (features.length === JUMAN.size && (features[JUMAN.lemma] !== '*' || last === NIL) && last !== surface)
    return JUMAN;
  return UNIDIC_EDITIONS.find(({ size }) => features.length >= size) ?? IPADIC;
}

/** Janome and GiNZA do not quote the lemma 1,200, nor its reading where that is the same. */
function rejoinCommas(features: string[], surface: string): void {
  const form = surface.normalize('NFKC');
  const parts = form.split(',').length;
  for (const at of [IPADIC.lemma, IPADIC.reading]) {
    const joined = features.slice(at, at + parts).join();
    if (features.length - parts + 1 >= IPADIC.size && joined.toLowerCase() === form.toLowerCase())
      features.splice(at, parts, `"${joined.replaceAll('"', '""')}"`);
  }
}

/** A word's line, taken apart. The features keep their quotes, so that they can be written back as they are. */
export function featuresOf({ surface, line }: FeatureLine): { features: string[]; layout: Layout } {
  const [first, ...columns] = line.slice(surface.length + 1).split('\t');
  if (columns.length >= CHASEN.size - 1 && first.split(',').length < IPADIC.levels)
    return { features: [first, ...columns], layout: columns.length >= CHASEN.size ? UNIDIC_COLUMNS : CHASEN };
  const features = splitFeatures(first);
  if (columns.length && features.length === SUDACHI.listed)
    return { features: [...features, ...columns], layout: SUDACHI };
  if (features.length > IPADIC.size && features.length < UNIDIC.size) rejoinCommas(features, surface);
  return { features, layout: listLayout(features, surface) };
}

/** The attributes among a word's unquoted features, which are in IPAdic's, JUMAN's or UniDic's order unless told. */
export function fieldsOfFeatures(
  values: string[],
  surface: string,
  layout = listLayout(values, surface),
): Fields {
  const fields: Fields = {};
  for (const field of FEATURE_FIELDS) {
    const at = layout[field];
    if (at !== undefined) fields[field] = valueOf(values[at]);
  }
  // UniDic's files add the lemma's subdivision, as in 私-代名詞 and ソング-song.
  if (layout.lemmaReading !== undefined && !surface.includes('-'))
    fields.lemma = fields.lemma?.replace(/(?<=.)-.+$/, '');
  fields.pos = posOf(values.slice(layout.pos, layout.pos + layout.levels));
  return fields;
}

export function fieldsOnLine(word: FeatureLine): Fields {
  const { features, layout } = featuresOf(word);
  return fieldsOfFeatures(features.map(unquoteFeature), word.surface, layout);
}

export interface FeatureLine {
  surface: string;
  line: string;
}

/** @param before The word's features before its attributes were edited. */
export function featureLine(word: Word, layout: Layout, before: string[] = []): string {
  const unknown =
    layout === SUDACHI ? [...Array<string>(layout.listed).fill('*'), word.surface, '*', '*', '-1', '[]'] : [];
  // UniDic's further features, and JUMAN's semantic information, are those of the entry that was chosen.
  const isOtherEntry = (layout === JUMAN || layout.origin) && hasAny(word.corrected, ['lemma', 'pos']);
  const features = isOtherEntry ? [] : [...before];
  const isNew = !features.length;
  while (features.length < layout.size) features.push(unknown[features.length] ?? '*');
  const set = (at: number, value = '*') => (features[at] = at < layout.listed ? quoteFeature(value) : value);
  for (const field of FEATURE_FIELDS) {
    const at = layout[field];
    if (at !== undefined && (isNew || word.edited?.includes(field))) set(at, word[field]);
  }
  // Without a lemma, JUMAN's features would read as IPAdic's.
  if (layout === JUMAN && !word.lemma && (word.pos ?? word.reading)) set(JUMAN.size - 1, NIL);
  const levels = levelsOf(word, layout.levels);
  for (let i = 0; i < layout.levels; i++) set(layout.pos + i, levels[i]);
  const listed = features.splice(0, layout.listed);
  return [word.surface, ...(listed.length ? [listed.join()] : []), ...features].join('\t');
}
