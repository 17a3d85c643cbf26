// A pattern is a row that may lack any field: partial gold, a listed word, or what a person has already decided.
import { allocate } from '../base/memory';
import { draft, draftCompleted, draftCount, isMereGuess, MOST_DRAFTS, strengthOf } from './drafts';
import { draftGuesses } from './guesses';
import {
  clearRow,
  COMPOSED,
  CONJUGATION_FORM,
  CONJUGATION_TYPE,
  copyRow,
  fieldOf,
  FIELDS,
  FOREIGN,
  LEMMA,
  LEMMA_READING,
  MATCHED,
  newRow,
  ORIGIN,
  POS,
  PRONUNCIATION,
  READING,
  Row,
  setField,
} from './row';
import { settings } from './sources';
import { settle, statedFields } from './tag-set';
import { isSame } from './texts';

export const CONJUGATION_FIELDS: u32 = (1 << CONJUGATION_TYPE) | (1 << CONJUGATION_FORM);
export const TAG_FIELDS: u32 = (1 << POS) | CONJUGATION_FIELDS;

const row = newRow();
const templates = allocate(MOST_DRAFTS);

/** A bit for each field that the pattern states and the row does not have so. */
export function conflicts(pattern: Row, other: Row): u32 {
  let bits: u32 = 0;
  for (let field = 0; field < FIELDS; field++)
    if (fieldOf(pattern, field) && !isSame(fieldOf(pattern, field), fieldOf(other, field)))
      bits |= 1 << field;
  return bits;
}

function mark(pattern: Row, withGuesses: bool): bool {
  let found = false;
  for (let i = 0; i < draftCount; i++) {
    const other = draft(i);
    other.flags &= ~MATCHED;
    if (other.flags & FOREIGN || (!withGuesses && isMereGuess(other)) || conflicts(pattern, other)) continue;
    other.flags |= MATCHED;
    found = true;
  }
  return found;
}

/** How well a row would serve as the rest of a pattern, or -1 if it would not. */
function fitOf(pattern: Row, other: Row, isExact: bool): i64 {
  const differing = conflicts(pattern, other);
  if (other.flags & FOREIGN || differing & CONJUGATION_FIELDS) return -1;
  if (differing & (1 << POS) && (isExact || other.topPos !== pattern.topPos)) return -1;
  return ((<i64>(FIELDS - popcnt(differing))) << 32) | strengthOf(other);
}

/** Notes the best-fitting draft of each tag. Returns how many. */
function findTemplates(pattern: Row, isExact: bool): i32 {
  let count = 0;
  for (let i = 0; i < draftCount; i++) {
    const fit = fitOf(pattern, draft(i), isExact);
    if (fit < 0) continue;
    let place = 0;
    for (; place < count; place++) {
      const other = draft(load<u8>(templates + place));
      if (other.form === draft(i).form && (other.pos === draft(i).pos || !isExact)) break;
    }
    if (place === count) count++;
    else if (fit <= fitOf(pattern, draft(load<u8>(templates + place)), isExact)) continue;
    store<u8>(templates + place, i);
  }
  return count;
}

/** Drafts `row` with the pattern's fields in place of its own, less what held only of the old ones. */
function draftOverridden(pattern: Row): void {
  const differing = conflicts(pattern, row);
  // The readings of the word's other tags are all lent to a new one.
  for (let field = READING; field < FIELDS && differing & (1 << POS) && !row.type; field++)
    setField(row, field, 0);
  if (differing & ((1 << READING) | (1 << LEMMA))) {
    setField(row, LEMMA_READING, 0);
    if (differing & (1 << LEMMA)) setField(row, ORIGIN, 0);
    if (differing & (1 << READING)) setField(row, PRONUNCIATION, 0);
  }
  if (fieldOf(pattern, READING)) row.flags &= ~COMPOSED;
  for (let field = 0; field < FIELDS; field++)
    if (fieldOf(pattern, field)) setField(row, field, fieldOf(pattern, field));
  row.variant = 0;
  settle(row);
  draftCompleted(row, false);
}

/** Marks the drafts that agree with a settled pattern as `MATCHED`, and makes some if there are none. */
export function impose(pattern: Row): void {
  if (mark(pattern, false)) return;
  if (TAG_FIELDS & settings.fields & ~statedFields(pattern)) draftGuesses(0);
  // A reading that only some unlikely guess happens to have says nothing about the tag.
  if (mark(pattern, (statedFields(pattern) & TAG_FIELDS) !== 0)) return;
  const count = findTemplates(pattern, true) || findTemplates(pattern, false);
  for (let i = 0; i < count; i++) {
    copyRow(row, draft(load<u8>(templates + i)));
    draftOverridden(pattern);
  }
  if (count) return;
  clearRow(row);
  draftOverridden(pattern);
}

/** Adds a pattern's evidence to the drafts that are `MATCHED`. */
export function credit(pattern: Row): void {
  const stated = statedFields(pattern);
  for (let i = 0; i < draftCount; i++) {
    const other = draft(i);
    if (!(other.flags & MATCHED)) continue;
    if (pattern.cost < other.cost) other.topic = pattern.topic;
    other.cost = min(other.cost, pattern.cost);
    other.flags |= pattern.flags;
    if (stated & ~TAG_FIELDS) other.count += pattern.count;
    let isFirst = (stated & (1 << POS)) !== 0;
    for (let j = 0; j < i && isFirst; j++)
      isFirst = !(draft(j).flags & MATCHED) || draft(j).tag !== other.tag;
    if (isFirst) other.tagCount += pattern.count;
  }
}
