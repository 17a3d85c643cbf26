import type { WordAttributes } from '../../text/corpus.ts';
import { CUT, type Gaps, JOINED, overlay, UNKNOWN, unknownGaps } from '../../text/gaps.ts';
import type { OutputSentence, Source, Word } from '../common/format.ts';
import { isFilled } from '../common/metadata.ts';
import { attributedWords, attributesOf, isWord, sourceOf } from '../corpora/attributes.ts';
import { FORMATS } from '../corpora/registry.ts';
import type { CorpusSentence, FormatName } from '../types.ts';

/** Parses a sentence's original only if the writer asks for it. */
export class LazySentence implements OutputSentence {
  readonly gaps: Gaps;
  private parsedSource?: Source | null;
  private knownWords?: Word[];

  constructor(
    readonly sentence: CorpusSentence,
    private readonly target: FormatName,
  ) {
    const { text, gaps, filled } = sentence;
    this.gaps =
      gaps !== undefined && filled !== undefined
        ? overlay(gaps, filled)
        : (gaps ?? filled ?? unknownGaps(text));
  }

  get source(): Source | undefined {
    if (this.parsedSource === undefined) this.parsedSource = sourceOf(this.sentence) ?? null;
    return this.parsedSource ?? undefined;
  }

  get own(): Source | undefined {
    return this.sentence.original?.format === this.target ? this.source : undefined;
  }

  get untouched(): string | undefined {
    const { sentence } = this;
    const parsed = this.own?.parsed;
    if (!parsed || (parsed.filled ?? parsed.gaps) !== this.gaps) return undefined;
    if (isFilled(sentence) !== isFilled(parsed)) return undefined;
    if (isFilled(sentence) && sentence.gaps !== parsed.gaps) return undefined;
    const mayDiffer =
      sentence.attributes?.length ||
      sentence.supplied?.length ||
      (sentence.supplied && (parsed.fieldMarks || parsed.filled));
    if (mayDiffer && this.words.some((word) => word.edited)) return undefined;
    return `${sentence.original?.lines}\n`;
  }

  get isBare(): boolean {
    const { original, attributes, supplied } = this.sentence;
    return !original && !attributes?.length && !supplied?.length;
  }

  get isAsImported(): boolean {
    const { attributes, supplied } = this.sentence;
    if (attributes?.length || supplied?.length || this.untouched === undefined) return false;
    const { fieldMarks, filled } = this.own!.parsed;
    return !fieldMarks && filled === undefined;
  }

  get words(): Word[] {
    if (this.knownWords) return this.knownWords;
    this.knownWords = attributedWords(this.sentence, this.gaps, this.source, true);
    if (!this.isBare) FORMATS[this.target].adapt?.(this.knownWords, this.sentence);
    return this.knownWords;
  }
}

/** The sentence without some characters. Where they stood is a cut if there was one beside them. */
export function without(sentence: CorpusSentence, characters: RegExp): CorpusSentence {
  const all = [...sentence.text];
  const kept = all.flatMap((character, i) => (characters.test(character) ? [] : [i]));
  const shrink = (gaps?: Gaps) =>
    gaps &&
    kept
      .slice(1)
      .map((end, i) => gaps.slice(kept[i], end))
      .map((between) => [CUT, UNKNOWN].find((gap) => between.includes(gap)) ?? JOINED)
      .join('');
  const shrunk = { ...sentence, gaps: shrink(sentence.gaps), filled: shrink(sentence.filled) };
  const offsets = new Map(kept.map((before, after) => [before, after]));
  const move = (words: WordAttributes[]) =>
    words.flatMap((word) => {
      const start = offsets.get(word.start) ?? -1;
      const moved = { ...word, start, end: start + word.end - word.start };
      const isWhole = offsets.get(word.end - 1) === moved.end - 1;
      return isWhole && isWord(shrunk.filled ?? shrunk.gaps ?? '', moved) ? [moved] : [];
    });
  return {
    ...shrunk,
    text: kept.map((i) => all[i]).join(''),
    attributes: move(attributesOf(sentence)),
    supplied: move(attributesOf(sentence, { supplied: true })),
  };
}
