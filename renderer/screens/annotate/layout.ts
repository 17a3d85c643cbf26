// The measures of board.css, so that keys can move by line without asking the page, which may be a key behind.
import { CUT, overlay, type Span } from '../../../src/text/gaps.ts';
import { type Card, partAt, stopBeside } from './card.ts';

const WIDE_EMS = 1.42;
const NARROW_EMS = 0.95;
const rowHeight = (size: number) => 1.5 * size + 44;

export const isNarrow = (text: string): boolean => /^[ -\u024f\uff61-\uff9f]$/.test(text);

export const columnsOf = (width: number, size: number): number =>
  Math.max(1, Math.floor((width / size - 0.3) / WIDE_EMS));

const emsAt = (card: Card, offset: number): number =>
  stopBeside(card, offset, 1) === offset + 1 && isNarrow(card.characters[offset]) ? NARROW_EMS : WIDE_EMS;

/** The lines of a board without fields. They end with the words that the card opened with, so a toggle moves nothing. */
export function linesOf(card: Card, part: Span, columns: number): Span[] {
  const opened = overlay(card.suggestion, card.settled);
  const lines: Span[] = [];
  for (let start = part.start; start < part.end; start = lines.at(-1)!.end) {
    let [end, cut, left] = [start, 0, columns * WIDE_EMS + 0.01];
    while (end < part.end && (left -= emsAt(card, end)) >= 0) {
      end = stopBeside(card, end, 1);
      if (end === part.end || opened[end - 1] === CUT) cut = end;
    }
    lines.push({ start, end: cut || end });
  }
  return lines;
}

/** Type shrinks by up to a third to keep a sentence in view, since confirming vouches for all of it. */
export function fittedSize(preferred: number, card: Card, part: Span, width: number, height: number): number {
  const least = Math.max(18, (2 * preferred) / 3);
  let size = preferred;
  while (size - 1 >= least && linesOf(card, part, columnsOf(width, size)).length * rowHeight(size) > height)
    size--;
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
  const lineAt = (offset: number) =>
    linesOf(card, partAt(card, offset), columns).find(({ end }) => offset <= end)!;
  const from = lineAt(card.cursor);
  if (direction > 0 ? from.end === card.characters.length : !from.start) return direction > 0 ? from.end : 0;
  const to = lineAt(direction > 0 ? from.end + 1 : from.start);
  let left = 0;
  for (let at = from.start; at < card.cursor; at = stopBeside(card, at, 1)) left += emsAt(card, at);
  let offset = to.start;
  do {
    left -= emsAt(card, offset);
    offset = stopBeside(card, offset, 1);
  } while (left > NARROW_EMS / 2 && offset < to.end);
  return offset;
}
