import type { Message } from '../../text/message.ts';
import { hashFraction } from '../../text/random.ts';

/** A text is kept if its hash lies below a line, which sinks by this factor whenever the sample is too large. */
const SINK = 0.95;

/**
 * An even sample of the distinct texts of a stream of any length, each with what was said of it. Whether a text is
 * in it depends only on the text, so several files about the same sentences give the same ones.
 */
export class Sample<Said> {
  readonly texts = new Map<string, Said>();
  characters = 0;
  private line = 1;

  constructor(
    private readonly most: number,
    private readonly seed: number,
  ) {}

  get isWhole(): boolean {
    return this.line === 1;
  }

  /** @param say Gives what is now said of the text, from what was said before. */
  add(given: string, say: (before: Said | undefined, text: string) => Said): void {
    if (!this.isWhole && hashFraction(given, this.seed) >= this.line) return;
    // A copy, since a slice would keep the whole chunk that it was read in alive.
    const text = Buffer.from(given, 'utf16le').toString('utf16le');
    if (!this.texts.has(text)) this.characters += text.length;
    this.texts.set(text, say(this.texts.get(text), text));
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
}

export const sampleNote = ({ isWhole, texts }: Sample<unknown>): Message[] =>
  isWhole
    ? []
    : [
        {
          en: `The text is longer than is needed, so an even sample of ${texts.size.toLocaleString('en')} sentences is used.`,
          ja: `テキストが必要な量より多いため、全体から均等に選んだ ${texts.size.toLocaleString('ja')} 文を使います。`,
        },
      ];
