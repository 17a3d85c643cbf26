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

const [UNIT_HEIGHT, FIELD_HEIGHT, LINE_GAP] = [12, 16, 12];

/** The measures of a line that has so many fields above and below its words, and the same for the style sheets. */
export function interlinearOf(preferred: number, above: number, below: number) {
  const size = Math.round(0.8 * preferred);
  const textHeight = Math.ceil(1.5 * size) + 5;
  const lineHeight = above * UNIT_HEIGHT + textHeight + below * FIELD_HEIGHT + LINE_GAP;
  const pixels = {
    'unit-height': UNIT_HEIGHT,
    'units-height': above * UNIT_HEIGHT,
    'text-height': textHeight,
    'field-height': FIELD_HEIGHT,
    'line-gap': LINE_GAP,
    'line-height': lineHeight,
  };
  const style = Object.fromEntries(
    Object.entries(pixels).map(([name, value]) => [`--${name}`, `${value}px`]),
  );
  return { size, lineHeight, style };
}

/** With fields a line holds any number of characters, so the page is asked for the word above or below. */
export function wordBeside(card: Card, direction: 1 | -1): number {
  const words = Array.from(document.querySelectorAll<HTMLElement>('[data-word]'));
  const from = words.findLast(({ dataset }) => Number(dataset.word) <= card.cursor) ?? words.at(0);
  const beyond = words.filter(({ offsetTop }) => direction * (offsetTop - from!.offsetTop) > 0);
  const distance = ({ offsetTop, offsetLeft }: HTMLElement) =>
    100 * Math.abs(offsetTop - from!.offsetTop) + Math.abs(offsetLeft - from!.offsetLeft);
  const [nearest] = beyond.sort((a, b) => distance(a) - distance(b));
  return nearest ? Number(nearest.dataset.word) : direction > 0 ? card.characters.length : 0;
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
