// Gathers the drafts of the word at hand into its entry.
import { allocate } from '../base/memory';
import { codeAt } from '../base/utf8';
import { mix } from '../linear';
import { keep } from './arena';
import { draft, draftCount, MOST_DRAFTS, strengthOf } from './drafts';
import { Entry, ENTRY_SIZE, Tag, TAG_SIZE } from './entry';
import { describeRow, describeSpelling, describeTag, spellingFeatures, wordFeature } from './evidence';
import { shapeOfSurface } from './guesses';
import { foreignTag, foreignTags, goldCount } from './lookup';
import {
  copyRow,
  fieldOf,
  FOREIGN,
  LEMMA_READING,
  MATCHED,
  OWN,
  PRONUNCIATION,
  READING,
  RESERVE,
  Row,
  ROW_SIZE,
  UNLISTED,
} from './row';
import { surface } from './surface';
import { labelOf } from './tag-set';
import { bytesOf, endOf, hashOf, letterIn, Script, startOf, withoutLast } from './texts';

/** With so much gold for a word or a tag, what only a dictionary has is not scored. */
const WELL_KNOWN = 30;
/** Nor is what gold has less than once in so many times. */
const RARE_SHARE = 400;
/** With so much gold, guesses are not scored. */
export const KNOWN = 4;

const head = changetype<Entry>(allocate(ENTRY_SIZE + TAG_SIZE * MOST_DRAFTS));
/** The indexes of the drafts in the model's tag set, those with the most evidence first. */
const order = allocate(MOST_DRAFTS);
let count = 0;

function ranked(place: i32): Row {
  return draft(load<u8>(order + place));
}

function isOf(row: Row, tag: Tag): bool {
  return row.tag === tag.row(0).tag;
}

/** Sorts the drafts, and sums them up in the tags of `head`. There, `rows` is a tag's first draft. */
function sumUp(): void {
  count = 0;
  for (let i = 0; i < draftCount; i++) {
    if (draft(i).flags & FOREIGN) continue;
    let place = count++;
    for (; place && strengthOf(ranked(place - 1)) < strengthOf(draft(i)); place--)
      store<u8>(order + place, load<u8>(order + place - 1));
    store<u8>(order + place, i);
  }
  head.all = 0;
  for (let place = 0; place < count; place++) {
    const row = ranked(place);
    let index = 0;
    while (index < head.all && !isOf(row, head.tag(index))) index++;
    const tag = head.tag(index);
    if (index === head.all) {
      memory.fill(changetype<usize>(tag), 0, TAG_SIZE);
      tag.rows = changetype<usize>(row);
      tag.cost = UNLISTED;
      head.all++;
    }
    tag.count += row.tagCount;
    tag.rowCount += row.count;
    tag.cost = min(tag.cost, row.cost);
    tag.share = max(tag.share, row.share);
    tag.flags |= row.flags & OWN;
  }
}

function isUnlikely(own: i32, total: i32): bool {
  return total >= WELL_KNOWN && <i64>own * RARE_SHARE < total;
}

/** Describes the word by the drafts that the tables gave, and marks the unlikely ones as `RESERVE`. */
export function weighDrafts(key: u64): void {
  sumUp();
  head.word = <u32>key;
  head.goldCount = goldCount;
  head.foreignTag = foreignTag;
  head.foreignTags = foreignTags;
  head.shape = mix(1, shapeOfSurface());
  head.firstCharacter = mix(1, surface.characterAt(0));
  head.lastCharacter = mix(1, surface.characterAt(surface.length - 1));
  head.cost = UNLISTED;
  head.tags = 0;
  for (let index = 0; index < head.all; index++) {
    const tag = head.tag(index);
    head.cost = min(head.cost, tag.cost);
    if (goldCount ? tag.count >= (goldCount + 9) / 10 : tag.cost !== UNLISTED) head.tags += tag.row(0).tag;
    const isGuess = goldCount >= KNOWN && !tag.count && tag.cost === UNLISTED;
    const isReserve = !(tag.flags & OWN) && (isGuess || isUnlikely(tag.count, goldCount));
    for (let place = 0; place < count; place++) {
      const row = ranked(place);
      if (!isOf(row, tag) || row.flags & OWN) continue;
      if (isReserve || isUnlikely(row.count, tag.rowCount)) row.flags |= RESERVE;
    }
  }
  head.likely = head.tags ? head.tag(0).row(0).tag : head.shape + foreignTag;
  head.tags = head.tags ? mix(head.tags, <u32>(goldCount > 0)) : head.likely;
  head.lexical = goldCount ? head.word : head.tags;
}

