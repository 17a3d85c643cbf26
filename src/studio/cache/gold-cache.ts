import { annotatedBetween, type AnnotatedSentence } from '../../project/annotations.ts';
import type { Project } from '../../project/project.ts';
import type { Split } from '../../text/corpus.ts';
import { countDecided, type Gaps, hasDecided, isComplete } from '../../text/gaps.ts';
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
  // A layer may hold only tags, and a sentence only disputes.
  if (hasDecided(gaps)) tally[complete ? 'complete' : 'partial'] += sign;
  tally.gaps += sign * (complete ? gaps.length : countDecided(gaps));
}

export interface Gold {
  sentences: ReadonlyMap<number, AnnotatedSentence>;
  /** Blind sentences that someone has begun. They have layers, and no gold yet. */
  sealed: ReadonlyMap<number, AnnotatedSentence>;
  tallies: Record<Split, Tally>;
}

/** All gold in memory, kept current from the log. */
export class GoldCache {
  private sentences = new Map<number, AnnotatedSentence>();
  private sealed = new Map<number, AnnotatedSentence>();
  private tallies = emptyTallies();
  private readonly catchUp: () => void;

  constructor(private readonly project: Project) {
    this.catchUp = followLog(project, (touched) => this.refresh(touched));
  }

  current(): Gold {
    this.catchUp();
    return { sentences: this.sentences, sealed: this.sealed, tallies: this.tallies };
  }

  private refresh(touched: number[] | null): void {
    const ranges = touched?.map((id) => [id, id]) ?? [[1, Number.MAX_SAFE_INTEGER]];
    const fresh = ranges.flatMap(([first, last]) => annotatedBetween(this.project, first, last));
    if (touched) touched.forEach((id) => this.drop(id));
    else [this.sentences, this.sealed, this.tallies] = [new Map(), new Map(), emptyTallies()];
    for (const sentence of fresh) {
      (sentence.sealed ? this.sealed : this.sentences).set(sentence.id, sentence);
      if (!sentence.sealed) addTo(this.tallies[sentence.split], sentence.gaps);
    }
  }

  private drop(id: number): void {
    const sentence = this.sentences.get(id);
    if (sentence) addTo(this.tallies[sentence.split], sentence.gaps, -1);
    this.sentences.delete(id);
    this.sealed.delete(id);
  }
}

const caches = new WeakMap<Project, GoldCache>();

/** The one cache of a connection. */
export function goldCacheOf(project: Project): GoldCache {
  if (!caches.has(project)) caches.set(project, new GoldCache(project));
  return caches.get(project)!;
}
