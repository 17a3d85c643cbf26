// The measures of board.css, so that keys can move by line without asking the page, which may be a key behind.
import { type Card, stopBeside } from './card.ts';

const WIDE_EMS = 1.42;
const NARROW_EMS = 0.95;
const rowHeight = (size: number) => 1.5 * size + 44;

export const isNarrow = (text: string): boolean => /^[ -\u024f\uff61-\uff9f]$/.test(text);

export const columnsOf = (width: number, size: number): number =>
  Math.max(1, Math.floor((width / size - 0.3) / WIDE_EMS));

/** Type shrinks by up to a third to keep a sentence in view, since confirming vouches for all of it. */
export function fittedSize(preferred: number, cells: number, width: number, height: number): number {
  const least = Math.max(18, (2 * preferred) / 3);
  let size = preferred;
  while (size - 1 >= least && Math.ceil(cells / columnsOf(width, size)) * rowHeight(size) > height) size--;
  return size;
}

/** The offset a line above or below the cursor, or the sentence's end. */
export function lineBeside(card: Card, columns: number, direction: 1 | -1): number {
  let offset = card.cursor;
  for (let left = columns * WIDE_EMS; left > NARROW_EMS / 2;) {
    const next = stopBeside(card, offset, direction);
    left -= isNarrow(card.characters[Math.min(offset, next)] ?? '') ? NARROW_EMS : WIDE_EMS;
    offset = next;
  }
  return offset;
}
