import { setImmediate } from 'node:timers/promises';
import type { GoldSentence } from '../../project/annotations.ts';
import type { Tags } from '../../text/corpus.ts';
import type { Span } from '../../text/gaps.ts';
import { wordAttributes } from '../attributes.ts';
import type { Workspace } from '../cache/workspace.ts';

export interface TaggedSpan extends Span {
  tags: Tags;
}

export type TagWorkspace = Workspace & { tags: TagIndex };

const SLICE_MS = 15;

/** The tags of every word of gold. It is built when first asked for, and then kept current. */
export class TagIndex {
  private readonly bySentence = new Map<number, { sentence: GoldSentence; words: TaggedSpan[] }>();
  /** Words with equal tags share them, to save memory. */
  private readonly shared = new Map<string, { tags: Tags; count: number }>();

  constructor(private readonly workspace: Workspace) {}

  /** Reading a whole corpus's original lines takes seconds, so other lookups are let in between. */
  async catchUp(): Promise<void> {
    while (!this.workspace.project.read(() => this.advance(performance.now() + SLICE_MS)))
      await setImmediate();
  }

  /** Catches up until the clock reads `until`. True if it is done. */
  advance(until: number): boolean {
    const { sentences } = this.workspace.gold.current();
    for (const [id, { sentence, words }] of this.bySentence) {
      if (sentences.get(id) === sentence) continue;
      for (const { tags } of words) this.count(tags, -1);
      this.bySentence.delete(id);
    }
    let added = 0;
    for (const sentence of sentences.values()) {
      if (this.bySentence.has(sentence.id)) continue;
      // Each slice goes over all that is done, so it must do a share of that much.
      if (++added > this.bySentence.size / 50 + 1 && performance.now() > until) return false;
      const words = wordAttributes(this.workspace.project, sentence, sentence.annotations).flatMap(
        ({ start, end, pos, conjugationType, conjugationForm }) =>
          pos ? { start, end, tags: this.count({ pos, conjugationType, conjugationForm }, 1) } : [],
      );
      this.bySentence.set(sentence.id, { sentence, words });
    }
    return true;
  }

  /** Each combination of tags that is in use, with the number of its words. */
  inUse(): { tags: Tags; count: number }[] {
    return [...this.shared.values()].filter(({ count }) => count);
  }

  sentences(): Iterable<{ sentence: GoldSentence; words: TaggedSpan[] }> {
    return this.bySentence.values();
  }

  private count(tags: Tags, by: 1 | -1): Tags {
    const key = Object.values(tags).join('\n');
    const entry = this.shared.get(key) ?? { tags, count: 0 };
    this.shared.set(key, entry);
    entry.count += by;
    return entry.tags;
  }
}
