// The rows that the word at hand may have, before they are scored.
import { Type } from '../base/characters';
import { allocate } from '../base/memory';
import { formAt, formOf, gatherForms, withEnding } from './paradigms';
import { isGuess, pronunciationOf, readingOfSurface } from './readings';
import {
  COMPOSED,
  CONJUGATION_FORM,
  CONJUGATION_TYPE,
  copyRow,
  fieldOf,
  FOREIGN,
  LEMMA,
  LEMMA_READING,
  MATCHED,
  newRow,
  ORIGIN,
  PRONUNCIATION,
  READING,
  Row,
  ROW_SIZE,
  rowAt,
  setField,
  UNLISTED,
} from './row';
import { hasField, settings } from './sources';
import { surface } from './surface';
import { IS_NAME, isComplete, seal } from './tag-set';
import { inScript, isSame, NONE, Script, sharedSize, withRestOf } from './texts';

export const MOST_DRAFTS = 128;
/** The `variant` of a reading that was taken from the word's likeliest other row. The next likeliest has one more. */
const BORROWED: u8 = 16;

const drafts = allocate(ROW_SIZE * MOST_DRAFTS);
export let draftCount = 0;
const scratch = newRow();
/** The word's reading from its parts, and the same as a name, once they were needed. */
const composed = allocate(16);
const NOT_YET: u64 = 1;

export function draft(index: i32): Row {
  return rowAt(drafts, index);
}

export function clearDrafts(): void {
  draftCount = 0;
  store<u64>(composed, NOT_YET);
  store<u64>(composed, NOT_YET, 8);
}

/** The draft that equals a sealed row, or else a new one with no evidence yet. The newest gives way if there is no room. */
export function draftOf(row: Row): Row {
  for (let i = 0; i < draftCount; i++)
    if (draft(i).identity === row.identity && !((draft(i).flags ^ row.flags) & FOREIGN)) return draft(i);
  draftCount = min(draftCount + 1, MOST_DRAFTS);
  const added = copyRow(draft(draftCount - 1), row);
  added.count = added.tagCount = 0;
  added.cost = UNLISTED;
  added.topic = 0;
  added.prior = 0;
  added.flags &= FOREIGN | COMPOSED;
  return added;
}

/** Orders rows by their evidence, without any weights. */
export function strengthOf(row: Row): i32 {
  return (min(max(row.count, row.tagCount), 0x3fff) << 16) | ((255 - <i32>row.cost) << 8) | row.share;
}

/** Whether only the word's shape speaks for the row. */
export function isMereGuess(row: Row): bool {
  return !row.count && !row.tagCount && row.cost === UNLISTED;
}

function conjugates(row: Row): bool {
  return row.type !== 0 || row.form !== 0 || differsInKana(fieldOf(row, LEMMA));
}

function differsInKana(lemma: u64): bool {
  return (
    surface.typeAt(surface.length - 1) === Type.Hiragana &&
    !isSame(lemma, surface.text) &&
    sharedSize(lemma, surface.text) > 0
  );
}

function lemmaByParadigm(row: Row): u64 {
  if (!row.type) return fieldOf(row, CONJUGATION_TYPE) || !hasField(CONJUGATION_TYPE) ? surface.text : 0;
  const index = formOf(surface.text, gatherForms(row.type), fieldOf(row, CONJUGATION_FORM));
  return index < 0 ? 0 : withEnding(surface.text, formAt(index).ending, formAt(index).lemmaEnding);
}

function lemmaReadingOf(reading: u64, lemma: u64): u64 {
  if (reading === NONE) return reading;
  return sharedSize(lemma, surface.text) ? withRestOf(reading, surface.text, lemma, settings.script) : 0;
}

