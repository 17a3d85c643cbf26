import { wordsAround } from '../../text/cutting.ts';
import { fold } from '../../text/fold.ts';
import { type Gaps, type Segmented, slicer, type Span, spansOf, UNKNOWN } from '../../text/gaps.ts';

/** One way to cut a string, and how often gold does. */
export interface Variant {
  gaps: Gaps;
  count: number;
}

/** A string that gold cuts in more than one way. */
export interface Variation extends Span {
  /** Commonest first. The sentence's own occurrence is among them. */
  variants: Variant[];
}

/** How many other occurrences decide a string's gap as `gold` does, and how many the other way. */
export function weigh(variants: Variant[], gap: number, gold: string): { alike: number; against: number } {
  let [alike, against] = [-1, 0];
  for (const { gaps, count } of variants) {
    if (gaps[gap] === gold) alike += count;
    else against += count;
  }
  return { alike: Math.max(0, alike), against };
}

const MOST_WORDS = 5;
const MOST_CHARACTERS = 24;

/** Calls `visit` for each run of whole, decided words. Equal keys have equal folded text and equal lengths. */
function eachRun({ text, gaps }: Segmented, most: number, visit: (key: string, inner: Gaps) => void): void {
  const words = spansOf(gaps);
  const slice = slicer(text);
  const folded = words.map((word) => fold(slice(word)));
  words.forEach(({ start }, first) => {
    let string = '';
    for (let last = first; last < Math.min(words.length, first + most); last++) {
      const inner = gaps.slice(start, words[last].end - 1);
      if (inner.length >= MOST_CHARACTERS || inner.includes(UNKNOWN)) return;
      string += folded[last];
      if (inner) visit(keyOf(string, inner), inner);
    }
  });
}

const keyOf = (folded: string, inner: Gaps) => String.fromCharCode(inner.length) + folded;

/**
 * Counts how gold cuts each word and each pair of words, wherever that string starts and ends at cuts. These are
 * Dickinson and Meurers's variation nuclei.
 */
export class Variations {
  private readonly strings = new Map<string, Variant[]>();

  constructor(gold: Segmented[]) {
    for (const sentence of gold) eachRun(sentence, 2, (key) => this.strings.set(key, []));
    for (const sentence of gold) {
      eachRun(sentence, MOST_WORDS, (key, inner) => {
        const variants = this.strings.get(key);
        const variant = variants?.find(({ gaps }) => gaps === inner);
        if (variant) variant.count++;
        else variants?.push({ gaps: inner, count: 1 });
      });
    }
    for (const variants of this.strings.values()) variants.sort((a, b) => b.count - a.count);
  }

  /** Gives, for a gap of one of the sentences, the words around it with every way in which they are cut. */
  within({ text, gaps }: Segmented): (gap: number) => Variation {
    const slice = slicer(text);
    return (gap) => {
      const span = wordsAround(gaps, gap);
      const inner = gaps.slice(span.start, span.end - 1);
      const usable = inner.length < MOST_CHARACTERS && !inner.includes(UNKNOWN);
      return { ...span, variants: (usable && this.strings.get(keyOf(fold(slice(span)), inner))) || [] };
    };
  }
}
