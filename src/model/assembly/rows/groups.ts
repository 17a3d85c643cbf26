// The drafts of the word at hand, grouped by tag, and what they say of the word.
import { allocate } from '../base/memory';
import { mix } from '../linear';
import { draft, draftCount, MOST_DRAFTS, strengthOf } from './drafts';
import { Entry, ENTRY_SIZE, Tag, TAG_SIZE } from './entry';
import { isNumberReading, shapeOfSurface } from './guesses';
import { foreignTag, foreignTags, goldCount } from './lookup';
import { FOREIGN, OWN, RESERVE, Row, UNLISTED } from './row';
import { surface } from './surface';

/** With so much gold for a word or a tag, what only a dictionary has is not scored. */
const WELL_KNOWN = 30;
/** Nor is what gold has less than once in so many times. */
const RARE_SHARE = 400;
/** With so much gold, guesses are not scored. */
export const KNOWN = 4;

/** Its tags, those with the most evidence first, have no rows of their own: `draftIn` gives them. */
export const head = changetype<Entry>(allocate(ENTRY_SIZE + TAG_SIZE * MOST_DRAFTS));
const sorted = allocate(MOST_DRAFTS << 2);
const grouped = allocate(MOST_DRAFTS << 2);

export function draftIn(tag: Tag, index: i32): Row {
  return load<Row>(tag.rows + (index << 2));
}

/** Lists the drafts in the model's tag set in `sorted`, and returns how many there are. */
function sortDrafts(): i32 {
  let count = 0;
  for (let i = 0; i < draftCount; i++) {
    if (draft(i).flags & FOREIGN) continue;
    const strength = strengthOf(draft(i));
    let at = sorted + (count++ << 2);
    for (; at > sorted && strengthOf(load<Row>(at - 4)) < strength; at -= 4)
      store<usize>(at, load<usize>(at - 4));
    store<Row>(at, draft(i));
  }
  return count;
}

export function groupDrafts(): void {
  const end = sorted + (sortDrafts() << 2);
  let to = grouped;
  head.all = 0;
  for (let first = sorted; first < end; first += 4) {
    if (!load<usize>(first)) continue;
    const hash = load<Row>(first).tag;
    const tag = head.tag(head.all++);
    tag.label = load<Row>(first).label;
    tag.rows = to;
    tag.prior = tag.all = tag.count = tag.rowCount = 0;
    tag.share = tag.flags = 0;
    tag.topic = 0;
    tag.cost = UNLISTED;
    for (let at = first; at < end; at += 4) {
      if (!load<usize>(at) || load<Row>(at).tag !== hash) continue;
      const row = load<Row>(at);
      store<usize>(at, 0);
      store<Row>(to + (tag.all++ << 2), row);
      tag.count += row.tagCount;
      tag.rowCount += row.count;
      if (row.cost < tag.cost) tag.topic = row.topic;
      tag.cost = min(tag.cost, row.cost);
      tag.share = max(tag.share, row.share);
      tag.flags |= row.flags & OWN;
    }
    to += tag.all << 2;
  }
}

function isUnlikely(own: i32, total: i32): bool {
  return total >= WELL_KNOWN && <i64>own * RARE_SHARE < total;
}

/** Describes the word by the drafts that the tables gave, and marks the unlikely ones as `RESERVE`. */
export function weighDrafts(key: u64): void {
  groupDrafts();
  head.word = <u32>key;
  head.goldCount = goldCount;
  head.foreignTag = foreignTag;
  head.foreignTags = foreignTags;
  head.shape = mix(1, shapeOfSurface());
  head.firstCharacter = mix(1, surface.characterAt(0));
  head.lastCharacter = mix(1, surface.characterAt(surface.length - 1));
  head.cost = UNLISTED;
  head.tags = head.topic = 0;
  head.isNumber = false;
  for (let index = 0; index < head.all; index++) {
    const tag = head.tag(index);
    head.cost = min(head.cost, tag.cost);
    if (!head.topic) head.topic = mix(0, tag.topic);
    if (goldCount ? tag.count >= (goldCount + 9) / 10 : tag.cost !== UNLISTED)
      head.tags += draftIn(tag, 0).tag;
    const isGuess = goldCount >= KNOWN && !tag.count && tag.cost === UNLISTED;
    const isReserve = !(tag.flags & OWN) && (isGuess || isUnlikely(tag.count, goldCount));
    for (let i = 0; i < tag.all; i++) {
      const row = draftIn(tag, i);
      head.isNumber = head.isNumber || isNumberReading(row);
      const isRare = isUnlikely(row.count, tag.rowCount) && !isNumberReading(row);
      if (!(row.flags & OWN) && (isReserve || isRare)) row.flags |= RESERVE;
    }
  }
  head.usualPos = draftIn(head.tag(0), 0).pos;
  head.likely = head.tags ? draftIn(head.tag(0), 0).tag : head.shape + foreignTag;
  head.tags = head.tags ? mix(head.tags, <u32>(goldCount > 0)) : head.likely;
  head.lexical = goldCount ? head.word : head.tags;
}
