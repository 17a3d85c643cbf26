import { errorProbability } from '../text/calibration.ts';
import { checkedBytes, withCheckedArguments } from './arguments.ts';
import { Engine } from './engine.ts';
import { recipeOf } from './recipe.ts';
import { conjugationsOf } from './rows/sections.ts';
import { seenTextTest } from './seen-text.ts';
import type { Model } from './types.ts';
import { hasSeen } from './vocabulary.ts';
import { WordAnalyser } from './word-analysis.ts';

export { KiremeError } from '../text/message.ts';
export type { Gaps } from '../text/gaps.ts';
export type { FieldName, WordAttributes } from '../text/corpus.ts';
export type { DataSource, Recipe } from './recipe-types.ts';
export type {
  Alternative,
  AnalysedWord,
  Analysis,
  CalibratedAnalysis,
  Candidate,
  ListedWord,
  Model,
  ModelInfo,
  TaggedWord,
  Word,
} from './types.ts';

/** Reads a model file. A damaged, truncated or newer one is refused with a `KiremeError`. */
export async function loadModel(bytes: Uint8Array | ArrayBuffer): Promise<Model> {
  const engine = new Engine(checkedBytes(bytes));
  const { info, fields } = engine;
  let analyser: WordAnalyser | undefined;
  return withCheckedArguments({
    info,
    recipe: recipeOf(engine.file.sections),
    hasTags: fields.length > 0,
    fields,
    segment: (text) => engine.segment(text),
    tag: (text, decided) => engine.tag(text, decided),
    analyseWords: (...given) => (analyser ??= new WordAnalyser(engine)).analyse(...given),
    conjugations: () => conjugationsOf(engine.file.sections),
    cutAll: (texts) => engine.cutAll(texts),
    analyse(text, decided) {
      const { gaps, margins, margin } = engine.analyse(text, decided);
      const errorProbabilities = new Float32Array(margins.length);
      for (let i = 0; i < margins.length; i++)
        errorProbabilities[i] = errorProbability(margins[i], info.calibration);
      return { gaps, margins, margin, errorProbabilities };
    },
    alternatives: (text, count, decided) => engine.alternatives(text, count, decided),
    setWords: (words) => engine.setWords(words),
    addWords: (words) => engine.addWords(words),
    removeWords: (words) => engine.removeWords(words),
    lookUp: (word) => engine.lookUp(word),
    knowsWord: (word) => engine.knowsWord(word),
    hasSeen: (text) => hasSeen(engine.file.sections, text),
    hasSeenRaw: seenTextTest(engine.file.sections),
  });
}
