// The files of Kireme 0.1.0 record no recipe. Their hashes of gold still show whether a starter's data is in them.
import type { Sections } from './file.ts';
import type { DataSource, Recipe } from './recipe-types.ts';
import { includesSorted } from './seen-text.ts';

const BY_SA_4 = { terms: 'CC BY-SA 4.0', url: 'https://creativecommons.org/licenses/by-sa/4.0/' };

interface Starter {
  name: string;
  /** How many hashes of gold it holds. */
  sentences: number;
  /** The words of its tagger, which tell it from another model of the same gold. */
  taggedWords: number;
  /** The length of its dictionary's section. */
  dictionary: number;
  /** An even sample of its hashes. */
  hashes: number[];
  sources: DataSource[];
}

const STARTERS: Starter[] = [
  {
    name: 'JUMAN starter 0.1.0',
    sentences: 30_004,
    taggedWords: 23_393,
    dictionary: 1_540_820,
    hashes: [
      381343844232980, 1127977271727343, 1889233710084988, 2627084412709808, 3373360462126041,
      4132531359157453, 4879776042453619, 5618231201135296, 6369451485716286, 7119374569086948,
      7862763675564018, 8625249832663601,
    ],
    sources: [
      { name: 'KWDLC', role: 'gold', by: 'Kyoto University', terms: 'For research, with no formal licence' },
      { name: 'WAC', role: 'gold', by: "Kyoto University and Wikipedia's authors", ...BY_SA_4 },
      { name: 'KNBC', role: 'gold', by: 'Kyoto University and NTT', terms: 'BSD 3-clause' },
      {
        name: 'JUMAN dictionary',
        role: 'dictionary',
        by: 'University of Tokyo and Taku Kudo',
        terms: 'BSD 3-clause',
      },
    ],
  },
  {
    name: 'UniDic starter 0.1.0',
    sentences: 7050,
    taggedWords: 21_413,
    dictionary: 1_546_505,
    hashes: [
      356502312231263, 1054833785623195, 1784883838579823, 2525167526177845, 3269217659127325,
      4059992154119577, 4826286654064602, 5556292009349237, 6292541963133906, 7066827096627161,
      7819099160222644, 8596101030806393,
    ],
    sources: [
      { name: 'UD Japanese GSD', role: 'gold', by: 'The Universal Dependencies contributors', ...BY_SA_4 },
      { name: 'wiki-kyoto', role: 'analyser', by: "Wikipedia's authors and NICT", terms: 'CC BY-SA 3.0' },
      { name: 'UniDic 3.1.1', role: 'dictionary', by: 'The UniDic Consortium', terms: 'BSD 3-clause' },
    ],
  },
];

const UNKNOWN: Recipe = {
  name: 'A model of Kireme 0.1.0',
  start: 'unknown',
  ancestors: [],
  sources: [],
  complete: false,
};

/** A file shows whether its dictionary is a starter's. The name of any other was not recorded. */
function dictionariesIn(sections: Sections): DataSource[] {
  if ((sections['dictionary.classes']?.length ?? 0) <= 1) return [];
  const starter = STARTERS.find(({ dictionary }) => sections.dictionary?.length === dictionary);
  const unnamed: DataSource = { name: 'A dictionary added in Kireme 0.1.0', role: 'dictionary', terms: null };
  return starter?.sources.filter(({ role }) => role === 'dictionary') ?? [unnamed];
}

/** What can be known of a file with no recipe. */
export function recipeOfFirstRelease(sections: Sections): Recipe {
  const startersIn = (section: string) => {
    const seen = sections[section];
    if (!(seen instanceof Float64Array)) return [];
    return STARTERS.filter(({ hashes }) => hashes.every((hash) => includesSorted(seen, hash)));
  };
  const [ancestors, own, teachers] = ['seen.inherited', 'seen', 'seen.teachers'].map(startersIn);
  const itself = own.find(
    ({ sentences, taggedWords }) =>
      sections.seen.length === sentences && sections['tags.words.keys']?.length === taggedWords,
  );
  if (itself)
    return { name: itself.name, start: 'scratch', ancestors: [], sources: itself.sources, complete: true };
  return {
    ...UNKNOWN,
    start: ancestors.length ? 'starter' : 'unknown',
    ancestors: ancestors.map(({ name }) => name),
    sources: [
      ...ancestors.flatMap(({ sources }) => sources),
      ...dictionariesIn(sections),
      // It was trained on the starter's corpora, perhaps with no starter.
      ...own.flatMap(({ sources }) => sources.filter(({ role }) => role === 'gold')),
      ...teachers.flatMap(({ name, sources }) => sources.map((source) => ({ ...source, through: name }))),
    ],
  };
}

/** The tagger of 0.1.0 lies in the sections whose names start with this. It still tags, but is trained no further. */
const TAGGER = 'tags.';

export const hasTagger = (sections: Sections): boolean => `${TAGGER}header` in sections;

export const taggerSections = (sections: Sections): Sections =>
  Object.fromEntries(Object.entries(sections).filter(([name]) => name.startsWith(TAGGER)));
