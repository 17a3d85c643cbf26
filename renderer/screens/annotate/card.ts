import { shallowReactive } from 'vue';
import type { Question } from '../../../src/studio/queue/queue.ts';
import {
  CUT,
  type Gaps,
  mapGaps,
  overlay,
  type Segmented,
  type Span,
  UNKNOWN,
} from '../../../src/text/gaps.ts';
import { STATUS } from '../../../src/text/gold.ts';
import { graphemeGaps } from '../../../src/text/graphemes.ts';
import type { OutputOf } from '../../api/client.ts';
import { hasRows, rowsIn } from './rows.ts';

export type Fetched = OutputOf<'sentence/get'> & Partial<Pick<Question, 'reason'>>;

/** An item in the editor. Its decisions and `shown` follow each key, ahead of the server. */
export interface Card extends Fetched {
  characters: string[];
  /** Gaps inside a grapheme. */
  inside: Set<number>;
  /** What was suggested when the card was opened; unknown where a gap had been decided. */
  suggestion: Gaps;
  /** What was decided when it was opened or last confirmed. Going back to the suggestion leaves those gaps decided. */
  settled: Gaps;
  /** The `look` of each row that has been on screen. */
  seen: Set<string>;
  /** The gaps that are worth a look, in reading order. */
  doubtful: number[];
  /** An offset between characters, from 0 to the length. It is on gap `cursor - 1`. */
  cursor: number;
  /** The other end of the selection. */
  anchor: number | null;
  /** Counts edits, so that an answer that one has overtaken is dropped. */
  revision: number;
  changedElsewhere: boolean;
  /** Suggestions have changed since it was left, so it is fetched anew when it is opened again. */
  outdated: boolean;
}

/** What stays as it is while a card is open, and through a reload. */
const FROZEN = [
  'id',
  'reason',
  'suggestedBy',
  'suggestion',
  'errorProbabilities',
  'doubtful',
  'alternatives',
  'settled',
  'suggestions',
  'cursor',
] as const;
export type Frozen = Pick<Card, (typeof FROZEN)[number]>;

/** What follows the server. */
const FOLLOWED = [
  'gold',
  'own',
  'status',
  'sealed',
  'decided',
  'state',
  'split',
  'attributes',
  'hasOwnFields',
  'contested',
  'flags',
  'neighbours',
] as const;

/** A gap is marked where it is at least this likely to be wrong. A hard sentence has two or three such. */
export const GAP_DOUBT = 0.06;
/** A longer sentence is shown and confirmed in parts of this many characters. */
const PART = 300;
const DIGITS = 9;

export const range = (from: number, to: number): number[] =>
  Array.from({ length: Math.max(0, to - from) }, (_, i) => from + i);

/** The gaps in a span and at its two ends. */
export const gapsAround = ({ shown }: Fetched, { start, end }: Span): number[] =>
  range(Math.max(0, start - 1), Math.min(end, shown.length));

const suggestionOf = ({ shown, decided }: Fetched) =>
  mapGaps(shown, (gap, i) => (decided[i] === UNKNOWN ? gap : UNKNOWN));

const worstFirst = ({ errorProbabilities: doubts }: Fetched, gaps: number[]) =>
  gaps.toSorted((a, b) => doubts[b]! - doubts[a]!);

/** A young model doubts nearly everything, so only the worst are marked: no more than there are keys for. */
function doubtfulOf(item: Fetched): number[] {
  const { errorProbabilities: doubts, span } = item;
  if (span) return gapsAround(item, span).filter((gap) => doubts[gap] !== null);
  const most = Math.min(DIGITS * Math.ceil(doubts.length / PART), 3 + Math.floor(doubts.length / 8));
  const marked = range(0, doubts.length).filter((gap) => (doubts[gap] ?? 0) >= GAP_DOUBT);
  return worstFirst(item, marked)
    .slice(0, most)
    .sort((a, b) => a - b);
}

export function toCard(item: Fetched): Card {
  const card = shallowReactive<Card>({
    ...item,
    characters: [...item.text],
    inside: new Set(graphemeGaps(item.text)),
    suggestion: suggestionOf(item),
    settled: item.decided,
    seen: new Set(),
    doubtful: doubtfulOf(item),
    cursor: 0,
    anchor: null,
    revision: 0,
    changedElsewhere: false,
    outdated: false,
  });
  startAt(card, item.span ?? partWith(card, item.decided.indexOf(UNKNOWN)));
  // The line above the sentence names this place, though a blank elsewhere is more urgent still.
  if (item.reason?.kind === 'doubt' && item.reason.word) moveTo(card, item.reason.word.start);
  return card;
}

/** Puts the cursor on the most doubtful gap or word of a span, or else on its first gap. */
export function startAt(card: Card, span: Span): void {
  const { errorProbabilities: doubts } = card;
  const last = card.scheme.fields.length ? span.end - 2 : span.end - 1;
  const open = gapsAround(card, span).filter(
    (gap) => doubts[gap] !== null && (card.span || (gap >= span.start && gap <= last)),
  );
  const [gap = span.start] = worstFirst(card, open);
  const [word] = rowsIn(card, span).sort((a, b) => b.doubt - a.doubt);
  // With fields, the cursor starts in front of a word unless a gap is in doubt.
  const isOnWord = word && (doubts[gap] ?? 0) < Math.max(word.doubt, GAP_DOUBT);
  moveTo(card, isOnWord ? word.start : gap + 1);
}

/** The offsets that the jump keys go to: each doubtful gap, and each word on screen with a doubtful or blank field. */
export function doubtStops(card: Card): number[] {
  const words = rowsIn(card, askedOf(card)).flatMap(({ start, doubt }) => (doubt ? start : []));
  return [...new Set([...card.doubtful.map((gap) => gap + 1), ...words])].sort((a, b) => a - b);
}

