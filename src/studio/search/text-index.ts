import { fold, foldUnit } from '../../text/fold.ts';
import type { Span } from '../../text/gaps.ts';

/** The sentences of a range of ids. */
export interface Shelf {
  ids: number[];
  texts: string[];
  /** The folded texts, each followed by a line feed, which folding never leaves in a text. */
  folded: string;
  /** Where each folded text starts, and then where the last ends. */
  starts: number[];
  /** Whether folding changed each text. */
  changed: boolean[];
  /** Whether each text, as written or folded, has a character of two UTF-16 units. */
  astral: boolean[];
}

/** A match, in UTF-16 units of a sentence's folded text, or of its text as written. */
export interface Match extends Span {
  id: number;
  text: string;
  folded: boolean;
}

/** Hears of each match, and gives false to end the scan. */
export type Visitor = (shelf: Shelf, index: number, start: number, end: number, folded: boolean) => boolean;

const SHELF_IDS = 2048;
const SURROGATE = /[\ud800-\udfff]/;

/** Texts in memory, on shelves that are filled again one by one as their sentences change. */
export class TextIndex {
  private shelves: (Shelf | undefined)[] = [];

  constructor(private readonly load: (first: number, last: number) => { id: number; text: string }[]) {}

  /** Drops the shelves of these sentences, or for null all. */
  forget(ids: number[] | null): void {
    if (!ids) this.shelves = [];
    else for (const id of ids) this.shelves[Math.floor(id / SHELF_IDS)] = undefined;
  }

  /** Fills each missing shelf as it is reached. */
  *upTo(lastId: number): Generator<Shelf> {
    for (let i = 0; i * SHELF_IDS <= lastId; i++) yield (this.shelves[i] ??= this.fill(i * SHELF_IDS));
  }

  private fill(first: number): Shelf {
    const rows = this.load(first, first + SHELF_IDS - 1);
    const texts = rows.map(({ text }) => text);
    return { ids: rows.map(({ id }) => id), texts, ...foldAll(texts) };
  }
}

const IRREGULAR = 0xffff;
/** `foldUnit` of each unit that has been met. */
const foldedUnits = new Uint16Array(0x10000);

/** Folds one text in place, as far as its units are regular. */
function foldUnits(units: Uint16Array, start: number, end: number): 'same' | 'changed' | 'irregular' {
  let difference = 0;
  for (let at = start; at < end; at++) {
    const unit = units[at];
    const folded = (foldedUnits[unit] ||= foldUnit(unit) ?? IRREGULAR);
    if (folded === IRREGULAR) return 'irregular';
    difference |= folded ^ unit;
    units[at] = folded;
  }
  return difference ? 'changed' : 'same';
}

/** The first search waits for this. Nearly all texts fold unit by unit, which is much quicker than `fold`. */
function foldAll(texts: string[]): Omit<Shelf, 'ids' | 'texts'> {
  const bytes = Buffer.from([...texts, ''].join('\n'), 'utf16le');
  const units = new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
  const shelf = { starts: [0], changed: [] as boolean[], astral: [] as boolean[] };
  const pieces: string[] = [];
  let [start, copied] = [0, 0];
  for (const text of texts) {
    const end = start + text.length;
    const outcome = foldUnits(units, start, end);
    const folded = outcome === 'irregular' ? fold(text) : null;
    if (folded !== null) {
      pieces.push(bytes.toString('utf16le', 2 * copied, 2 * start), folded);
      copied = end;
    }
    shelf.starts.push(shelf.starts.at(-1)! + (folded ?? text).length + 1);
    shelf.changed.push(folded === null ? outcome === 'changed' : folded !== text);
    shelf.astral.push(folded !== null && SURROGATE.test(text + folded));
    start = end + 1;
  }
  return { ...shelf, folded: [...pieces, bytes.toString('utf16le', 2 * copied)].join('') };
}

export const foldedText = ({ folded, starts }: Shelf, index: number): string =>
  folded.slice(starts[index], starts[index + 1] - 1);

/** Finds every occurrence of a string, overlapping ones too, whatever its width or case. */
export function scanString(shelves: Shelf[], string: string, visit: Visitor): void {
  const needle = fold(string);
  if (!needle) return;
  const pattern = new RegExp(needle.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'gi');
  for (const shelf of shelves) {
    const { folded, starts } = shelf;
    let index = 0;
    for (pattern.lastIndex = 0; pattern.test(folded); pattern.lastIndex -= needle.length - 1) {
      const at = pattern.lastIndex - needle.length;
      while (starts[index + 1] <= at) index++;
      if (!visit(shelf, index, at - starts[index], pattern.lastIndex - starts[index], true)) return;
    }
  }
}

/**
 * Tries a global pattern on each sentence as it is written and, where that finds nothing, as it is folded. So
 * `[ｦ-ﾟ]` finds half-width kana, and `\d` finds full-width digits. Empty matches do not count.
 */
export function scanPattern(shelves: Shelf[], wide: RegExp, visit: Visitor): void {
  // Without the u flag V8 is up to twice as quick, and the same on text with no surrogates unless the pattern needs it.
  const narrow =
    /\\[pPu]/.test(wide.source) || SURROGATE.test(wide.source) ? wide : new RegExp(wide.source, 'g');
  let going = true;
  const scan = (shelf: Shelf, index: number, text: string, folded: boolean) => {
    const pattern = shelf.astral[index] ? wide : narrow;
    let found = false;
    pattern.lastIndex = 0;
    for (let match; going && (match = pattern.exec(text));) {
      if (match[0]) {
        found = true;
        going = visit(shelf, index, match.index, pattern.lastIndex, folded);
      } else pattern.lastIndex += (text.codePointAt(match.index) ?? 0) > 0xffff ? 2 : 1;
    }
    return found;
  };
  for (const shelf of shelves) {
    for (let index = 0; going && index < shelf.ids.length; index++) {
      const text = shelf.texts[index];
      if (!scan(shelf, index, text, false) && shelf.changed[index])
        scan(shelf, index, foldedText(shelf, index), true);
    }
  }
}
