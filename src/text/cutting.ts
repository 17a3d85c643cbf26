import { fold, foldedPlaces } from './fold.ts';
import { CUT, type Gaps, JOINED, mapGaps, type Segmented, type Span, UNKNOWN, wordsOf } from './gaps.ts';

/** A way to cut a string within a sentence. It has a mark before and after the string as well as for each gap in it. */
export interface Cutting {
  text: string;
  marks: string;
}

/** The marks around and within a span. The ends of a sentence are cuts. */
export const marksOf = (gaps: Gaps, { start, end }: Span): string =>
  (gaps[start - 1] ?? CUT) + gaps.slice(start, end - 1) + (gaps[end - 1] ?? CUT);

/** The marks that make a span one word. */
export const wordMarks = ({ start, end }: Span): string => CUT + JOINED.repeat(end - start - 1) + CUT;

/** Gaps of the given length that say what `marks` do from code point `start` on, and nothing else. */
export const placeMarks = (marks: string, start: number, length: number): Gaps =>
  (UNKNOWN.repeat(start) + marks).slice(1, length + 1).padEnd(length, UNKNOWN);

/** Whether `marks` say all that `wanted` says. */
export function satisfies(marks: string, wanted: string): boolean {
  for (let i = 0; i < wanted.length; i++) if (wanted[i] !== UNKNOWN && wanted[i] !== marks[i]) return false;
  return true;
}

/** The stretch between the nearest cuts before and after a gap: a word if it is joined, two if it is cut. */
export function wordsAround(gaps: Gaps, gap: number): Span {
  const next = gaps.indexOf(CUT, gap + 1);
  return { start: gap ? gaps.lastIndexOf(CUT, gap - 1) + 1 : 0, end: next < 0 ? gaps.length + 1 : next + 1 };
}

/**
 * Reads `天気|予報`. A bar at either end asks for a cut there, which is otherwise left open. The full-width bar that
 * an IME types is a bar too, and a backslash makes the next character plain.
 */
export function parseCutting(notation: string): Cutting {
  let [text, marks, next] = ['', '', UNKNOWN];
  for (const [token, escaped] of notation.matchAll(/\\([|｜\\])|[^]/gu)) {
    if (token === '|' || token === '｜') next = CUT;
    else {
      text += escaped ?? token;
      marks += next;
      next = JOINED;
    }
  }
  return { text, marks: marks + (next === CUT ? CUT : UNKNOWN) };
}

const spellWord = (word: string) => word.replace(/[|｜\\]/g, '\\$&');

export const spellWords = (words: Segmented): string => wordsOf(words).map(spellWord).join('|');

export const innerOf = ({ text, marks }: Cutting): Segmented => ({ text, gaps: marks.slice(1, -1) });

export const spellCutting = (cutting: Cutting): string =>
  (cutting.marks.startsWith(CUT) ? '|' : '') +
  spellWords(innerOf(cutting)) +
  (cutting.marks.endsWith(CUT) ? '|' : '');

/** The marks that cut another spelling of a string alike. Null if it is another string, or if a grapheme would be cut. */
export function carry(cutting: Cutting, text: string): string | null {
  if (fold(cutting.text).toLowerCase() !== fold(text).toLowerCase()) return null;
  const [from, to] = [foldedPlaces(cutting.text), foldedPlaces(text)];
  if (from.some((place, i) => place >= 0 && cutting.marks[i] === CUT && !to.includes(place))) return null;
  return mapGaps(
    UNKNOWN.repeat(to.length),
    (_, i) => (to[i] >= 0 && cutting.marks[from.indexOf(to[i])]) || JOINED,
  );
}