/** Takes in what the server now has. What was suggested stays as it was. */
export function absorb(card: Card, fresh: Fetched, { settles = false } = {}): void {
  const { decided } = fresh;
  const suggestion = overlay(card.suggestion, suggestionOf(fresh));
  const errorProbabilities = card.errorProbabilities.map(
    (doubt, gap) => doubt ?? fresh.errorProbabilities[gap],
  );
  if (suggestion !== card.suggestion)
    Object.assign(card, { errorProbabilities, doubtful: doubtfulOf({ ...card, errorProbabilities }) });
  // Most of what comes back is the person's own edit, which need not be drawn again.
  for (const key of FOLLOWED)
    if (JSON.stringify(card[key]) !== JSON.stringify(fresh[key])) Object.assign(card, { [key]: fresh[key] });
  Object.assign(card, {
    suggestion,
    settled: settles ? decided : mapGaps(card.settled, (gap, i) => (decided[i] === UNKNOWN ? UNKNOWN : gap)),
    shown: overlay(decided, suggestion),
  });
}

export const freeze = (card: Card): Frozen =>
  Object.fromEntries(FROZEN.map((key) => [key, card[key]])) as Frozen;

/** Makes a card that has been fetched anew suggest what it did before. */
export function thaw(card: Card, frozen: Frozen): void {
  const fresh = { ...card };
  Object.assign(card, frozen);
  absorb(card, fresh);
}

/** The gaps where a ruling lies over the person's own vote. */
export const overruledGaps = ({ status, own, gold }: Card): number[] =>
  status.includes(STATUS.ruled)
    ? range(0, status.length).filter(
        (i) => status[i] === STATUS.ruled && ![UNKNOWN, gold[i]].includes(own[i]),
      )
    : [];

/** The person's own decisions, which their next edit starts from. The lead's include the rulings. */
export const ownDecisions = ({ status, own, gold }: Fetched, isLead: boolean): Gaps =>
  isLead ? mapGaps(own, (gap, i) => (status[i] === STATUS.ruled ? gold[i] : gap)) : own;

/** Whether the cursor can rest at an offset. An imported cut inside a grapheme can be reached, and so joined. */
export const isStop = (card: Card, offset: number): boolean =>
  !card.inside.has(offset - 1) || card.shown[offset - 1] === CUT;

/** The next stop after `from` in a direction, or `from` itself at the sentence's end. */
export function stopBeside(card: Card, from: number, direction: 1 | -1): number {
  let offset = from + direction;
  while (!isStop(card, offset)) offset += direction;
  return Math.min(card.characters.length, Math.max(0, offset));
}

export function moveTo(card: Card, offset: number, select = false): void {
  const within = Math.min(card.characters.length, Math.max(0, offset));
  card.anchor = select ? (card.anchor ?? card.cursor) : null;
  card.cursor = isStop(card, within) ? within : stopBeside(card, within, 1);
}

export function selectionOf({ anchor, cursor }: Card): Span | null {
  return anchor === null || anchor === cursor
    ? null
    : { start: Math.min(anchor, cursor), end: Math.max(anchor, cursor) };
}

/** The whole words that a span touches. */
export function wordsAround(gaps: Gaps, { start, end }: Span): Span {
  const next = gaps.indexOf(CUT, end - 1);
  return {
    start: start ? gaps.lastIndexOf(CUT, start - 1) + 1 : 0,
    end: next < 0 ? gaps.length + 1 : next + 1,
  };
}

/** The word that the cursor is in or in front of. */
export function wordAt({ shown, cursor }: Card): Span {
  const start = Math.min(cursor, shown.length);
  return wordsAround(shown, { start, end: start + 1 });
}

/**
 * The part of the sentence that is on screen while the cursor is at an offset. Between two parts that is the earlier,
 * whose last gap it is, but with fields the later, whose first word it is in front of.
 */
export function partAt(card: Card, offset: number): Span {
  const { length } = card.characters;
  if (length <= PART) return { start: 0, end: length };
  const origin = card.span ? card.span.start - PART / 2 : 0;
  const edge = (part: number) => {
    const at = Math.min(length, Math.max(0, origin + part * PART));
    return isStop(card, at) ? at : stopBeside(card, at, 1);
  };
  let part = Math.floor((Math.max(1, offset) - 1 - origin) / PART);
  if (offset > 0 && offset <= edge(part)) part--;
  if (card.scheme.fields.length && offset < length && offset === edge(part + 1)) part++;
  return { start: edge(part), end: edge(part + 1) };
}

/** The part that confirms a gap. */
export const partWith = (card: Card, gap: number): Span =>
  partAt(card, card.scheme.fields.length ? Math.max(0, gap) : gap + 1);

/** What confirming decides. An asked span grows with its words, so that no word is left half decided. */
export const askedOf = (card: Card): Span =>
  card.span ? wordsAround(card.shown, card.span) : partAt(card, card.cursor);

/** The doubtful gaps on screen that the keys 1 to 9 toggle. Where words have rows, the digits are for those. */
export function numberedGaps(card: Card, { start, end } = partAt(card, card.cursor)): number[] {
  if (hasRows(card)) return [];
  const isContested = (gap: number) =>
    card.status[gap] === STATUS.disputed || card.status[gap] === STATUS.ruled;
  const visible = card.doubtful.filter((gap) => gap >= start && gap < end && !isContested(gap));
  return worstFirst(card, visible)
    .slice(0, DIGITS)
    .sort((a, b) => a - b);
}

export const excerptOf = (characters: string[], gaps: Gaps, { start, end }: Span): Segmented => ({
  text: characters.slice(start, end).join(''),
  gaps: gaps.slice(start, end - 1),
});
