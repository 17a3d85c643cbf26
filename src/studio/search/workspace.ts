import { setImmediate } from 'node:timers/promises';
import { restatedSince } from '../../project/log.ts';
import { lastSentenceId, textsBetween } from '../../project/sentences.ts';
import { Workspace } from '../cache/workspace.ts';
import { followLog } from '../cache/follow.ts';
import { TagIndex } from '../tags/tag-index.ts';
import type { Search } from './hits.ts';
import { type Shelf, TextIndex } from './text-index.ts';

/** A workspace that also holds every text, and the texts with gold, ready to be searched. */
export class SearchWorkspace extends Workspace {
  readonly tags = new TagIndex(this);
  /** Each person's last. */
  readonly searches = new Map<number, Search>();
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
    this.indexes.all.forget(touched && restatedSince(this.project, since));
    this.indexes.gold.forget(touched);
  });

  shelves(name: 'all' | 'gold'): Shelf[] {
    return this.project.read(() => {
      this.catchUp();
      return [...this.indexes[name].upTo(lastSentenceId(this.project))];
    });
  }

  /** Loads what the next search or tag suggestion would have to, letting requests in between. */
  async warm(): Promise<void> {
    this.catchUp();
    for (const index of [this.indexes.gold, this.indexes.all]) {
      const shelves = index.upTo(lastSentenceId(this.project));
      while (!shelves.next().done) await setImmediate();
    }
    await this.models.both();
    await this.tags.catchUp();
  }
}