/** Fills what follows from the other fields. */
function derive(row: Row): Row {
  if (!fieldOf(row, LEMMA) && hasField(LEMMA)) setField(row, LEMMA, lemmaByParadigm(row));
  let reading = fieldOf(row, READING);
  if (!reading && settings.fields & ((1 << READING) | (1 << LEMMA_READING) | (1 << PRONUNCIATION))) {
    const isName = (row.traits & IS_NAME) !== 0;
    const place = composed + (isName ? 8 : 0);
    if (load<u64>(place) === NOT_YET) store<u64>(place, readingOfSurface(isName));
    reading = load<u64>(place);
    if (isGuess && (hasField(READING) || !fieldOf(row, PRONUNCIATION))) row.flags |= COMPOSED;
    if (hasField(READING)) setField(row, READING, reading);
  }
  if (reading && !fieldOf(row, LEMMA_READING) && hasField(LEMMA_READING))
    setField(row, LEMMA_READING, lemmaReadingOf(reading, fieldOf(row, LEMMA)));
  if (reading && !fieldOf(row, PRONUNCIATION) && hasField(PRONUNCIATION)) {
    // A loanword is spelled as it is said, and the う that ends a verb is no long vowel.
    const isAsSpelled = reading === NONE || surface.typeAt(0) === Type.Katakana;
    setField(
      row,
      PRONUNCIATION,
      isAsSpelled ? inScript(Script.Katakana, reading) : pronunciationOf(reading, row.type ? 3 : 0),
    );
  }
  return seal(row);
}

/** The strongest of the first `count` drafts that could lend `row` a reading other than `taken`. */
function lenderFor(row: Row, count: i32, taken: u64): Row | null {
  let best: Row | null = null;
  let highest = -1;
  const own = fieldOf(row, READING);
  for (let i = 0; i < count; i++) {
    const other = draft(i);
    const reading = fieldOf(other, READING);
    if (isMereGuess(other) || other.flags & COMPOSED || (own && !isSame(own, reading))) continue;
    if (hasField(READING) ? !reading || isSame(reading, taken) : taken !== 0) continue;
    const strength = strengthOf(other) + ((<i32>(conjugates(other) === conjugates(row))) << 30);
    if (strength <= highest) continue;
    best = other;
    highest = strength;
  }
  return best;
}

function borrow(row: Row, lender: Row, isGuessed: bool): void {
  if (!fieldOf(row, READING)) setField(row, READING, fieldOf(lender, READING));
  if (!fieldOf(row, PRONUNCIATION)) setField(row, PRONUNCIATION, fieldOf(lender, PRONUNCIATION));
  // Where the model has no conjugation, nothing says that a lender in another tag set is a different word.
  const isOpen = !fieldOf(row, LEMMA) && !hasField(CONJUGATION_TYPE) && (lender.flags & FOREIGN) !== 0;
  const isAlike =
    conjugates(lender) === conjugates(row) && (lender.type === row.type || (lender.flags & FOREIGN) !== 0);
  if (!isOpen && !isAlike) return;
  if (!fieldOf(row, LEMMA) || (isGuessed && fieldOf(lender, LEMMA)))
    setField(row, LEMMA, fieldOf(lender, LEMMA));
  if (!isSame(fieldOf(row, LEMMA), fieldOf(lender, LEMMA))) return;
  if (!fieldOf(row, LEMMA_READING)) setField(row, LEMMA_READING, fieldOf(lender, LEMMA_READING));
  if (!fieldOf(row, ORIGIN)) setField(row, ORIGIN, fieldOf(lender, ORIGIN));
}

/**
 * Drafts a sealed row that may lack fields, once for each of the two likeliest readings that the word has otherwise,
 * and marks these drafts as `MATCHED`.
 * @param isGuessed Its lemma comes from a rule, and yields to one from a table.
 */
export function draftCompleted(row: Row, isGuessed: bool): void {
  const count = draftCount;
  let taken: u64 = 0;
  for (let turn: u8 = 0; turn < 2; turn++) {
    const lender: Row | null = !isComplete(row) || isGuessed ? lenderFor(row, count, taken) : null;
    if (turn && !lender) return;
    copyRow(scratch, row);
    if (lender) {
      borrow(scratch, lender, isGuessed);
      scratch.variant = BORROWED + turn;
      taken = fieldOf(lender, READING) || NONE;
    }
    const added = draftOf(derive(scratch));
    added.flags |= MATCHED;
    // Under a tag that is new to the word, its readings are as likely as they were.
    if (!lender || isGuessed || added.count || !lender.count) continue;
    added.count = lender.count;
    added.cost = min(added.cost, lender.cost);
    added.variant = lender.variant;
  }
}
