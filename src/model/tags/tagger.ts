import type { Tags } from '../../text/corpus.ts';
import { type Gaps, lengthOf, slicer, spansOf, UNKNOWN } from '../../text/gaps.ts';
import { KiremeError } from '../../text/message.ts';
import type { Decoder } from '../decoder.ts';
import { sectionOf, type Sections } from '../file.ts';
import type { Region } from '../kernel.ts';
import { BLOCK } from '../lexicon.ts';
import { Table } from '../window/table.ts';
import { isTaggable, SEPARATOR, TAG_TABLE, WordFeatures, wordKeys } from './features.ts';
import { hasTagger, type Head, headsOf, taggerHeader, taggerSections, TAGS_PREFIX, toTags } from './file.ts';
import type { Model } from '../types.ts';
import type { Vocabulary } from '../vocabulary.ts';
import { denseNames, type FixedLayer, fixedLayer, WindowLayers } from '../window/emitter.ts';

/** Tags the words of a sentence: a window network over words, with four heads. */
class Tagger {
  private readonly keysOf: (word: string) => number[];
  private readonly features: WordFeatures;
  private readonly layers: WindowLayers;
  /** The output layer, four columns at a time, as the kernel takes it. */
  private readonly groups: FixedLayer[] = [];
  private readonly scores: Region<Float32Array>;
  /** One word's scores. */
  private readonly row: Float32Array;
  private readonly heads: Head[];
  /** Each combination with its column in each head, under a number made of those columns. */
  private readonly combinations = new Map<number, { columns: number[]; tags: Tags }>();
  private readonly halo: number;

  constructor(sections: Sections, vocabulary: Vocabulary) {
    const { kernel } = vocabulary;
    const header = taggerHeader(sections);
    const { width, dilations, combinations } = header;
    const keys = sectionOf(sections, `${TAG_TABLE.name}.keys`, Uint32Array);
    const table = new Table(vocabulary, TAG_TABLE, width, keys);
    table.load(sections);
    this.keysOf = wordKeys(vocabulary);
    this.features = new WordFeatures(vocabulary, table, width);
    this.halo = dilations.reduce((sum, dilation) => sum + dilation);
    this.heads = headsOf(combinations);

    const dense = denseNames(header).map((name) => sectionOf(sections, TAGS_PREFIX + name, Float32Array));
    const [weights, bias] = dense.slice(-2);
    this.layers = new WindowLayers(this.features, header, dense);
    for (let first = 0; first < bias.length; first += 4) {
      const part = new Float32Array(4 * width).map(
        (_, i) => weights[(i >> 2) * bias.length + first + (i & 3)],
      );
      this.groups.push(fixedLayer(kernel, part, bias.subarray(first, first + 4)));
    }
    this.scores = kernel.reserve(Float32Array, BLOCK * bias.length);
    this.row = new Float32Array(bias.length);
    for (const labels of combinations) {
      const columns = this.heads.map((head, i) => head.start + head.labels.indexOf(labels[i]));
      const number = columns.reduce((sum, column) => sum * bias.length + column);
      this.combinations.set(number, { columns, tags: toTags(labels) });
    }
  }

  /** The tags of each word. A blank has none. */
  tag(words: string[]): Tags[] {
    const taggable = words.filter(isTaggable);
    const all = taggable.map(this.keysOf);
    const tags: Tags[] = [];
    while (tags.length < all.length) {
      // The layers read past the block's end, where an earlier one may have left something.
      const padding = Array<number[]>(this.halo).fill(SEPARATOR);
      const start = Math.max(0, tags.length - this.halo);
      const end = Math.min(all.length, start + BLOCK - this.halo);
      const block = all.slice(start, end).concat(padding);
      this.score(block);
      const exact = end === all.length ? end : end - this.halo;
      while (tags.length < exact) tags.push(this.best(tags.length - start, block.length));
    }
    if (taggable.length === words.length) return tags;
    let next = 0;
    return words.map((word) => (isTaggable(word) ? tags[next++] : {}));
  }

  private score(block: number[][]): void {
    const { features, scores } = this;
    const count = block.length;
    features.find(block);
    features.sum();
    const hidden = this.layers.run(count);
    scores.view.fill(0, 0, 4 * count * this.groups.length);
    this.groups.forEach(({ weights, bias }, i) =>
      features.kernel.run.addTagScores(
        hidden,
        count,
        features.width,
        weights,
        bias,
        scores.at + 16 * count * i,
      ),
    );
  }

  /** The combination with the highest sum of scores, which is nearly always each head's own best. */
  private best(position: number, count: number): Tags {
    const scores = this.scores.view;
    const { row } = this;
    for (let column = 0, at = 4 * position; column < row.length; column += 4, at += 4 * count) {
      row[column] = scores[at];
      row[column + 1] = scores[at + 1];
      row[column + 2] = scores[at + 2];
      row[column + 3] = scores[at + 3];
    }
    let number = 0;
    for (const { start, labels } of this.heads) {
      let best = start;
      let top = row[start];
      for (let column = start + 1, end = start + labels.length; column < end; column++)
        if (row[column] > top) top = row[(best = column)];
      number = number * row.length + best;
    }
    const agreed = this.combinations.get(number);
    if (agreed) return agreed.tags;
    let best = { score: -Infinity, tags: {} };
    for (const { columns, tags } of this.combinations.values()) {
      const score = columns.reduce((sum, column) => sum + row[column], 0);
      if (score > best.score) best = { score, tags };
    }
    return best.tags;
  }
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
        en: 'This model predicts no parts of speech. Train one with kireme train --tags.',
        ja: 'このモデルは品詞を推定しません。kireme train --tags で学習してください。',
      });
    }
    if (!text) return [];
    const isComplete = decided?.length === lengthOf(text) - 1 && !decided.includes(UNKNOWN);
    const spans = spansOf(isComplete ? decided : decoder.analyse(text, decided).gaps);
    const words = spans.map(slicer(text));
    const tags = (tagger ??= new Tagger(sections, vocabulary)).tag(words);
    return spans.map(({ start, end }, i) => ({ text: words[i], start, end, ...tags[i] }));
  };
}
