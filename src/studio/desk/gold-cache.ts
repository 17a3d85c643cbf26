import { allGold, goldBetween, type GoldSentence } from '../../project/annotations.ts';
import { lastEntryId, touchedSince } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import type { Split } from '../../text/corpus.ts';
import { countDecided, isComplete } from '../../text/gaps.ts';

export interface Tally {
  complete: number;
  partial: number;
  /** Decided gaps. */
  gaps: number;
}

/** All gold in memory, kept current from the log, whichever process writes it. */
export class GoldCache {
  private sentences = new Map<number, GoldSentence>();
  private tallies = emptyTallies();
  private entry = -1;

  constructor(private readonly project: Project) {}

  current(): { sentences: ReadonlyMap<number, GoldSentence>; tallies: Record<Split, Tally> } {
    this.project.read(() => {
      const entry = lastEntryId(this.project);
      if (entry !== this.entry) this.catchUp();
      this.entry = entry;
    });
    return { sentences: this.sentences, tallies: this.tallies };
  }

  talliesWithout(ids: number[]): Record<Split, Tally> {
    const { sentences } = this.current();
    const tallies = structuredClone(this.tallies);
    for (const id of ids) if (sentences.has(id)) addTo(tallies, sentences.get(id)!, -1);
    return tallies;
  }

  private catchUp(): void {
    const touched = this.entry < 0 ? null : touchedSince(this.project, this.entry);
    if (!touched || touched.wholesale) {
      this.sentences = new Map();
      this.tallies = emptyTallies();
      for (const sentence of allGold(this.project)) this.count(sentence, 1);
      return;
    }
    for (const id of touched.sentences) {
      const old = this.sentences.get(id);
      if (old) this.count(old, -1);
      for (const sentence of goldBetween(this.project, id, id)) this.count(sentence, 1);
    }
  }

  private count(sentence: GoldSentence, sign: 1 | -1): void {
    if (sign > 0) this.sentences.set(sentence.id, sentence);
    else this.sentences.delete(sentence.id);
    addTo(this.tallies, sentence, sign);
  }
}

function addTo(tallies: Record<Split, Tally>, { split, gaps }: GoldSentence, sign: 1 | -1): void {
  const complete = isComplete(gaps);
  tallies[split][complete ? 'complete' : 'partial'] += sign;
  tallies[split].gaps += sign * (complete ? gaps.length : countDecided(gaps));
}

function emptyTallies(): Record<Split, Tally> {
  const empty = () => ({ complete: 0, partial: 0, gaps: 0 });
  return { train: empty(), dev: empty(), test: empty() };
}
