/**
 * The state of every gap of a sentence, one mark a gap. Mark `i` lies between code points `i` and `i + 1`,
 * so a text of n code points has n - 1 marks. 子猫|が|鳴いた is `-||--`.
 */
export type Gaps = string;

export const CUT = '|';
export const JOINED = '-';
export const UNKNOWN = '?';
export type Gap = typeof CUT | typeof JOINED | typeof UNKNOWN;

/** Code points from `start` up to, not including, `end`. */
export interface Span {
  start: number;
  end: number;
}

/** A text with what is known of its gaps. */
export interface Segmented {
  text: string;
  gaps: Gaps;
}

export type Tag = 'B' | 'M' | 'E' | 'S';

const DECIDED = /[|-]/;
const CUT_CODE = CUT.charCodeAt(0);
const SURROGATE_PAIRS = /[\ud800-\udbff][\udc00-\udfff]/g;

/** The length in code points, which is what every offset in Kireme counts. */
export const lengthOf = (text: string): number => text.length - (text.match(SURROGATE_PAIRS)?.length ?? 0);

export const unknownGaps = (text: string): Gaps => UNKNOWN.repeat(Math.max(0, lengthOf(text) - 1));

export const isComplete = (gaps: Gaps): boolean => !gaps.includes(UNKNOWN);

/** Whether any gap is decided, or there is none to decide. */
export const hasDecided = (gaps: Gaps): boolean => !gaps || DECIDED.test(gaps);

export function countDecided(gaps: Gaps): number {
  if (!DECIDED.test(gaps)) return 0;
  let count = 0;
  for (let i = 0; i < gaps.length; i++) if (gaps[i] !== UNKNOWN) count++;
  return count;
}

/** The gaps of a sentence made of these words, none of which may be empty. */
export const gapsOf = (words: readonly string[]): Gaps =>
  words.map((word) => JOINED.repeat(lengthOf(word) - 1)).join(CUT);

export const fromWords = (words: readonly string[]): Segmented => ({
  text: words.join(''),
  gaps: gapsOf(words),
});

/** The stretches between cuts. They are words only where no gap is unknown. */
export function spansOf(gaps: Gaps): Span[] {
  const spans: Span[] = [];
  let start = 0;
  for (let i = 0; i < gaps.length; i++) {
    if (gaps.charCodeAt(i) === CUT_CODE) spans.push({ start, end: (start = i + 1) });
  }
  spans.push({ start, end: gaps.length + 1 });
  return spans;
}

export function countSpans(gaps: Gaps): number {
  let count = 1;
  for (let i = 0; i < gaps.length; i++) count += +(gaps.charCodeAt(i) === CUT_CODE);
  return count;
}

/** A function that slices `text` by code points. */
export function slicer(text: string): (span: Span) => string {
  if (lengthOf(text) === text.length) return ({ start, end }) => text.slice(start, end);
  const characters = [...text];
  return ({ start, end }) => characters.slice(start, end).join('');
}

export function wordsOf({ text, gaps }: Segmented): string[] {
  const words: string[] = [];
  let [start, end] = [0, 0];
  for (let gap = 0; gap <= gaps.length && text; gap++) {
    end += text.codePointAt(end)! > 0xffff ? 2 : 1;
    if (gap === gaps.length || gaps.charCodeAt(gap) === CUT_CODE)
      words.push(text.slice(start, (start = end)));
  }
  return words;
}

/** Each character's tag, or null where a gap beside it is unknown. */
export function tagsOf(gaps: Gaps): (Tag | null)[] {
  return Array.from({ length: gaps.length + 1 }, (_, i) => {
    const before = gaps[i - 1] ?? CUT;
    const after = gaps[i] ?? CUT;
    if (before === UNKNOWN || after === UNKNOWN) return null;
    if (before === CUT) return after === CUT ? 'S' : 'B';
    return after === CUT ? 'E' : 'M';
  });
}

export const withGap = (gaps: Gaps, index: number, gap: Gap): Gaps =>
  gaps.slice(0, index) + gap + gaps.slice(index + 1);

/** Builds gaps from others of the same length, mark by mark. */
export function mapGaps(gaps: Gaps, change: (gap: string, index: number) => string): Gaps {
  let result = '';
  for (let i = 0; i < gaps.length; i++) result += change(gaps[i], i);
  return result;
}

/** `over` wherever it is decided, and `under` elsewhere. */
export function overlay(over: Gaps, under: Gaps): Gaps {
  if (isComplete(over)) return over;
  if (over.length === under.length && !countDecided(over)) return under;
  return mapGaps(over, (gap, i) => (gap === UNKNOWN ? under[i] : gap));
}
