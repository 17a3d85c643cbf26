import { createHash, type Hash, hash } from 'node:crypto';
import { CUT, type Gaps, JOINED, type Segmented } from '../../text/gaps.ts';
import { hashText } from '../../text/random.ts';

// Some formats drop or respell spaces, so content is compared without them.
const SPACES = /\s+/g;
const isSpace = (character: string) => /\s/.test(character);

export const withoutSpaces = (text: string): string => text.replace(SPACES, '');

export const sentenceHash = (text: string): number => hashText(withoutSpaces(text));

/** A document's text, wherever its sentences and spaces fall. */
export class ContentHash {
  /** Made only for a long text, since a table has many short ones. */
  private hash?: Hash;
  private pending = '';

  /** @param bare The next sentence, `withoutSpaces`. */
  add(bare: string): void {
    this.pending += bare;
    if (this.pending.length > 1 << 14) {
      (this.hash ??= createHash('sha256')).update(this.pending, 'utf16le');
      this.pending = '';
    }
  }

  digest(): string {
    const rest = Buffer.from(this.pending, 'utf16le');
    return (this.hash?.update(rest).digest('base64url') ?? hash('sha256', rest, 'base64url')).slice(0, 22);
  }
}

/** Carries gaps over to a text that differs only in spaces. Beside its spaces they stay as in `gold`, else are cuts. */
export function transferGaps(from: Segmented, text: string, gold: Gaps | null): Gaps {
  const source = [...from.text];
  const target = [...text];
  let gaps = '';
  let at = 0;
  for (let i = 0; i < target.length - 1; i++) {
    if (!isSpace(target[i])) {
      while (isSpace(source[at])) at++;
      at++;
    }
    if (isSpace(target[i]) || isSpace(target[i + 1])) gaps += gold?.[i] === JOINED ? JOINED : CUT;
    else gaps += isSpace(source[at]) ? CUT : from.gaps[at - 1];
  }
  return gaps;
}
