import { CUT, type Span, type Tag, tagsOf, UNKNOWN } from '../../../src/text/gaps.ts';
import { STATUS } from '../../../src/text/gold.ts';
import { standInFor } from '../../glyphs.ts';
import { askedOf, type Card, DOUBT_MARGIN, numberedGaps, overruledGaps, stopBeside } from './card.ts';
import { isNarrow } from './layout.ts';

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

export function cellsOf(card: Card, part: Span): Cell[] {
  const { shown, decided, status, margins, characters } = card;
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
    const doubt = open && doubtful.has(gap) ? Math.max(0, 1 - margins[gap]! / DOUBT_MARGIN) : 0;
    const classes = {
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
      key: numbered.indexOf(gap) + 1 || undefined,
      classes,
    });
  }
  return cells;
}
