import type { Tags } from '../../../text/corpus.ts';
import { type Gaps, lengthOf, slicer, type Span, spansOf, UNKNOWN } from '../../../text/gaps.ts';
import { KiremeError } from '../../../text/message.ts';
import type { Decoder } from '../../decoder.ts';
import { sectionOf, type Sections } from '../../file.ts';
import type { Region } from '../../kernel.ts';
import { BLOCK } from '../../lexicon.ts';
import type { Model, TaggedWord } from '../../types.ts';
import type { Vocabulary } from '../../vocabulary.ts';
import { WindowLayers } from '../window/layers.ts';
import { denseNames } from '../window/shape.ts';
import { REACH, Table } from '../window/table.ts';
import { isTaggable, TAG_TABLE, WordFeatures, wordKeys } from './features.ts';
import { hasTagger, taggerHeader, taggerSections, TAGS_PREFIX } from './file.ts';
import { Heads } from './heads.ts';

/** How many words' inputs are kept. They take 256 bytes each. */
const MOST_KEPT = 1 << 17;

/** Tags the words of a sentence: a window network over words, with four heads. */
export class Tagger {
  readonly heads: Heads;
  private readonly features: WordFeatures;
  private readonly layers: WindowLayers;
  private readonly halo: number;
  /** A word's input depends on the word alone, so it is summed once and kept in a row of `inputs`. */
  private readonly rows = new Map<string, number>();
  private readonly inputs: Region<Float32Array>;
  /** The position and row of each word of a block. */
  private readonly block: Region<Int32Array>;

  constructor(
    sections: Sections,
    private readonly vocabulary: Vocabulary,
  ) {
    const { kernel } = vocabulary;
    const header = taggerHeader(sections);
    const { width, dilations, combinations } = header;
    const table = new Table(
      vocabulary,
      TAG_TABLE,
      width,
      sectionOf(sections, `${TAG_TABLE.name}.keys`, Uint32Array),
    );
    table.load(sections);
    this.features = new WordFeatures(vocabulary, table, width);
    this.halo = dilations.reduce((sum, dilation) => sum + dilation);
    const dense = denseNames(header).map((name) => sectionOf(sections, TAGS_PREFIX + name, Float32Array));
    this.layers = new WindowLayers(this.features, header, dense);
    this.heads = new Heads(kernel, combinations, width, dense.slice(-2));
    this.inputs = kernel.reserve(Float32Array, MOST_KEPT * width);
    this.block = kernel.reserve(Int32Array, 2 * BLOCK);
  }

  /** The tags of each word. A blank has none. */
  tag(words: string[]): Tags[] {
    const { halo } = this;
    const taggable = words.filter(isTaggable);
    const tags: Tags[] = [];
    while (tags.length < taggable.length) {
      const start = Math.max(0, tags.length - halo);
      const end = Math.min(taggable.length, start + BLOCK - halo);
      this.score(taggable.slice(start, end));
      const exact = end === taggable.length ? end : end - halo;
      while (tags.length < exact) tags.push(this.heads.tagsOf(tags.length - start));
    }
    if (taggable.length === words.length) return tags;
    let next = 0;
    return words.map((word) => (isTaggable(word) ? tags[next++] : {}));
  }

  private score(words: string[]): void {
    const { features, rows } = this;
    const { width } = features;
    if (rows.size + words.length > MOST_KEPT) rows.clear();
    const block = this.block.view;
    words.forEach((word, position) => {
      block[2 * position] = position;
      block[2 * position + 1] = rows.get(word) ?? this.keep(word);
    });
    // The layers read past the last word, where an earlier block may have left something.
    const count = words.length + this.halo;
    features.cells.view.fill(1, 0, words.length).fill(0, words.length, count + 8);
    features.input.view.fill(0, REACH * width, (REACH + count) * width);
    features.kernel.run.addRows(
      this.block.at,
      words.length,
      this.inputs.at,
      width,
      features.input.at + 4 * REACH * width,
      width,
    );
    this.heads.score(this.layers.run(count), words.length);
  }

  private keep(word: string): number {
    const { features, rows } = this;
    const { width } = features;
    features.find([wordKeys(this.vocabulary, word)]);
    features.sum();
    this.inputs.view.set(features.input.view.subarray(REACH * width, (REACH + 1) * width), rows.size * width);
    return rows.set(word, rows.size).size - 1;
  }
}

/** Spreading `tags` would be shorter, and several times slower. */
function taggedWord(
  text: string,
  { start, end }: Span,
  { pos, conjugationType, conjugationForm }: Tags,
): TaggedWord {
  const word: TaggedWord = pos === undefined ? { text, start, end } : { text, start, end, pos };
  if (conjugationType) word.conjugationType = conjugationType;
  if (conjugationForm) word.conjugationForm = conjugationForm;
  return word;
}

/** A model's `tag`. The tagger is built by the first call, so a model that only cuts does not pay for it. */
export function lazyTagger(all: Sections, vocabulary: Vocabulary, decoder: Decoder): Model['tag'] {
  // Copies, since the file's bytes are the caller's.
  const sections = Object.fromEntries(
    Object.entries(taggerSections(all)).map(([name, view]) => [name, view.slice()]),
  );
  let tagger: Tagger | undefined;
  return (text: string, decided?: Gaps) => {
    if (!hasTagger(sections)) {
      throw new KiremeError({
        en: 'This model predicts no parts of speech. On the Train screen, train one that also learns them.',
        ja: 'このモデルは品詞を推定しません。学習の画面で、品詞も学習するモデルを作ってください。',
        cli: 'This model predicts no parts of speech. Train one with kireme train --tags.',
      });
    }
    if (!text) return [];
    const isComplete = decided?.length === lengthOf(text) - 1 && !decided.includes(UNKNOWN);
    const spans = spansOf(isComplete ? decided : decoder.analyse(text, decided).gaps);
    const words = spans.map(slicer(text));
    const tags = (tagger ??= new Tagger(sections, vocabulary)).tag(words);
    return spans.map((span, i) => taggedWord(words[i], span, tags[i]));
  };
}
