import { keyOf } from '../model/cells.ts';
import { type ModelFile, sectionOf } from '../model/file.ts';
import { buildLexicon, entriesOf, LONGEST_WORD } from '../model/lexicon.ts';
import type { DictionaryEntries } from '../model/types.ts';
import { COST_CLASS, Vocabulary } from '../model/vocabulary.ts';

export interface PackedDictionary {
  sections: { dictionary: Uint16Array; 'dictionary.classes': Uint16Array };
  classNames: string[];
  words: number;
}

/** Classes are numbered in 16 bits. Words of any further class are kept without it. */
const MOST_CLASSES = 0xffff;

/** Eleven bands, since costs mostly lie between 0 and 15,000. */
const COST_BANDS = Array.from({ length: 11 }, (_, band) => COST_CLASS + band);
/** A word with no cost was listed by a person, and is trusted like a common one. */
const bandOf = (cost: number): number =>
  Number.isNaN(cost) ? 3 : Math.max(0, Math.min(10, Math.round(cost / 1500)));

const EMPTY: PackedDictionary = {
  sections: { dictionary: buildLexicon(new Map()), 'dictionary.classes': new Uint16Array(1) },
  classNames: [],
  words: 0,
};

const NO_ENTRIES: DictionaryEntries = { surfaces: [], classes: new Int32Array(), classNames: [] };

const dictionaryOf = ({ sections, classNames, info }: ModelFile): PackedDictionary => ({
  sections: {
    dictionary: sectionOf(sections, 'dictionary', Uint16Array),
    'dictionary.classes': sectionOf(sections, 'dictionary.classes', Uint16Array),
  },
  classNames,
  words: info.dictionaryWords,
});

function carriesAll(parent: ModelFile, { surfaces, classes, classNames }: DictionaryEntries): boolean {
  const vocabulary = new Vocabulary(parent);
  return surfaces.every((surface, i) => {
    const listed = vocabulary.lookUp(surface);
    return listed ? classes[i] < 0 || listed.includes(classNames[classes[i]]) : surface.length > LONGEST_WORD;
  });
}

/** A set is a sorted string with a code unit for each class. Of its cost bands, which come first, the lowest stays. */
function withClass(set: string, number: number): string {
  const unit = String.fromCharCode(number);
  if (Number.isNaN(number) || set.includes(unit)) return set;
  let at = 0;
  while (set.charCodeAt(at) < number) at++;
  const grown = set.slice(0, at) + unit + set.slice(at);
  return grown.charCodeAt(1) < COST_BANDS.length ? grown[0] + grown.slice(2) : grown;
}

/** Whether a dictionary was made by adding to the other, so that the classes of both have the same numbers. */
const grewFrom = (grown: PackedDictionary, old: PackedDictionary): boolean =>
  grown.words >= old.words && old.classNames.every((name, i) => grown.classNames[i] === name);

function* setsOf({ sections }: PackedDictionary): Generator<[key: string, classes: Uint16Array]> {
  const sets = sections['dictionary.classes'];
  for (const [key, at] of entriesOf(sections.dictionary))
    yield [key, sets.subarray(at + 1, at + 1 + sets[at])];
}

/** The parent's dictionary with the lender's and these entries added. Its classes keep their numbers, and so their weights. */
export function packDictionary(
  parent: ModelFile | undefined,
  entries: DictionaryEntries = NO_ENTRIES,
  lender?: ModelFile,
): PackedDictionary {
  const [old, lent] = [parent, lender].map((file) => (file ? dictionaryOf(file) : EMPTY));
  if (lender && grewFrom(lent, old)) return packDictionary(lender, entries);
  if (!lent.words && (!entries.surfaces.length || (parent && carriesAll(parent, entries)))) return old;

  const classNames = [
    ...new Set([...COST_BANDS, ...old.classNames, ...lent.classNames, ...entries.classNames]),
  ].slice(0, MOST_CLASSES);
  const numbers = new Map(classNames.map((name, i) => [name, i]));
  const renumbered = entries.classNames.map((name) => numbers.get(name));
  const words = new Map<string, string>();
  for (const [key, classes] of setsOf(old)) words.set(key, String.fromCharCode(...classes));
  const withLent = (set: string, number: number) =>
    withClass(set, numbers.get(lent.classNames[number]) ?? NaN);
  for (const [key, classes] of setsOf(lent)) words.set(key, classes.reduce(withLent, words.get(key) ?? ''));
  entries.surfaces.forEach((surface, i) => {
    const key = keyOf(surface);
    if (!key || key.length > LONGEST_WORD) return;
    const set = withClass(words.get(key) ?? '', renumbered[entries.classes[i]] ?? NaN);
    words.set(key, withClass(set, bandOf(entries.costs?.[i] ?? NaN)));
  });

  const sets: number[] = [];
  const places = new Map<string, number>();
  const values = new Map<string, number>();
  for (const [key, set] of words) {
    if (!places.has(set)) {
      places.set(set, sets.length);
      sets.push(set.length, ...set.split('').map((unit) => unit.charCodeAt(0)));
    }
    values.set(key, places.get(set)!);
  }
  return {
    sections: { dictionary: buildLexicon(values), 'dictionary.classes': Uint16Array.from(sets) },
    classNames,
    words: words.size,
  };
}
