// Scores the grouped drafts of the word at hand before any context, and gathers them into its entry.
import { copyShort } from '../base/memory';
import { codeAt } from '../base/utf8';
import { mix } from '../linear';
import { Arena, keep, keepIn, passing } from './arena';
import { Entry, ENTRY_SIZE, Tag, TAG_SIZE } from './entry';
import { describeRow, describeSpelling, describeTag, spellingFeatures, wordFeature } from './evidence';
import { draftIn, head } from './groups';
import {
  copyRow,
  fieldOf,
  FIELDS,
  LEMMA,
  LEMMA_READING,
  LISTED,
  MATCHED,
  newRow,
  OWN,
  PRONUNCIATION,
  READING,
  RESERVE,
  Row,
  ROW_SIZE,
  setField,
} from './row';
import { settings } from './sources';
import { surface } from './surface';
import { bytesOf, copied, endOf, hashOf, isSame, letterIn, Script, startOf, withoutLast } from './texts';

/** So far behind the best before any context, in 16ths of a unit of log odds. */
const HOPELESS_TAG = 108;
const HOPELESS_ROW = 72;

const noRow = newRow();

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
  const lemma = isSame(fieldOf(row, LEMMA), surface.text) ? head.word : row.lemma;
  row.sense = mix(mix(mix(lemma, row.type), sound), hashOf(fieldOf(row, LEMMA_READING)));
}

/** Leaves a tag only the drafts that have the flags `wanted`, and no reserves unless `withReserves`. */
function narrow(tag: Tag, wanted: u8, withReserves: bool): void {
  const mask = withReserves ? wanted : wanted | RESERVE;
  const all = tag.all;
  tag.all = tag.scored = 0;
  for (let i = 0; i < all; i++) {
    const row = draftIn(tag, i);
    if ((row.flags & mask) !== wanted) continue;
    store<Row>(tag.rows + (tag.all++ << 2), row);
    tag.scored += <i32>!(row.flags & RESERVE);
  }
}

/** Does so for every tag, and returns how many have a draft left. */
function narrowAll(wanted: u8, withReserves: bool): i32 {
  let tags = 0;
  for (let index = 0; index < head.all; index++) {
    narrow(head.tag(index), wanted, withReserves);
    tags += <i32>(head.tag(index).all > 0);
  }
  return tags;
}

/** Where only reserves have the flags `wanted`, they are scored. */
function callUpReserves(wanted: u8): void {
  for (let index = 0; index < head.all; index++)
    for (let i = 0; i < head.tag(index).all; i++)
      if ((draftIn(head.tag(index), i).flags & (wanted | RESERVE)) === wanted) return;
  for (let index = 0; index < head.all; index++)
    for (let i = 0; i < head.tag(index).all; i++) draftIn(head.tag(index), i).flags &= ~RESERVE;
}

/** Returns the highest score of a tag that is no reserve. */
function scoreTags(): i32 {
  describeSpelling(surface, head);
  let highest = i32.MIN_VALUE;
  for (let index = 0; index < head.all; index++) {
    const tag = head.tag(index);
    if (!tag.all) continue;
    tag.prior =
      describeTag(head, tag).score(0) + spellingFeatures.score(tag.label) + wordFeature.score(tag.label);
    if (tag.scored) highest = max(highest, tag.prior);
  }
  return highest;
}

/** Returns the highest score of a row that is no reserve. */
function scoreRows(tag: Tag): i32 {
  let highest = i32.MIN_VALUE;
  for (let i = 0; i < tag.all; i++) {
    const row = draftIn(tag, i);
    row.prior = <i16>describeRow(surface, tag, row).score(0);
    if (!(row.flags & RESERVE)) highest = max(highest, <i32>row.prior);
  }
  return highest;
}

/** Makes reserves of what no context is likely to save, unless the project has it. */
function score(tags: i32, withReserves: bool): void {
  const highest = tags > 1 ? scoreTags() : 0;
  for (let index = 0; index < head.all; index++) {
    const tag = head.tag(index);
    const isHopeless = !settings.isThorough && !(tag.flags & OWN) && tag.prior + HOPELESS_TAG < highest;
    const best = tag.all > 1 && (withReserves || !isHopeless) ? scoreRows(tag) : i32.MIN_VALUE;
    for (let i = 0; i < tag.all && !settings.isThorough; i++) {
      const row = draftIn(tag, i);
      const isBehind = <i32>row.prior + HOPELESS_ROW < best && !head.isNumber;
      if (!(row.flags & (OWN | LISTED)) && (isHopeless || isBehind)) row.flags |= RESERVE;
    }
  }
}

function addTag(entry: Entry, tag: Tag): void {
  const added = entry.tag(entry.all++);
  for (let at: usize = 0; at < TAG_SIZE; at += 4)
    store<u32>(changetype<usize>(added) + at, load<u32>(changetype<usize>(tag) + at));
  added.rows = keep(ROW_SIZE * tag.all);
  added.scored = tag.scored || tag.all;
  let scored = 0;
  let reserves = tag.scored;
  for (let i = 0; i < tag.all; i++)
    addHashes(copyRow(added.row(draftIn(tag, i).flags & RESERVE ? reserves++ : scored++), draftIn(tag, i)));
}

/** Gives an entry copies of its texts from `first` on, so that all else that was drafted may go. Most are equal. */
function keepTexts(entry: Entry, first: i32): void {
  let before = noRow;
  for (let index = 0; index < entry.all; index++) {
    for (let i = 0; i < entry.tag(index).all; i++) {
      const row = entry.tag(index).row(i);
      for (let field = first; field < FIELDS; field++) {
        const text = fieldOf(row, field);
        if (bytesOf(text))
          setField(row, field, isSame(text, fieldOf(before, field)) ? fieldOf(before, field) : copied(text));
      }
      before = row;
    }
  }
}

/**
 * @param home Where the entry and its texts go.
 * @param onlyMatched Takes only the drafts that are `MATCHED` by a pattern, whose tags are not those of a table.
 */
export function gather(home: Arena, onlyMatched: bool, withReserves: bool): Entry {
  const wanted: u8 = onlyMatched ? MATCHED : 0;
  callUpReserves(wanted);
  score(narrowAll(wanted, withReserves), withReserves);
  keepIn(home);
  const entry = changetype<Entry>(keep(ENTRY_SIZE + TAG_SIZE * narrowAll(wanted, withReserves)));
  copyShort(changetype<usize>(entry), changetype<usize>(head), ENTRY_SIZE);
  entry.hasReserves = withReserves;
  entry.all = 0;
  for (let index = 0; index < head.all; index++) if (head.tag(index).scored) addTag(entry, head.tag(index));
  entry.scored = entry.all;
  for (let index = 0; index < head.all; index++)
    if (head.tag(index).all && !head.tag(index).scored) addTag(entry, head.tag(index));
  keepTexts(entry, onlyMatched ? 0 : READING);
  keepIn(passing);
  return entry;
}
