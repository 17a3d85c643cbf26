// What the keys do to the fields of the open sentence's words. Each is shown at once and saved in order.
import { type FieldName, type UnitFlag, type WordAttributes } from '../../../src/text/corpus.ts';
import type { Span } from '../../../src/text/gaps.ts';
import { mapFields, overlayFields } from '../../../src/text/gold-fields.ts';
import { STATUS, type Verdict } from '../../../src/text/gold.ts';
import { type Fields, isAt, pickFields, ROW_FIELDS } from '../../../src/text/open-fields.ts';
import { CONJUGATION, retagged } from '../../../src/text/retag.ts';
import { useOutbox } from '../../stores/outbox.ts';
import { useProject } from '../../stores/project.ts';
import { toast } from '../../stores/toasts.ts';
import { type Card, moveTo, wordAt } from './card.ts';
import { t } from './messages.ts';
import { type Row, rowFinder, rowsIn } from './rows.ts';
import { useSuggestions } from './suggest.ts';
import { useWorkbench } from './workbench.ts';

/** The row of the word that the cursor is in or in front of. */
export const currentRow = (card: Card): Row => rowFinder(card)(wordAt(card));

/** What an annotator's edit cannot change. */
const rulingsOver = ({ contested }: Card): WordAttributes[] =>
  useProject().may('lead')
    ? []
    : mapFields(contested, ({ status, gold }: Verdict) => (status === STATUS.ruled ? gold : undefined));

/** Puts fields on the card, and gives the edit's part that says so. */
function state(card: Card, attributes: WordAttributes[]) {
  const seen = card.attributes.filter((word) => attributes.some(isAt(word)));
  card.attributes = overlayFields(rulingsOver(card), overlayFields(attributes, card.attributes));
  return { attributes, seen };
}

export function setFields(card: Card, row: Row, fields: Fields): void {
  const { start, end, stated, shown, contested } = row;
  // A conjugation that was accepted under a suggested part of speech goes with that too. In a dispute, only the
  // server knows whose it is.
  const pos = contested?.pos?.status === STATUS.disputed ? undefined : (stated.pos ?? shown.pos);
  const before = { ...stated, ...pickFields(shown, ['bunsetsu', 'basePhrase', 'longUnit']), pos };
  const word = { ...retagged(before, fields), start, end };
  const workbench = useWorkbench();
  workbench.save(card, { action: 'attributes', sentence: card.id, ...state(card, [word]) });
  const now = card.attributes.find(isAt(word));
  if ((Object.keys(fields) as FieldName[]).some((field) => now?.[field] !== fields[field]))
    toast(t('verdicts.rulingStands'), 'warning');
  // The sentences at hand were fetched before gold had this row.
  if (ROW_FIELDS.some((field) => fields[field] && fields[field] !== shown[field]))
    useOutbox()
      .settled()
      .then(() => workbench.feed?.renew({ needed: false }))
      .catch(() => {});
}

/** Takes a whole row, in place of the word's conjugation too. Its UPOS goes only with its part of speech. */
export function takeCandidate(card: Card, place: number): void {
  const row = currentRow(card);
  const candidate = row.candidates.at(place)?.fields;
  if (!candidate) return;
  const emptied = CONJUGATION.filter((field) => candidate.pos && row.stated[field]);
  setFields(card, row, { ...Object.fromEntries(emptied.map((field) => [field, ''])), ...candidate });
}

/** Makes the word start a larger unit, or go on with the one before. A sentence's first word can only start one. */
export function toggleUnit(card: Card, flag: UnitFlag): void {
  const row = currentRow(card);
  const starts = row.shown[flag] === 'B';
  if (starts && !row.start) return toast(t('fields.firstWord'));
  // The units inside a bunsetsu start with it, even where nothing was known of them.
  const isInner = (field: FieldName) =>
    flag === 'bunsetsu' && (field === 'basePhrase' || field === 'longUnit');
  const inner = starts ? [] : card.scheme.fields.filter(isInner);
  setFields(card, row, {
    ...Object.fromEntries(inner.map((field) => [field, 'B'])),
    [flag]: starts ? 'I' : 'B',
  });
}

/** The words within a span that have not been on screen with the fields that they have now. */
export const unseenRows = (card: Card, within: Span): Row[] =>
  rowsIn(card, within).filter((row) => !card.seen.has(row.look));

/** Brings to the screen what confirming would vouch for unseen. False if there is nothing of the kind. */
export function showUnseen(card: Card, asked: Span): boolean {
  const suggestions = useSuggestions();
  if (suggestions.areAwaited(card)) {
    suggestions.withThem(card, () => toast(t('fields.justCame')));
    return true;
  }
  const [unseen] = unseenRows(card, asked);
  if (unseen) moveTo(card, unseen.start);
  return !!unseen;
}

/** Decides the fields that have been on screen, and gives the confirmation's part that says so. */
export function acceptFields(card: Card, asked: Span) {
  const words = rowsIn(card, asked).flatMap((row) =>
    card.seen.has(row.look) && Object.keys(row.shown).length
      ? { ...row.shown, start: row.start, end: row.end }
      : [],
  );
  return words.length ? state(card, words) : {};
}
