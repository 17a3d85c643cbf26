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
import { decidedIn, type GoldView, STATUS, viewAfter } from '../../../src/text/gold.ts';
import { useProject } from '../../stores/project.ts';
import { toast } from '../../stores/toasts.ts';
import {
  askedOf,
  type Card,
  gapsAround,
  moveTo,
  overruledGaps,
  ownDecisions,
  partWith,
  range,
  selectionOf,
  startAt,
  stopBeside,
} from './card.ts';
import { acceptFields, showUnseen } from './fields.ts';
import { t } from './messages.ts';
import { useRecurring } from './recurring.ts';
import { useWorkbench } from './workbench.ts';

const isLead = () => useProject().may('lead');

function showView(card: Card, view: GoldView): void {
  const decided = decidedIn(view);
  Object.assign(card, view, { decided, shown: overlay(decided, overlay(card.suggestion, card.shown)) });
}

/** Sets gaps. Unknown takes back a vote, or the lead's ruling, on a gap that had no gold before it. */
function decide(card: Card, decisions: [gap: number, state: string][]): void {
  const states = new Map(decisions);
  // To set a disputed gap is a ruling even where it is the lead's own vote.
  const rulesAsVoted = (gap: string, i: number) =>
    isLead() && card.status[i] === STATUS.disputed && states.get(i) === gap;
  const base = mapGaps(ownDecisions(card, isLead()), (gap, i) => (rulesAsVoted(gap, i) ? UNKNOWN : gap));
  const gaps = mapGaps(base, (gap, i) => states.get(i) ?? gap);
  if (gaps !== base) {
    const overruled = overruledGaps(card);
    const changed = mapGaps(gaps, (gap, i) => (gap === base[i] ? UNKNOWN : gap));
    const { gold, own, status } = viewAfter(card, isLead(), card.sealed, { changed });
    const reopened = (marks: string) =>
      mapGaps(marks, (mark, i) => (states.get(i) === UNKNOWN ? UNKNOWN : mark));
    showView(card, { gold: reopened(gold), own: reopened(own), status: reopened(status) });
    useWorkbench().save(card, { action: 'decide', sentence: card.id, base, gaps });
    if (!isLead() && overruledGaps(card).some((gap) => !overruled.includes(gap)))
      toast(t('verdicts.rulingStands'), 'warning');
  }
  moveTo(card, card.cursor);
}

/** Under a ruling, an annotator toggles their own vote, which is not what the board shows. */
export function toggle(card: Card, gap: number | undefined): void {
  if (gap === undefined || !card.shown[gap]) return;
  moveTo(card, gap + 1);
  const now = overlay(ownDecisions(card, isLead()), card.shown)[gap];
  decide(card, [[gap, now === CUT ? JOINED : CUT]]);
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

/** Takes back all that was done since the card was opened or confirmed, and its corrections before that. */
function backToSuggestion(card: Card): [gap: number, state: string][] {
  const suggested = overlay(card.suggestion, card.settled);
  const own = ownDecisions(card, isLead());
  return range(0, suggested.length).flatMap<[number, string]>((gap) => {
    if (card.settled[gap] === UNKNOWN && own[gap] !== UNKNOWN) return [[gap, UNKNOWN]];
    return [UNKNOWN, card.shown[gap]].includes(suggested[gap]) ? [] : [[gap, suggested[gap]]];
  });
}

/** An alternative keeps corrections on which the choices have no quarrel. The suggestion takes all of them back. */
export function choose(card: Card, place: number): void {
  const choices = choicesOf(card);
  const choice = choices[place];
  if (place && !choice) return;
  const decisions = place
    ? contestedOf(choices)
        .filter((gap) => choice[gap] !== card.shown[gap])
        .map((gap): [number, string] => [gap, choice[gap]])
    : backToSuggestion(card);
  if (decisions.length) moveTo(card, decisions[0][0] + 1);
  decide(card, decisions);
}

export function confirm(card: Card): void {
  const asked = askedOf(card);
  if (showUnseen(card, asked)) return;
  const gaps = gapsAround(card, asked).filter((gap) => card.span || gap >= asked.start);
  const suggested = gaps.filter((gap) => card.suggestion[gap] !== UNKNOWN);
  const corrected = suggested.filter((gap) => card.suggestion[gap] !== card.shown[gap]);
  // Cutting a sentence that came with no suggestion corrects nothing.
  const effort =
    suggested.length && card.suggestedBy !== 'none'
      ? { asked: suggested.length, corrected: corrected.length }
      : undefined;
  const confirmed = mapGaps(card.shown, (gap, i) => (i >= gaps[0] && i <= gaps.at(-1)! ? gap : UNKNOWN));
  const edit = { sentence: card.id, base: ownDecisions(card, isLead()), gaps: confirmed };
  showView(card, viewAfter(card, isLead(), card.sealed, { confirmed }));
  card.settled = overlay(confirmed, card.settled);
  useWorkbench().save(card, { action: 'confirm', ...edit, effort, ...acceptFields(card, asked) });
  useRecurring().lookFor(card, asked);

  // The next part of a long sentence may lack only its fields.
  const goesOn = card.scheme.fields.length > 0 && asked.end < card.characters.length;
  const open = card.span ? -1 : goesOn ? asked.end : card.decided.indexOf(UNKNOWN);
  if (open >= 0) startAt(card, partWith(card, open));
  else useWorkbench().advance();
}
