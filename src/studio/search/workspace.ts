import { setImmediate } from 'node:timers/promises';
import { hasImportSince, restatedSince } from '../../project/log.ts';
import { lastSentenceId, textsBetween } from '../../project/sentences.ts';
import { Workspace } from '../cache/workspace.ts';
import { followLog } from '../cache/follow.ts';
import { TagIndex } from '../tags/tag-index.ts';
import type { Matches } from './matches.ts';
import { type Match, type Shelf, TextIndex } from './text-index.ts';
import { WordIndex } from './word-index.ts';
import type { WordPool } from './word-pool.ts';

/** A search that later pages follow on from, whatever is edited meanwhile. */
interface Search {
  key: string;
  /** The `textsVersion` that was searched. */
  texts: number;
  matches: Matches;
  /** The matches that are hits, for a search within gold. */
  list?: Match[];
}

/** Where a hit starts in a sentence's gold. */
export interface GoldPlace {
  id: number;
  start: number;
}

/** The same for a search by fields. */
interface WordSearch extends Pick<Search, 'key' | 'texts'> {
  places: GoldPlace[];
  /** All that were counted, listed or not. */
  total: number;
  /** The sentences to analyse, once the pages have come that far. */
  pool?: WordPool;
}

/** A workspace that also holds every text, and the texts with gold, ready to be searched. */
export class SearchWorkspace extends Workspace {
  readonly tags = new TagIndex(this);
  /** Each person's last. */
  readonly searches = new Map<number, Search>();
  readonly wordSearches = new Map<number, WordSearch>();
  readonly words = new WordIndex(this);
  private version = 0;
  private readonly indexes = {
    all: new TextIndex((first, last) => textsBetween(this.project, first, last)),
    gold: new TextIndex((first, last) => {
      const { sentences } = this.gold.current();
      return Array.from({ length: last - first + 1 }, (_, i) => sentences.get(first + i)).filter(
        (gold) => !!gold,
      );
    }),
  };

  private readonly catchUp = followLog(this.project, (touched, since) => {
    // A deal touches every sentence, but leaves the texts as they are.
    const restated =
      since < 0 || hasImportSince(this.project, since) ? null : restatedSince(this.project, since);
    if (!touched || restated?.length !== 0) this.version++;
    this.indexes.all.forget(restated);
    this.indexes.gold.forget(touched);
  });

  /** Grows whenever sentences come or go. */
  textsVersion(): number {
    this.catchUp();
    return this.version;
  }

  shelves(name: 'all' | 'gold'): Shelf[] {
    return this.project.read(() => {
      this.catchUp();
      return [...this.indexes[name].upTo(lastSentenceId(this.project))];
    });
  }

  /** Loads what the next search of those texts would have to, letting requests in between. */
  async warm(name: 'all' | 'gold'): Promise<void> {
    this.catchUp();
    const shelves = this.indexes[name].upTo(lastSentenceId(this.project));
    while (!shelves.next().done) await setImmediate();
  }
}
