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
    let sameStart = true;
    for (let i = 0; i <= gold.length; i++) {
      const goldCut = i === gold.length || gold[i] === CUT;
      const systemCut = i === gold.length || system[i] === CUT;
      if (goldCut) this.gold++;
      if (systemCut) this.system++;
      if (goldCut && systemCut && sameStart) this.correct++;
      if (goldCut || systemCut) sameStart = goldCut && systemCut;
    }
  }

  /** Null when nothing was scored. */
  score(): Score | null {
    if (!this.sentences) return null;
    return {
      precision: (100 * this.correct) / this.system,
      recall: (100 * this.correct) / this.gold,
      f1: (200 * this.correct) / (this.gold + this.system),
      sentenceAccuracy: (100 * this.exact) / this.sentences,
      sentences: this.sentences,
      words: this.gold,
    };
  }
}
