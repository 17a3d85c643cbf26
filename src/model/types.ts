import type { Calibration } from '../text/calibration.ts';
import type { FieldName, Standard, WordAttributes } from '../text/corpus.ts';
import type { Gaps, Span } from '../text/gaps.ts';
import type { Recipe } from './recipe-types.ts';

export interface ModelInfo {
  /** Such as `fast`. */
  preset: string;
  standard: Standard;
  /** Sentences trained on, by this model and its ancestors. */
  sentences: number;
  /** Words in the dictionary that the model carries. */
  dictionaryWords: number;
  /** Fitted on dev when the model was trained. Files of 0.1.0 have none. */
  calibration?: Calibration;
}

export interface Analysis {
  /** The best path: complete, and equal to the given decisions wherever there are any. */
  gaps: Gaps;
  /**
   * For each gap, the best path's log score minus that of the best path that decides the gap the other way.
   * Infinity where there is no other way: at a decision, inside a grapheme and beside a space.
   */
  margins: Float32Array;
  /** The smallest gap margin, which is best minus second best. Infinity when nothing is open. */
  margin: number;
}

export interface CalibratedAnalysis extends Analysis {
  /** For each margin, the probability that the gap is decided wrongly. */
  errorProbabilities: Float32Array;
}

export interface Alternative {
  gaps: Gaps;
  /** How far its log score is below the best path's. */
  cost: number;
}

export interface Word extends Span {
  text: string;
  /** The smallest margin among the gaps in and around the word. */
  margin: number;
  /** The probability that the gap with that margin is decided wrongly. */
  errorProbability: number;
}

/** A word's row. A field that the model does not know, or that the word does not have, is absent. */
export type WordFields = Omit<WordAttributes, keyof Span>;

export interface TaggedWord extends WordAttributes {
  text: string;
}

export interface Candidate extends WordFields {
  /** How far its log probability is below the best row's. */
  cost: number;
}

export interface AnalysedWord extends TaggedWord {
  /** Whole rows, best first, at most 9. */
  candidates: Candidate[];
  /**
   * For each of the model's fields, the log odds of its value against any other, so that 1 / (1 + e^margin) is about
   * the chance of an error. It is 0 where the model has no value to give, and Infinity where there is no rival.
   */
  margins: Partial<Record<FieldName, number>>;
}

/** A user's own word. A verb or an adjective acts in all its forms. */
export interface ListedWord extends Pick<WordAttributes, 'pos' | 'reading' | 'lemma' | 'conjugationType'> {
  word: string;
}

/** A conjugation type, with the parts of speech that take it and its forms. */
export interface Conjugation {
  type: string;
  pos: string[];
  forms: string[];
}

export interface Model {
  readonly info: ModelInfo;
  /** What it started from, and the data that it descends from, with their terms. */
  readonly recipe: Recipe;
  /** Words that join to `text`, with offsets in code points. */
  segment(text: string): Word[];
  /** Whether `tag` works. */
  readonly hasTags: boolean;
  /** The fields that `tag` gives. */
  readonly fields: readonly FieldName[];
  /** Words with every field that the model knows. `decided` gaps are kept, and the model cuts the rest. */
  tag(text: string, decided?: Gaps): TaggedWord[];
  /** The `most` best rows that each word of complete `gaps` may have, or all. The fields in `known` are hard constraints. */
  analyseWords(text: string, gaps: Gaps, known?: readonly WordAttributes[], most?: number): AnalysedWord[];
  /** Every conjugation type that the model knows. */
  conjugations(): Conjugation[];
  /** The best path of each text. For many texts it is quicker than `analyse`. */
  cutAll(texts: readonly string[]): Gaps[];
  /** Decodes `text`, with `decided` gaps as hard constraints. */
  analyse(text: string, decided?: Gaps): CalibratedAnalysis;
  /** The `count` best segmentations, best first. */
  alternatives(text: string, count: number, decided?: Gaps): Alternative[];
  /** Replaces the user's own words. They affect the next call, with no retraining. */
  setWords(words: readonly (string | ListedWord)[]): void;
  /** Adds to the user's own words, in a time that does not depend on how many there are. */
  addWords(words: readonly (string | ListedWord)[]): void;
  removeWords(words: readonly string[]): void;
  /** The classes under which the model's dictionary lists a word; null if it is not listed. */
  lookUp(word: string): string[] | null;
  /** Whether the word occurred in the training data. */
  knowsWord(word: string): boolean;
  /** Whether this model or an ancestor was trained on gold for this text, whatever its widths and blanks. */
  hasSeen(text: string): boolean;
  /** Whether the sentence was in raw text that this model, an ancestor or a teacher learnt from. */
  hasSeenRaw(sentence: string): boolean;
}

/** A network as the decoder sees it. */
export interface Emitter {
  /** How many separators it needs before and after each sentence; at least 1. */
  readonly separators: number;
  /** The score of going from label `i` to label `j`, at `4 * i + j`. Without it all legal moves score alike. */
  readonly transitions?: Float32Array;
  /** Writes four scores for each cell (see cells.ts): log probabilities, up to a constant for each cell. */
  score(cells: Uint32Array, scores: Float32Array): void;
}

/** Surfaces, each with an index into `classNames`, or -1 for none. A surface recurs for each of its classes. */
export interface DictionaryEntries {
  surfaces: string[];
  classes: Int32Array;
  classNames: string[];
  /** MeCab's cost of each entry, lower for likelier words; NaN for none. */
  costs?: Float32Array;
  /** The entries with their fields, as rows/dictionary.ts packs them. */
  table?: Uint8Array | null;
}
