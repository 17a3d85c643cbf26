// A reading or a lemma is stored as an edit of the word: which text to start from, how many of its last letters to
// drop, and what to add. So most take a byte or a few, and a word in another width still gets its own spelling back.
import { readingIn } from '../../text/kana.ts';
import { hasSharedCell, sharedLength, type WordRow } from './keys.ts';
import type { Bytes } from './table.ts';

export const TEXT_FIELDS = ['reading', 'lemma', 'lemmaReading', 'pronunciation'] as const;

/** As the kernel's rows/surface.ts numbers them. */
const [SPELLING, HIRAGANA, KATAKANA, READING, NOTHING] = [0, 1, 2, 3, 4];
const SOURCES = 5;
const MOST_DROPPED = 24;
/** Stands for the reading with ー in some places, which a number then gives. */
const LENGTHENED = 127;
/** The kernel counts letters, of which these are no whole ones. */
const PART_OF_LETTER = /[\p{M}\u{10000}-\u{10ffff}]|\uff9e|\uff9f/u;
const WIDE_OR_NARROW = /[\uff01-\uff9f]/;

function writeEdit(out: Bytes, source: number, dropped: number, added: string): void {
  out.byte((1 + source + SOURCES * dropped) | (added ? 0x80 : 0));
  if (added) out.literal(added);
}

/** Writes the edit of a word's spelling that drops so many letters and adds some. Null is a text that nobody knows. */
export function writeChange(out: Bytes, change: { dropped: number; added: string } | null): void {
  if (change) writeEdit(out, SPELLING, change.dropped, change.added);
  else out.byte(0);
}

/** A bit for each letter of a reading that is ー in `said`, or 0 if that is not all that they differ in. */
function lengthened(reading = '', said: string): number {
  if (reading.length !== said.length || said.length > 28 || !/^[ァ-ー]+$/.test(reading)) return 0;
  let marks = 0;
  for (let i = 0; i < said.length; i++) {
    if (said[i] === reading[i]) continue;
    if (said[i] !== 'ー') return 0;
    marks |= 1 << i;
  }
  return marks;
}

/** Writes an edit for each of `TEXT_FIELDS`. */
export function writeTexts(out: Bytes, { surface, cells, fields }: WordRow): void {
  // UniDic's 語彙素 is the same whatever the width of the word.
  const isLexeme = fields.lemmaReading !== undefined;
  const order = isLexeme ? [KATAKANA, HIRAGANA, SPELLING, READING] : [SPELLING, HIRAGANA, KATAKANA, READING];
  const texts: (string | undefined)[] = [];

  function textOf(source: number): string {
    if (source === SPELLING) return isLexeme && WIDE_OR_NARROW.test(surface) ? '' : surface;
    if (source === READING) return fields.reading ?? '';
    return hasSharedCell(cells) ? '' : readingIn(source === HIRAGANA ? 'juman' : 'unidic', cells);
  }

  for (const field of TEXT_FIELDS) {
    const value = fields[field];
    if (value === undefined) {
      out.byte(0);
      continue;
    }
    const marks = field === 'pronunciation' && lengthened(fields.reading, value);
    if (marks) {
      out.byte(LENGTHENED).number(marks);
      continue;
    }
    let [best, kept, dropped] = [NOTHING, 0, 0];
    for (const source of order) {
      if (kept === value.length || (source === READING && field === 'reading')) break;
      const text = (texts[source] ??= textOf(source));
      const shared = sharedLength(text, value);
      if (shared <= kept || text.length - shared > MOST_DROPPED) continue;
      if (shared < text.length && PART_OF_LETTER.test(text.slice(shared))) continue;
      [best, kept, dropped] = [source, shared, text.length - shared];
    }
    writeEdit(out, best, dropped, value.slice(kept));
  }
}
