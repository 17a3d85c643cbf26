import type { Tags, WordAttributes } from './corpus.ts';
import { CUT, type Gaps } from './gaps.ts';

/** Percentages over word spans. */
export interface Score {
  precision: number;
  recall: number;
  f1: number;
  /** Sentences with no wrong gap. */
  sentenceAccuracy: number;
  sentences: number;
  words: number;
}

/** The words of one sentence: in gold, in a system's output, and in both. */
export interface WordCounts {
  gold: number;
  system: number;
  correct: number;
}

export function countWords(gold: Gaps, system: Gaps): WordCounts {
  const counts = { gold: 0, system: 0, correct: 0 };
  let sameStart = true;
  for (let i = 0; i <= gold.length; i++) {
    const goldCut = i === gold.length || gold[i] === CUT;
    const systemCut = i === gold.length || system[i] === CUT;
    if (goldCut) counts.gold++;
    if (systemCut) counts.system++;
    if (goldCut && systemCut && sameStart) counts.correct++;
    if (goldCut || systemCut) sameStart = goldCut && systemCut;
  }
  return counts;
}

/** `words` are those of gold and of the system together. */
export const f1Of = (correct: number, words: number): number => (200 * correct) / words;

/** Adds up word spans over sentences whose gold and system gaps are both complete. */
export class Scorer {
  private sentences = 0;
  private exact = 0;
  private gold = 0;
  private system = 0;
  private correct = 0;

  add(gold: Gaps, system: Gaps): void {
    this.sentences++;
    if (gold === system) this.exact++;
    const counts = countWords(gold, system);
    this.gold += counts.gold;
    this.system += counts.system;
    this.correct += counts.correct;
  }

  /** Null when nothing was scored. */
  score(): Score | null {
    if (!this.sentences) return null;
    return {
      precision: (100 * this.correct) / this.system,
      recall: (100 * this.correct) / this.gold,
      f1: f1Of(this.correct, this.gold + this.system),
      sentenceAccuracy: (100 * this.exact) / this.sentences,
      sentences: this.sentences,
      words: this.gold,
    };
  }
}

/** F1 over words whose span is right and whose tags agree in what `labelOf` takes from them. Null with no gold. */
function tagF1(
  sentences: { gold: WordAttributes[]; system: WordAttributes[] }[],
  labelOf: (tags: Tags) => string | undefined,
): number | null {
  let [correct, words] = [0, 0];
  const keyOf = (word: WordAttributes) => `${word.start} ${word.end} ${labelOf(word)}`;
  for (const sentence of sentences) {
    const [gold, system] = [sentence.gold, sentence.system].map((all) =>
      all.filter(({ pos }) => pos).map(keyOf),
    );
    const right = new Set(gold);
    correct += system.filter((key) => right.has(key)).length;
    words += gold.length + system.length;
  }
  return words ? f1Of(correct, words) : null;
}

/** What must agree at each level of scoring. */
const TAG_LEVELS = {
  pos: ({ pos }: Tags) => pos?.split('-')[0],
  subPos: ({ pos }: Tags) => pos,
  all: ({ pos, conjugationType = '', conjugationForm = '' }: Tags) =>
    `${pos} ${conjugationType} ${conjugationForm}`,
};

/** F1 of words with their part of speech, with its lower levels too, and with the conjugation as well. */
export type TagScore = Record<keyof typeof TAG_LEVELS, number>;

export function scoreTags(sentences: Parameters<typeof tagF1>[0]): TagScore | null {
  const [pos, subPos, all] = Object.values(TAG_LEVELS).map((labelOf) => tagF1(sentences, labelOf));
  return pos === null ? null : { pos, subPos: subPos!, all: all! };
}
