import { slicer, spansOf } from '../text/gaps.ts';
import { checkedBytes, withCheckedArguments } from './arguments.ts';
import { Decoder } from './decoder.ts';
import { decodeModel, languageModelError, type ModelFile, newerModel } from './file.ts';
import { loadLstm } from './networks/lstm/emitter.ts';
import { loadPaper } from './networks/paper/emitter.ts';
import { hasTagger } from './networks/tagger/file.ts';
import { lazyTagger } from './networks/tagger/tagger.ts';
import { carriedWords, recipeOf } from './recipe.ts';
import { withoutRivals } from './rows/without-rivals.ts';
import type { Emitter, ListedWord, Model, Word } from './types.ts';
import { Vocabulary } from './vocabulary.ts';
import { loadWindow } from './networks/window/emitter.ts';
import { seenTextTest } from './seen-text.ts';

export { KiremeError } from '../text/message.ts';
export type { Gaps } from '../text/gaps.ts';
export type { FieldName, WordAttributes } from '../text/corpus.ts';
export type { DataSource, Recipe } from './recipe-types.ts';
export type {
  Alternative,
  AnalysedWord,
  Analysis,
  Candidate,
  ListedWord,
  Model,
  ModelInfo,
  TaggedWord,
  Word,
} from './types.ts';

/** How to run each kind of network that a model file may hold. */
const NETWORKS = new Map<string, (file: ModelFile, vocabulary: Vocabulary) => Emitter>([
  ['window', loadWindow],
  ['paper', loadPaper],
  ['lstm', loadLstm],
]);

function segment(decoder: Decoder, text: string): Word[] {
  if (!text) return [];
  const { gaps, margins } = decoder.analyse(text);
  const slice = slicer(text);
  return spansOf(gaps).map(({ start, end }) => {
    let margin = Infinity;
    for (let i = Math.max(0, start - 1); i < Math.min(end, margins.length); i++)
      margin = Math.min(margin, margins[i]);
    return { text: slice({ start, end }), start, end, margin };
  });
}

/** Reads a model file. A damaged, truncated or newer one is refused with a `KiremeError`. */
export async function loadModel(bytes: Uint8Array | ArrayBuffer): Promise<Model> {
  const file = decodeModel(checkedBytes(bytes));
  const load = NETWORKS.get(file.network.kind);
  if (!load) throw file.network.kind === 'language-model' ? languageModelError() : newerModel();
  const vocabulary = new Vocabulary(file);
  const decoder = new Decoder(load(file, vocabulary));
  const tag = lazyTagger(file.sections, vocabulary, decoder);
  const spellings = (words: readonly (string | ListedWord)[]) =>
    words.map((word) => (typeof word === 'string' ? word : word.word));
  decoder.setWords(spellings(carriedWords(file.sections)));
  return withCheckedArguments({
    info: file.info,
    recipe: recipeOf(file.sections),
    segment: segment.bind(null, decoder),
    hasTags: hasTagger(file.sections),
    fields: hasTagger(file.sections) ? ['pos', 'conjugationType', 'conjugationForm'] : [],
    tag,
    analyseWords: (text, gaps, known) => withoutRivals(tag(text, gaps), known),
    conjugations: () => [],
    cutAll: decoder.cutAll.bind(decoder),
    analyse: decoder.analyse.bind(decoder),
    alternatives: decoder.alternatives.bind(decoder),
    setWords: (words) => decoder.setWords(spellings(words)),
    addWords: (words) => decoder.addWords(spellings(words)),
    removeWords: decoder.removeWords.bind(decoder),
    lookUp: vocabulary.lookUp.bind(vocabulary),
    knowsWord: vocabulary.knowsWord.bind(vocabulary),
    hasSeen: vocabulary.hasSeen.bind(vocabulary),
    hasSeenRaw: seenTextTest(file.sections),
  });
}
