import { setImmediate } from 'node:timers/promises';
import type { GoldSentence } from '../../project/annotations.ts';
import type { WordAttributes } from '../../text/corpus.ts';
import { fold } from '../../text/fold.ts';
import { type Segmented, slicer, type Span } from '../../text/gaps.ts';
import type { Workspace } from '../cache/workspace.ts';
import { wordAttributes } from '../attributes.ts';
import type { VisibleGold } from '../cache/visible.ts';

/** A word in a sentence, folded, with the characters that touch it. */
export interface Setting {
  surface: string;
  before: string;
  after: string;
}

export type Fields = Omit<WordAttributes, keyof Span>;

export interface Tagged extends Setting, Span {
  sentence: GoldSentence;
  fields: Fields;
}

export function settingsIn({ text }: Pick<Segmented, 'text'>): (span: Span) => Setting {
  const slice = slicer(text);
  return (span) => ({
    surface: fold(slice(span)),
    before: span.start ? slice({ start: span.start - 1, end: span.start }) : '',
    after: slice({ start: span.end, end: span.end + 1 }),
  });
}

/** Attributes are those of all layers, so they are for a person who may see all layers. */
export const isVisible = ({ sentence }: Tagged, gold: VisibleGold): boolean =>
  gold(sentence.id)?.annotations === sentence.annotations;

export type TagWorkspace = Workspace & { tags: TagIndex };

const SLICE_MS = 15;

/** Every word of gold that has attributes. It is built when first asked for, and then kept current. */
export class TagIndex {
  private readonly bySentence = new Map<number, { sentence: GoldSentence; words: Tagged[] }>();
  private readonly bySurface = new Map<string, Set<Tagged>>();
  /** Words with equal fields share them, to save memory. */
  private readonly shared = new Map<string, Fields>();

  constructor(private readonly workspace: Workspace) {}

  /** Reading a whole corpus's original lines takes seconds, so searches are let in between. */
  async catchUp(): Promise<void> {
    while (!this.workspace.project.read(() => this.advance(performance.now() + SLICE_MS)))
      await setImmediate();
  }

  /** Catches up until the clock reads `until`. True if it is done. */
  advance(until: number): boolean {
    const { sentences } = this.workspace.gold.current();
    for (const [id, { sentence, words }] of this.bySentence) {
      if (sentences.get(id) === sentence) continue;
      for (const word of words) this.bySurface.get(word.surface)!.delete(word);
      this.bySentence.delete(id);
    }
    let added = 0;
    for (const sentence of sentences.values()) {
      if (this.bySentence.has(sentence.id)) continue;
      // Each slice goes over all that is done, so it must do a share of that much.
      if (++added > this.bySentence.size / 50 + 1 && performance.now() > until) return false;
      const settingOf = settingsIn(sentence);
      const words = wordAttributes(this.workspace.project, sentence, sentence.annotations).map(
        ({ start, end, ...own }): Tagged => {
          const { surface, before, after } = settingOf({ start, end });
          const key = Object.entries(own).join('\n');
          const fields = this.shared.get(key) ?? this.shared.set(key, own).get(key)!;
          return { sentence, start, end, fields, surface, before, after };
        },
      );
      this.bySentence.set(sentence.id, { sentence, words });
      for (const word of words)
        this.bySurface.set(word.surface, (this.bySurface.get(word.surface) ?? new Set<Tagged>()).add(word));
    }
    return true;
  }

  /** The last to change first. */
  occurrencesOf(surface: string): Tagged[] {
    return [...(this.bySurface.get(surface) ?? [])].reverse();
  }

  *words(): Generator<Tagged> {
    for (const { words } of this.bySentence.values()) yield* words;
  }
}
