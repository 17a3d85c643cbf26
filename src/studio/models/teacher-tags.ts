import { attributesOf } from '../../formats/corpora/attributes.ts';
import type { CorpusSentence } from '../../formats/types.ts';
import type { Model } from '../../model/types.ts';
import type { TaggedSentence } from '../../text/corpus.ts';
import type { Segmented } from '../../text/gaps.ts';
import { KiremeError } from '../../text/message.ts';
import type { GoldSentence } from '../../training/request.ts';
import { Sample } from './sample.ts';

const isTagged = ({ attributes }: GoldSentence): boolean => !!attributes?.some(({ pos }) => pos);

/** Fields gain little from more text than this. */
const MOST_CHARACTERS = 1_500_000;

/** Collects a sample of what teachers say of words. Analysers come first, and then the first model that has tags. */
export class SilverTags {
  private readonly sample: Sample<TaggedSentence>;
  private teacher?: Model;

  constructor(seed?: number) {
    this.sample = new Sample(MOST_CHARACTERS, seed);
  }

  addModel(model: Model): void {
    if (model.hasTags) this.teacher ??= model;
  }

  addAnalysed({ text, gaps }: Segmented, sentence: CorpusSentence): void {
    const tagged = { text, gaps, attributes: attributesOf(sentence) };
    if (isTagged(tagged)) this.sample.add(text, (first) => first ?? tagged);
  }

  /** A model tags `texts`. It fails if neither the teachers nor the gold give any tag. */
  sentences(texts: string[], gold: GoldSentence[]): TaggedSentence[] {
    const { teacher, sample } = this;
    if (teacher) for (const text of texts) sample.add(text);
    const all = [...sample.texts].map(([text, analysed]) => {
      if (analysed) return analysed;
      const [gaps] = teacher!.cutAll([text]);
      return { text, gaps, attributes: teacher!.tag(text, gaps) };
    });
    if (all.length || gold.some(isTagged)) return all;
    throw new KiremeError({
      en: "No teacher gives parts of speech. Name a model that has tags or an analyser's tagged output, or leave out --tags.",
      ja: '品詞を与える教師がありません。品詞を推定するモデルか品詞付きの解析結果を指定するか、--tags を外してください。',
    });
  }
}
