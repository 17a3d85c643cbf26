// The rows that each word may have, and how sure each field of the best one is.
import { allocate } from '../base/memory';
import { MOST_WORDS, Sentence } from '../base/words';
import { WEIGHT_SCALE } from '../linear';
import { chooseKnown, clearConstraints, patternOf } from './choose';
import {
  describeRowContext,
  describeTagContext,
  placeAt,
  scoreOthers,
  scoreRow,
  scoreStrongest,
} from './context';
import { isMereGuess, MOST_DRAFTS } from './drafts';
import { COMPOSED, fieldOf, LEMMA_READING, LISTED, ORIGIN, PRONUNCIATION, READING, Row } from './row';
import { statedFields } from './tag-set';
import { isSame } from './texts';

const MOST_CANDIDATES = 9;
/** A reserve was never trained against the others, and stays at least so far behind the best, in log odds. */
const RESERVE_COST: f32 = 7;
/** The chance that a value is wrong although nothing rivals it, where it was put together or guessed. */
const GUESS_RISK: f32 = 0.35;
const SOUND_FIELDS = (1 << READING) | (1 << LEMMA_READING) | (1 << PRONUNCIATION);

const known = allocate(MOST_WORDS);
/** The rows of the word that was ranked last, best first, each with its log probability. */
const rows = allocate(MOST_DRAFTS << 2);
const chances = allocate(MOST_DRAFTS << 2);
const tagChances = allocate(MOST_DRAFTS << 2);
let count = 0;
let rankedWord = -1;

function numberAt(list: usize, index: i32): f32 {
  return load<f32>(list + (index << 2));
}

function rowOf(index: i32): Row {
  return load<Row>(rows + (index << 2));
}

/** Turns scores into log probabilities. Those from `scored` on are reserves. */
function normalise(list: usize, scored: i32, all: i32, base: f32): void {
  let highest = numberAt(list, 0);
  for (let i = 1; i < scored; i++) highest = max(highest, numberAt(list, i));
  let sum: f32 = 0;
  for (let i = 0; i < all; i++) {
    let score = (numberAt(list, i) - highest) / <f32>WEIGHT_SCALE;
    if (i >= scored) score = min<f32>(score, 0) / 2 - RESERVE_COST;
    store<f32>(list + (i << 2), score);
    sum += Mathf.exp(score);
  }
  const shift = base - Mathf.log(sum);
  for (let i = 0; i < all; i++) store<f32>(list + (i << 2), numberAt(list, i) + shift);
}

/** The chosen row comes first, even where its tag's chance is split among many rows. */
function sort(chosen: Row): void {
  for (let i = 1; i < count; i++) {
    const row = rowOf(i);
    const chance = numberAt(chances, i);
    let at = i;
    for (; at && (row === chosen || (rowOf(at - 1) !== chosen && numberAt(chances, at - 1) < chance)); at--) {
      store<Row>(rows + (at << 2), rowOf(at - 1));
      store<f32>(chances + (at << 2), numberAt(chances, at - 1));
    }
    store<Row>(rows + (at << 2), row);
    store<f32>(chances + (at << 2), chance);
  }
}

function rank(word: i32): void {
  if (word === rankedWord) return;
  rankedWord = word;
  const place = placeAt(word);
  const entry = place.allowed;
  describeTagContext(place);
  for (let i = 0; i < entry.all; i++)
    store<f32>(tagChances + (i << 2), <f32>(scoreStrongest(entry.tag(i)) + scoreOthers(entry.tag(i))));
  normalise(tagChances, entry.scored, entry.all, 0);
  count = 0;
  for (let i = 0; i < entry.all; i++) {
    const tag = entry.tag(i);
    const own = chances + (count << 2);
    if (tag.all > 1) describeRowContext(place, tag);
    for (let k = 0; k < tag.all; k++) {
      store<f32>(own + (k << 2), tag.all > 1 ? <f32>scoreRow(tag.row(k)) : 0);
      store<Row>(rows + (count++ << 2), tag.row(k));
    }
    normalise(own, tag.scored, tag.all, numberAt(tagChances, i));
  }
  sort(place.row);
}

/** Gives each word its best row within the constraints, which it then forgets. The other routines here follow it. */
export function analyseRows(sentence: Sentence): void {
  chooseKnown(sentence, true);
  for (let i = 0; i < sentence.count; i++) {
    const pattern = patternOf(i);
    store<u8>(known + i, pattern ? statedFields(pattern) : 0);
  }
  clearConstraints();
  rankedWord = -1;
}

export function candidateCount(word: i32): i32 {
  rank(word);
  return min(count, MOST_CANDIDATES);
}

export function candidateRow(word: i32, index: i32): Row {
  rank(word);
  return rowOf(index);
}

export function rowIdentity(row: Row): u32 {
  return row.identity;
}

/** How far its log probability is below the best row's. */
export function candidateCost(word: i32, index: i32): f32 {
  rank(word);
  return max<f32>(0, numberAt(chances, 0) - numberAt(chances, index));
}

function isGuessed(row: Row, field: i32): bool {
  if (field === ORIGIN) return isMereGuess(row) && !(row.flags & LISTED);
  return (row.flags & COMPOSED) !== 0 && ((SOUND_FIELDS >> field) & 1) !== 0;
}

/** The log odds of the best row's value against any other. It is 0 where that row has none to give. */
export function fieldMargin(word: i32, field: i32): f32 {
  rank(word);
  if ((load<u8>(known + word) >> field) & 1) return Infinity;
  const value = fieldOf(rowOf(0), field);
  if (!value) return 0;
  let same: f64 = 0;
  let other: f64 = 0;
  for (let i = 0; i < count; i++) {
    const chance = Math.exp(numberAt(chances, i));
    const risk = !isSame(value, fieldOf(rowOf(i), field))
      ? 1
      : isGuessed(rowOf(i), field)
        ? <f64>GUESS_RISK
        : 0;
    same += chance * (1 - risk);
    other += chance * risk;
  }
  return other ? <f32>max<f64>(0, Math.log(same / other)) : Infinity;
}
