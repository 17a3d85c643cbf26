// What the keys do to the gaps of the open sentence. Each is shown at once and saved in order.
import {
  CUT,
  type Gap,
  type Gaps,
  JOINED,
  mapGaps,
  overlay,
  type Span,
  type Tag,
  UNKNOWN,
} from '../../../src/text/gaps.ts';
import { toast } from '../../stores/toasts.ts';
import {
  askedOf,
  type Card,
  gapsAround,
  moveTo,
  partAt,
  range,
  selectionOf,
  startAt,
  stopBeside,
} from './card.ts';
import { t } from './messages.ts';
import { usePace } from './pace.ts';
import { useTags } from './tags.ts';
import { useWorkbench } from './workbench.ts';

/** Puts decisions on the card, and gives the edit's part that says so. */
function apply(card: Card, decisions: Map<number, string>) {
  const base = card.own;
  card.own = mapGaps(base, (gap, i) => decisions.get(i) ?? gap);
  card.decided = overlay(card.own, card.decided);
  card.shown = overlay(card.decided, card.shown);
  return { sentence: card.id, base, gaps: card.own };
}

function decide(card: Card, decisions: [gap: number, state: string][]): void {
  const edit = apply(card, new Map(decisions));
  if (edit.gaps !== edit.base) useWorkbench().save(card, { action: 'decide', ...edit });
  moveTo(card, card.cursor);
}

export function toggle(card: Card, gap: number | undefined): void {
  if (gap === undefined || !card.shown[gap]) return;
  moveTo(card, gap + 1);
  decide(card, [[gap, card.shown[gap] === CUT ? JOINED : CUT]]);
}

function enclose(card: Card, span: Span, before: Gap, after: Gap): void {
  const stateOf = (gap: number) => (gap === span.start - 1 ? before : gap === span.end - 1 ? after : JOINED);
  decide(
    card,
    gapsAround(card, span).map((gap) => [gap, stateOf(gap)]),
  );
}

export function makeWord(card: Card): void {
  const selection = selectionOf(card);
  if (selection) enclose(card, selection, CUT, CUT);
  else toast(t('selectFirst'));
}

/** Tags the character after the cursor and steps over it, as typing does. */
export function typeTag(card: Card, tag: Tag): void {
  const span = { start: card.cursor, end: stopBeside(card, card.cursor, 1) };
  const [begins, ends] = ['BS'.includes(tag), 'ES'.includes(tag)];
  if (span.start === span.end) return;
  if ((span.start === 0 && !begins) || (span.end === card.characters.length && !ends))
    return toast(t('impossibleTag', { tag }));
  enclose(card, span, begins ? CUT : JOINED, ends ? CUT : JOINED);
  moveTo(card, span.end);
}

/** The suggestion, then the next best segmentations. */
export const choicesOf = (card: Card): Gaps[] =>
  card.alternatives.length ? [overlay(card.suggestion, card.alternatives[0]), ...card.alternatives] : [];

/** The gaps on which the choices differ. */
export const contestedOf = (choices: Gaps[]): number[] =>
  range(0, choices[0]?.length ?? 0).filter((gap) =>
    choices.some((choice) => choice[gap] !== choices[0][gap]),
  );

/** An alternative keeps corrections on which the choices have no quarrel. The suggestion takes all of them back. */
export function choose(card: Card, place: number): void {
  const choices = choicesOf(card);
  const choice = choices[place];
  if (!choice) return;
  const contested = contestedOf(place ? choices : [choice, card.shown]);
  const differing = contested.filter((gap) => choice[gap] !== card.shown[gap]);
  if (differing.length) moveTo(card, differing[0] + 1);
  decide(
    card,
    differing.map((gap) => [gap, choice[gap]]),
  );
}

export function confirm(card: Card): void {
  const asked = askedOf(card);
  const gaps = gapsAround(card, asked).filter((gap) => card.span || gap >= asked.start);
  const suggested = gaps.filter((gap) => card.suggestion[gap] !== UNKNOWN);
  const corrected = suggested.filter((gap) => card.suggestion[gap] !== card.shown[gap]);
  // Cutting a sentence that came with no suggestion corrects nothing.
  const effort =
    suggested.length && card.suggestedBy !== 'none'
      ? { asked: suggested.length, corrected: corrected.length }
      : undefined;
  const edit = apply(card, new Map(gaps.map((gap) => [gap, card.shown[gap]])));
  useWorkbench().save(card, { action: 'confirm', ...edit, effort, ...useTags().accept(card, asked) });
  usePace().record(`${card.id}:${card.span?.start ?? asked.start}`, effort);

  const open = card.span ? -1 : card.decided.indexOf(UNKNOWN);
  if (open >= 0) startAt(card, partAt(card, open + 1));
  else useWorkbench().advance();
}
