import { CUT, type Span, type Tag, tagsOf, UNKNOWN } from '../../../src/text/gaps.ts';
import { STATUS } from '../../../src/text/gold.ts';
import { standInFor } from '../../glyphs.ts';
import { askedOf, type Card, GAP_DOUBT, numberedGaps, overruledGaps, stopBeside } from './card.ts';
import { isNarrow } from './layout.ts';
import type { Row } from './rows.ts';

/** The statuses of a gap that have a mark of their own. */
export const VERDICTS = ['own', 'disputed', 'ruled'] as const;

/** A grapheme on the board, with the gap after it. */
interface Cell extends Span {
  text: string;
  glyph: string;
  tag: Tag;
  cut: boolean;
  /** From 0 to 1. */
  doubt: number;
  /** The digit that toggles the gap. */
  key?: number;
  classes: Record<string, boolean>;
}

/** From 0 at the least doubt that is marked to 1 at even odds. */
const strengthOf = (doubt: number) => Math.max(0, Math.log(doubt / GAP_DOUBT) / Math.log(0.5 / GAP_DOUBT));

export function cellsOf(card: Card, part: Span): Cell[] {
  const { shown, decided, status, errorProbabilities, characters } = card;
  const asked = card.span ? askedOf(card) : part;
  const numbered = numberedGaps(card, part);
  const doubtful = new Set(card.doubtful);
  const overruled = new Set(overruledGaps(card));
  const cells: Cell[] = [];
  for (let start = part.start, end; start < part.end; start = end) {
    end = stopBeside(card, start, 1);
    const gap = end - 1;
    const text = characters.slice(start, end).join('');
    const standIn = standInFor(text);
    const tag = tagsOf((shown[start - 1] ?? CUT) + (shown[gap] ?? CUT))[1]!;
    const cut = shown[gap] === CUT;
    const open = decided[gap] === UNKNOWN;
    const doubt = open && doubtful.has(gap) ? strengthOf(errorProbabilities[gap]!) : 0;
    const key = numbered.indexOf(gap) + 1 || undefined;
    const classes = {
      marked: cut || !open || !!key || doubt > 0 || VERDICTS.some((name) => status[gap] === STATUS[name]),
      'in-glow': doubt > 0 || !!cells.at(-1)?.doubt,
      begins: tag === 'B' || tag === 'S',
      ends: tag === 'E' || tag === 'S',
      cut,
      decided: gap < shown.length && !open,
      unshared: status[gap] === STATUS.own,
      disputed: status[gap] === STATUS.disputed,
      ruled: status[gap] === STATUS.ruled,
      overruled: overruled.has(gap),
      doubtful: doubt > 0,
      blank: !!standIn,
      narrow: isNarrow(text),
      context: end <= asked.start || start >= asked.end,
      asked: !!card.span && start >= asked.start && end <= asked.end,
    };
    cells.push({
      start,
      end,
      text,
      glyph: standIn ?? text,
      tag,
      cut,
      doubt,
      key,
      classes,
    });
  }
  return cells;
}

/** Cells that stand together on a line. With `row`, a word's fields stand under them. */
export interface Column {
  cells: Cell[];
  row?: Row;
  /** The row of the word after it. */
  next?: Row;
}

/** A column for each word. One that is wider than `most` cells goes on in further columns, so that all lines are as high. */
export function columnsFor(cells: Cell[], rows: Row[], most: number): Column[] {
  const places = new Map(rows.map(({ start }, place) => [start, place]));
  const columns: Column[] = [];
  for (const cell of cells) {
    const [place, last] = [places.get(cell.start), columns.at(-1)];
    if (place !== undefined) columns.push({ cells: [cell], row: rows[place], next: rows[place + 1] });
    else if (last && last.cells.length < most) last.cells.push(cell);
    else columns.push({ cells: [cell] });
  }
  return columns;
}
