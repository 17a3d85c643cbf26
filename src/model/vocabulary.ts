import { hashText } from '../text/random.ts';
import { keyOf } from './cells.ts';
import { type ModelFile, sectionOf, type Sections } from './file.ts';
import { type AnyKernel, Kernel, type Region } from './kernel.ts';
import { buildLexicon, Lexicon } from './lexicon.ts';
import { foldedHash, includesSorted } from './seen-text.ts';

/** A word's band of MeCab costs is one of its classes, under a name that starts with this. */
export const COST_CLASS = '\tcost ';

/** How many classes the words that were mined from raw text may have. */
export const MINED_CLASSES = 128;
/** The section that only a student has: the hashes of the gold that its teachers saw. */
export const TEACHERS_SAW = 'seen.teachers';
/** The `foldedHash` of the gold texts that folding changes. Files from before it existed lack it. */
export const SEEN_FOLDED = 'seen.folded';
/** The sections that hold the hashes of gold texts, each sorted. */
export const seenSections = (sections: Sections): Float64Array[] =>
  ['seen', 'seen.inherited', ...[TEACHERS_SAW, SEEN_FOLDED].filter((name) => name in sections)].map((name) =>
    sectionOf(sections, name, Float64Array),
  );

export function hasSeen(sections: Sections, text: string): boolean {
  const forms = [hashText(text), foldedHash(text)];
  return seenSections(sections).some((hashes) => forms.some((hash) => includesSorted(hashes, hash)));
}

/** The names in the set of classes that starts at `set`. */
export const classesAt = (sets: Uint16Array, set: number, classNames: string[]): string[] =>
  Array.from(sets.subarray(set + 1, set + 1 + sets[set]), (index) => classNames[index]).filter(
    (name) => !name.startsWith(COST_CLASS),
  );

/** The words that a model of any preset carries beside its network, as a trainer or a network in JavaScript needs them. */
export class Vocabulary {
  /** Its values point into `classSets`. */
  readonly dictionary: Lexicon;
  /** Sets of classes, each a count and then that many indexes into `classNames`. */
  readonly classSets: Region<Uint16Array>;
  /** Its values number the words of the training data. */
  readonly known: Lexicon;
  /** For each known word, how often its string is a word in the training data, and how often it is not. */
  readonly counts: Region<Int32Array>;
  /** The kernel's lists that tables take their words from. `mined` has the strings that behave like words in raw text. */
  readonly wordLists: Record<'dictionary' | 'known' | 'mined', number>;
  readonly classNames: string[];

  constructor(
    { sections, classNames }: Pick<ModelFile, 'sections' | 'classNames'>,
    readonly kernel: AnyKernel = new Kernel(),
  ) {
    this.dictionary = new Lexicon(sectionOf(sections, 'dictionary', Uint16Array), kernel);
    this.classSets = kernel.copy(sectionOf(sections, 'dictionary.classes', Uint16Array));
    this.known = new Lexicon(sectionOf(sections, 'known', Uint16Array), kernel);
    this.counts = kernel.copy(sectionOf(sections, 'known.counts', Int32Array));
    const mined = { mined: buildLexicon(new Map()), 'mined.classes': new Uint16Array(1), ...sections };
    const minedWords = new Lexicon(sectionOf(mined, 'mined', Uint16Array), kernel);
    const listOf = ({ handle }: Lexicon, sets: Region<Uint16Array>, classes: number) =>
      kernel.run.newWordList(handle, sets.at, sets.length, classes);
    this.wordLists = {
      dictionary: listOf(this.dictionary, this.classSets, classNames.length),
      known: kernel.run.newKnownWords(this.known.handle, this.counts.at),
      mined: listOf(minedWords, kernel.copy(sectionOf(mined, 'mined.classes', Uint16Array)), MINED_CLASSES),
    };
    this.classNames = classNames;
  }

  lookUp(word: string): string[] | null {
    const set = this.dictionary.get(keyOf(word));
    return set === undefined ? null : classesAt(this.classSets.view, set, this.classNames);
  }
}