function addHashes(row: Row): void {
  const reading = fieldOf(row, READING) || fieldOf(row, PRONUNCIATION);
  row.word = head.word;
  row.onset = row.coda = 0;
  if (bytesOf(reading)) {
    row.onset = mix(1, letterIn(Script.Hiragana, codeAt(startOf(reading))));
    const rest = withoutLast(reading, 1);
    row.coda = mix(1, letterIn(Script.Hiragana, codeAt(bytesOf(rest) ? endOf(rest) : startOf(reading))));
  }
  const sound = row.type ? row.onset : mix(hashOf(reading), hashOf(fieldOf(row, PRONUNCIATION)));
  row.sense = mix(mix(mix(row.lemma, row.type), sound), hashOf(fieldOf(row, LEMMA_READING)));
}

/** How many of a tag's drafts have exactly the flags `wanted` among those of `mask`. */
function countRows(tag: Tag, mask: u8, wanted: u8): i32 {
  let found = 0;
  for (let place = 0; place < count; place++)
    found += <i32>(isOf(ranked(place), tag) && (ranked(place).flags & mask) === wanted);
  return found;
}

/** Copies those drafts to the rows of `to`. */
function addRows(to: Tag, tag: Tag, mask: u8, wanted: u8): void {
  for (let place = 0; place < count; place++)
    if (isOf(ranked(place), tag) && (ranked(place).flags & mask) === wanted)
      addHashes(copyRow(to.row(to.all++), ranked(place)));
}

function scorePriors(entry: Entry): void {
  if (entry.all > 1) describeSpelling(surface, entry);
  for (let index = 0; index < entry.all; index++) {
    const tag = entry.tag(index);
    if (entry.all > 1) {
      tag.label = labelOf(tag.row(0));
      tag.prior =
        describeTag(entry, tag).score(0) + spellingFeatures.score(tag.label) + wordFeature.score(tag.label);
    }
    for (let i = 0; i < tag.all; i++)
      tag.row(i).prior = tag.all > 1 ? describeRow(surface, tag, tag.row(i)).score(0) : 0;
  }
}

/**
 * Makes the entry, after `weighDrafts`.
 * @param onlyMatched Takes only the drafts that are `MATCHED`.
 */
export function gather(onlyMatched: bool, withReserves: bool): Entry {
  sumUp();
  const wanted: u8 = onlyMatched ? MATCHED : 0;
  let hasScored = false;
  for (let place = 0; place < count; place++)
    hasScored = hasScored || (ranked(place).flags & (wanted | RESERVE)) === wanted;
  // Where only reserves fit, they are scored.
  const mask = hasScored ? wanted | RESERVE : wanted;
  const addsReserves = withReserves && hasScored;
  let tags = 0;
  for (let index = 0; index < head.all; index++)
    tags += <i32>(countRows(head.tag(index), addsReserves ? wanted : mask, wanted) > 0);

  const entry = changetype<Entry>(keep(ENTRY_SIZE + TAG_SIZE * tags));
  memory.copy(changetype<usize>(entry), changetype<usize>(head), ENTRY_SIZE);
  entry.hasReserves = withReserves;
  entry.all = 0;
  for (let turn = 0; turn <= <i32>addsReserves; turn++) {
    for (let index = 0; index < head.all; index++) {
      const tag = head.tag(index);
      const scored = countRows(tag, mask, wanted);
      const reserves = addsReserves ? countRows(tag, mask, mask) : 0;
      if (turn ? scored || !reserves : !scored) continue;
      const added = entry.tag(entry.all++);
      memory.copy(changetype<usize>(added), changetype<usize>(tag), TAG_SIZE);
      added.rows = keep(ROW_SIZE * (scored + reserves));
      addRows(added, tag, mask, wanted);
      if (reserves) addRows(added, tag, mask, mask);
      added.scored = scored || reserves;
    }
    if (!turn) entry.scored = entry.all;
  }
  scorePriors(entry);
  return entry;
}
