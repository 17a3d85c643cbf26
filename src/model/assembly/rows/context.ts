// The features that a word's neighbours give.
import { allocate } from '../base/memory';
import { MOST_WORDS, PADDING } from '../base/words';
import { Entry, ENTRY_SIZE, Tag, TAG_SIZE } from './entry';
import { Features, Learning } from './features';
import { LISTED, newRow, Row } from './row';

/** A word of the sentence at hand. */
@unmanaged
export class Place {
  entry: Entry;
  /** The part of `entry` that agrees with what is known of the word. */
  allowed: Entry;
  tag: Tag;
  /** The first row of `tag`, until one is chosen. */
  row: Row;

  @inline
  at(offset: i32): Place {
    return changetype<Place>(changetype<usize>(this) + offset * offsetof<Place>());
  }
}

const places = changetype<Place>(allocate((MOST_WORDS + 2 * PADDING) * offsetof<Place>())).at(PADDING);
/** What stands beyond the ends of a sentence: hashes of 0. */
const noEntry = changetype<Entry>(allocate(ENTRY_SIZE + TAG_SIZE));
const noRow = newRow();

export function placeAt(index: i32): Place {
  return places.at(index);
}

export function markEnds(count: i32): void {
  for (let i = 0; i < 2; i++) {
    places.at(-1 - i).entry = places.at(count + i).entry = noEntry;
    places.at(-1 - i).row = places.at(count + i).row = noRow;
  }
}

/** The offset of these is a tag's label. The first `STRONGEST` of each list decide most words alone. */
export const tagContext = new Features(16, Learning.General, 0x243f6a88);
export const wordContext = new Features(8, Learning.Lexical, 0x13198a2e);
const STRONGEST = 4;

/** The word is `c`. The tags of `a` and `b` are chosen, and those of `d` and `e` are not. */
export function describeStrongest(place: Place): void {
  const b = place.at(-1).row;
  const c = place.entry;
  const d = place.at(1).entry;
  tagContext.set(0, b.tag);
  tagContext.set(1, d.word);
  tagContext.set(2, d.tags);
  tagContext.set(3, c.tags, d.likely);
  wordContext.set(0, c.lexical, b.tag);
  wordContext.set(1, c.lexical, b.word);
  wordContext.set(2, c.lexical, d.word);
  wordContext.set(3, c.lexical, d.likely, place.at(2).entry.likely);
}

export function describeOthers(place: Place): void {
  const a = place.at(-2).row;
  const b = place.at(-1).row;
  const before = place.at(-1).entry;
  const c = place.entry;
  const d = place.at(1).entry;
  const e = place.at(2).entry;
  let out = tagContext;
  out.set(4, a.tag, b.tag);
  out.set(5, b.word);
  out.set(6, d.likely, e.likely);
  out.set(7, d.word, e.word);
  out.set(8, b.tag, d.likely);
  out.set(9, e.word);
  out.set(10, a.word);
  out.set(11, d.topic);
  out.set(12, before.topic);
  out.set(13, before.shape, c.shape, d.shape);
  out.set(14, c.shape, d.word, e.tags);
  out.set(15, a.tag, b.word, c.shape);
  out = wordContext;
  out.set(4, c.lexical, d.likely);
  out.set(5, c.lexical, b.tag, d.likely);
  out.set(6, c.lexical, d.word, e.word);
  out.set(7, c.lexical, a.tag, b.tag);
}

export function describeTagContext(place: Place): void {
  describeStrongest(place);
  describeOthers(place);
}

export function scoreStrongest(tag: Tag): i32 {
  return (
    tag.prior + tagContext.scoreSome(tag.label, 0, STRONGEST) + wordContext.scoreSome(tag.label, 0, STRONGEST)
  );
}

export function scoreOthers(tag: Tag): i32 {
  return tagContext.scoreSome(tag.label, STRONGEST, 16) + wordContext.scoreSome(tag.label, STRONGEST, 8);
}

/** The offset of these is a row's sense. */
export const senseContext = new Features(15, Learning.Lexical, 0x299f31d0);
/** The offsets of these are `endOfSound` and a row's onset. */
export const codaContext = new Features(4, Learning.General, 0x452821e6);
export const onsetContext = new Features(2, Learning.General, 0x38d01377);

/** Every tag is chosen, and so are the rows before the word. */
export function describeRowContext(place: Place, tag: Tag): void {
  const a = place.at(-2).row;
  const b = place.at(-1).row;
  const d = place.at(1).tag;
  const before = place.at(-1).entry;
  const after = place.at(1).entry;
  const next = after === noEntry ? noRow : d.row(0);
  const e = place.at(2).entry;
  // A word that the user listed under a new tag still sounds as it does under its usual one.
  const isRetagged = (tag.row(0).flags & LISTED) !== 0 && !tag.count;
  const pos = isRetagged ? place.entry.usualPos : tag.row(0).pos;
  let out = senseContext;
  out.set(0, 0);
  out.set(1, b.word);
  out.set(2, after.word);
  out.set(3, b.tag);
  out.set(4, next.tag);
  out.set(5, a.word);
  out.set(6, e.word);
  out.set(7, b.coda);
  out.set(8, before.lastCharacter);
  out.set(9, after.firstCharacter);
  out.set(10, before.shape);
  out.set(11, after.shape);
  out.set(12, a.tag, b.word);
  out.set(13, after.word, e.word);
  out.set(14, b.sense, b.word);
  // Its counter all but decides how a number is read.
  for (let i = 5; i < 15 && place.entry.isNumber; i++) out.set(i, after.word, i < 8 ? b.word : 1);

  out = codaContext;
  out.set(0, after.word);
  out.set(1, next.onset, next.pos, pos);
  out.set(2, place.entry.shape, before.shape, pos);
  out.set(3, place.entry.shape, after.shape, pos);
  onsetContext.set(0, b.coda, b.pos, pos);
  onsetContext.set(1, b.pos, pos);
}

/** Numbers that end alike are read alike before a counter: いっ, じゅういっ. */
export function endOfSound(row: Row): u32 {
  return row.coda + (row.variant ? 0x632be5ab : 0);
}

export function scoreRow(row: Row): i32 {
  return (
    row.prior +
    senseContext.score(row.sense) +
    codaContext.score(endOfSound(row)) +
    onsetContext.score(row.onset)
  );
}
