import type { Message } from '../../text/message.ts';
import { hashFraction } from '../../text/random.ts';

/** A text is kept if its hash lies below a line, which sinks by this factor whenever the sample is too large. */
const SINK = 0.95;

/**
 * An even sample of the distinct texts of a stream of any length, each with what was said of it. Whether a text is
 * in it depends only on the text, so several files about the same sentences give the same ones.
 */
export class Sample<Said> {
  readonly texts = new Map<string, Said | undefined>();
  characters = 0;
  private line = 1;

  constructor(
    private readonly most: number,
    private readonly seed = 1,
  ) {}

  /** @param say Gives what is now said of the text, from what was said before. */
  add(given: string, say?: (before: Said | undefined, text: string) => Said): void {
    if (this.line < 1 && hashFraction(given, this.seed) >= this.line) return;
    // A copy, since a slice would keep the whole chunk that it was read in alive.
    const text = Buffer.from(given, 'utf16le').toString('utf16le');
    if (!this.texts.has(text)) this.characters += text.length;
    this.texts.set(text, say ? say(this.texts.get(text), text) : this.texts.get(text));
    while (this.characters > this.most) this.sink();
  }

  private sink(): void {
    this.line *= SINK;
    for (const text of this.texts.keys()) {
      if (hashFraction(text, this.seed) < this.line) continue;
      this.texts.delete(text);
      this.characters -= text.length;
    }
  }

  /** Gives the texts, and adds a note if they are not all. */
  finish(notes: Message[]): string[] {
    const count = this.texts.size.toLocaleString('en');
    if (this.line < 1) {
      notes.push({
        en: `The text is longer than is needed, so an even sample of ${count} sentences is used.`,
        ja: `テキストが必要な量より多いため、全体から均等に選んだ ${count} 文を使います。`,
      });
    }
    return [...this.texts.keys()];
  }
}
