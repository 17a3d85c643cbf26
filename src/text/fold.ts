// Search sees text folded: by NFKC, with radicals as kanji, without variation selectors, and on one line.
// Stored text never is.
import { lengthOf, type Span } from './gaps.ts';
import { graphemeGaps, mayCombine } from './graphemes.ts';
import { compatibilityForm } from './radicals.ts';

const MAY_CHANGE = /[^\x20-\x7e\u3001-\u3029\u3041-\u3096\u30a1-\u30fe\u4e00-\u9fff]/gu;
const folds = new Map<string, string>();

function foldGrapheme(grapheme: string): string {
  let folded = folds.get(grapheme);
  if (folded === undefined) {
    // Normalising a long run of marks takes quadratic time.
    folded = compatibilityForm(grapheme.slice(0, 32).replace(/\p{Variation_Selector}/gu, '')).replace(
      /\r\n?|\n/,
      ' ',
    );
    if (grapheme.length <= 2) folds.set(grapheme, folded);
  }
  return folded;
}

export function graphemesOf(text: string, inside = graphemeGaps(text)): string[] {
  const graphemes: string[] = [];
  let [gap, next] = [-1, 0];
  for (const character of text) {
    if (inside[next] === gap++) {
      graphemes[graphemes.length - 1] += character;
      next++;
    } else graphemes.push(character);
  }
  return graphemes;
}

/** Folds grapheme by grapheme, so that every piece of the result comes from one place in `text`. */
export function fold(text: string): string {
  if (text.search(MAY_CHANGE) < 0) return text;
  const inside = graphemeGaps(text);
  return inside.length
    ? graphemesOf(text, inside).map(foldGrapheme).join('')
    : text.replace(MAY_CHANGE, foldGrapheme);
}

/** What a UTF-16 unit folds to among others of its kind. Null if it may combine, or does not fold to one unit. */
export function foldUnit(unit: number): number | null {
  const character = String.fromCharCode(unit);
  const folded = fold(character);
  return mayCombine(character) || folded.length !== 1 ? null : folded.charCodeAt(0);
}

/**
 * Maps a stretch of UTF-16 units of `fold(text)`, or of `text` itself if not `folded`, to the code points of the
 * whole graphemes that it touches.
 */
export function locator(text: string, folded = true): (units: Span) => Span {
  if (text.search(MAY_CHANGE) < 0) return ({ start, end }) => ({ start, end });
  const origins: Span[] = [];
  let start = 0;
  for (const grapheme of graphemesOf(text)) {
    const span = { start, end: (start += grapheme.length > 1 ? lengthOf(grapheme) : 1) };
    for (let units = (folded ? foldGrapheme(grapheme) : grapheme).length; units > 0; units--)
      origins.push(span);
  }
  return (units) => ({ start: origins[units.start].start, end: origins[units.end - 1].end });
}

/** For each place before, between and after the code points of `text`, its place in `fold(text)`; -1 inside a grapheme. */
export function foldedPlaces(text: string): number[] {
  const places = [0];
  let place = 0;
  for (const grapheme of graphemesOf(text)) {
    for (let inside = lengthOf(grapheme) - 1; inside > 0; inside--) places.push(-1);
    places.push((place += foldGrapheme(grapheme).length));
  }
  return places;
}
