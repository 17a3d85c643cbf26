// Chooses the tags from left to right, and then a row under each. A word with one option costs no scoring.
import { allocate } from '../base/memory';
import { MOST_WORDS, Sentence } from '../base/words';
import {
  describeOthers,
  describeRowContext,
  describeStrongest,
  markEnds,
  Place,
  placeAt,
  scoreOthers,
  scoreRow,
  scoreStrongest,
} from './context';
import { MOST_DRAFTS } from './drafts';
import { Tag } from './entry';
import { entryOf, expectEntries, makeRoom } from './entries';
import { clearRow, FIELDS, newRow, Row, setField } from './row';
import { settle, statedFields } from './tag-set';
import { nextColumn, startColumns } from './texts';

/** A tag that is so far behind after the strongest features is given up. A unit of log odds is 16. */
const CLEAR_LEAD = 60;

const scores = allocate(MOST_DRAFTS << 2);

function bestTag(place: Place): Tag {
  const entry = place.allowed;
  describeStrongest(place);
  let best = 0;
  let highest = i32.MIN_VALUE;
  let second = i32.MIN_VALUE;
  for (let i = 0; i < entry.scored; i++) {
    const score = scoreStrongest(entry.tag(i));
    store<i32>(scores + (i << 2), score);
    second = max(second, min(score, highest));
    best = select(i, best, score > highest);
    highest = max(highest, score);
  }
  const least = highest - CLEAR_LEAD;
  if (second < least) return entry.tag(best);

  describeOthers(place);
  highest = i32.MIN_VALUE;
  for (let i = 0; i < entry.scored; i++) {
    let score = load<i32>(scores + (i << 2));
    if (score < least) continue;
    score += scoreOthers(entry.tag(i));
    best = select(i, best, score > highest);
    highest = max(highest, score);
  }
  return entry.tag(best);
}

function chooseTag(place: Place): void {
  place.tag = place.allowed.scored > 1 ? bestTag(place) : place.allowed.tag(0);
  place.row = place.tag.row(0);
}

function chooseRow(place: Place): void {
  const tag = place.tag;
  describeRowContext(place, tag);
  let highest = scoreRow(place.row);
  for (let i = 1; i < tag.scored; i++) {
    const score = scoreRow(tag.row(i));
    if (score <= highest) continue;
    place.row = tag.row(i);
    highest = score;
  }
}

function choose(sentence: Sentence): void {
  const count = sentence.count;
  markEnds(count);
  for (let i = 0; i < count; i++) chooseTag(placeAt(i));
  for (let i = 0; i < count; i++) {
    const place = placeAt(i);
    if (place.tag.scored > 1) chooseRow(place);
    sentence.word(i).row = changetype<usize>(place.row);
  }
}

/** Gives each word its best row. Rows last until the next sentence. */
export function tagRows(sentence: Sentence): void {
  makeRoom();
  expectEntries(sentence);
  for (let i = 0; i < sentence.count; i++)
    placeAt(i).entry = placeAt(i).allowed = entryOf(sentence.word(i), null, false);
  choose(sentence);
}

/** For each word, where the columns of what is known of it are, or 0. */
const constraints = allocate(MOST_WORDS << 2);
const pattern = newRow();

/** Holds a word of the next `chooseKnown` to a line of columns, one for each field, which must stay in place. */
export function constrainRow(index: i32, columns: usize): void {
  if (<u32>index < <u32>MOST_WORDS) store<usize>(constraints + (index << 2), columns);
}

/** What is known of a word, settled, or null if it is nothing. It lasts until the next call. */
export function patternOf(index: i32): Row | null {
  const columns = load<usize>(constraints + (index << 2));
  if (!columns) return null;
  startColumns(columns);
  clearRow(pattern);
  for (let field = 0; field < FIELDS; field++) setField(pattern, field, nextColumn());
  settle(pattern);
  return statedFields(pattern) ? pattern : null;
}

export function clearConstraints(): void {
  memory.fill(constraints, 0, MOST_WORDS << 2);
}

/** The same as `tagRows`, within the constraints. */
export function chooseKnown(sentence: Sentence, withReserves: bool): void {
  makeRoom();
  for (let i = 0; i < sentence.count; i++) {
    const known = patternOf(i);
    placeAt(i).entry = entryOf(sentence.word(i), null, withReserves && !known);
    placeAt(i).allowed = known ? entryOf(sentence.word(i), known, withReserves) : placeAt(i).entry;
  }
  choose(sentence);
}
