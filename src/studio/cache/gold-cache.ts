import { allGold, goldBetween, type GoldSentence } from '../../project/annotations.ts';
import type { Project } from '../../project/project.ts';
import type { Split } from '../../text/corpus.ts';
import { countDecided, type Gaps, isComplete } from '../../text/gaps.ts';
import { followLog } from './follow.ts';

export interface Tally {
  complete: number;
  partial: number;
  /** Decided gaps. */
  gaps: number;
}

export const emptyTally = (): Tally => ({ complete: 0, partial: 0, gaps: 0 });

const emptyTallies = (): Record<Split, Tally> => ({
  train: emptyTally(),
  dev: emptyTally(),
  test: emptyTally(),
});

/** Counts a sentence in or, with a `sign` of -1, out. */
export function addTo(tally: Tally, gaps: Gaps, sign: 1 | -1 = 1): void {
  const complete = isComplete(gaps);
  tally[complete ? 'complete' : 'partial'] += sign;
  tally.gaps += sign * (complete ? gaps.length : countDecided(gaps));
}

/** All gold in memory, kept current from the log. */
export class GoldCache {
  private sentences = new Map<number, GoldSentence>();
  private tallies = emptyTallies();
  private readonly catchUp: () => void;

  constructor(private readonly project: Project) {
    this.catchUp = followLog(project, (touched) => this.refresh(touched));
  }

  current(): { sentences: ReadonlyMap<number, GoldSentence>; tallies: Record<Split, Tally> } {
    this.catchUp();
    return { sentences: this.sentences, tallies: this.tallies };
  }

  talliesWithout(ids: Iterable<number>): Record<Split, Tally> {
    const tallies = structuredClone(this.current().tallies);
    for (const id of ids) {
      const sentence = this.sentences.get(id);
      if (sentence) addTo(tallies[sentence.split], sentence.gaps, -1);
    }
    return tallies;
  }

  private refresh(touched: number[] | null): void {
    const fresh = touched?.flatMap((id) => goldBetween(this.project, id, id)) ?? allGold(this.project);
    if (touched) touched.forEach((id) => this.drop(id));
    else [this.sentences, this.tallies] = [new Map(), emptyTallies()];
    for (const sentence of fresh) {
      this.sentences.set(sentence.id, sentence);
      addTo(this.tallies[sentence.split], sentence.gaps);
    }
  }

  private drop(id: number): void {
    const sentence = this.sentences.get(id);
    if (sentence) addTo(this.tallies[sentence.split], sentence.gaps, -1);
    this.sentences.delete(id);
  }
}
