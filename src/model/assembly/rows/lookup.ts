// Drafts the rows that gold and the dictionaries have for the word at hand.
import { Type } from '../base/characters';
import { allocate } from '../base/memory';
import { mix } from '../linear';
import { clearDrafts, draftCount, draftOf } from './drafts';
import { credit, impose } from './patterns';
import {
  copyRow,
  fieldOf,
  FIELDS,
  FOREIGN,
  newRow,
  OWN,
  POS,
  READING,
  Row,
  ROW_SIZE,
  rowAt,
  setField,
} from './row';
import { hasField, holds, IS_FOREIGN, IS_GOLD, IS_OWN, settings, tableIn } from './sources';
import { surface } from './surface';
import { costIn, expectKey, extended, Kind, Reader, withCells } from './tables';
import { isComplete, seal, tagIn } from './tag-set';
import { inScript, joined } from './texts';

/** As in src/model/rows/lexemes.ts. */
const LONGEST_ENDING = 10;
/** A project's own gold speaks for its text more than inherited gold does. */
const OWN_WEIGHT = 4;
const MOST_PARTIAL = 64;

const entries = new Reader();
const forms = new Reader();
const stem = newRow();
const row = newRow();
/** Rows that lack fields wait until the complete ones are there to fill them. */
const partial = allocate(ROW_SIZE * MOST_PARTIAL);
let partialCount = 0;

/** How often gold gives the word a part of speech. */
export let goldCount = 0;
/** A hash of the tags that the word has in other tag sets, and the cheapest such tag. */
export let foreignTags: u32 = 0;
export let foreignTag: u32 = 0;
let foreignCost: u8 = 0;
let hasNativeTag = false;

function take(slot: i32): void {
  // The newest gold is left as it was written.
  if (slot) setField(row, READING, inScript(settings.script, fieldOf(row, READING)));
  seal(row);
  const tag = row.tag;
  if (holds(slot, IS_FOREIGN) && (row.pos || !hasField(POS))) {
    row.flags = FOREIGN;
    foreignTags |= 1 << (mix(tag, 1) & 31);
    if (row.cost < foreignCost) {
      foreignCost = row.cost;
      foreignTag = tag;
    }
  } else {
    if (row.pos) goldCount += row.count;
    hasNativeTag = hasNativeTag || row.pos !== 0;
    if (!isComplete(row)) {
      if (partialCount < MOST_PARTIAL) copyRow(rowAt(partial, partialCount++), row);
      return;
    }
  }
  const same = draftOf(row);
  same.count += row.count;
  same.tagCount += row.count;
  if (row.cost < same.cost) same.topic = row.topic;
  same.cost = min(same.cost, row.cost);
  same.flags |= row.flags;
}

function readTexts(into: Row, ending: i32): void {
  for (let field = READING; field < FIELDS; field++)
    setField(into, field, surface.edited(entries, ending, fieldOf(into, READING)));
}

function takeListed(slot: i32, weight: u32): void {
  row.cost = costIn(weight);
  row.topic = <u16>(weight >> 7);
  take(slot);
}

/** The entries at hand are of the word less its last `ending` characters. */
function readDictionary(slot: i32, ending: i32): void {
  const endingKey = withCells(Kind.Form, surface.cellsFrom(surface.length - ending), ending);
  while (entries.hasMore()) {
    const reference = entries.number();
    const weight = entries.number();
    if (!(reference & 1 ? forms.find(entries.table, extended(endingKey, reference >> 1)) : !ending)) {
      for (let field = READING; field < FIELDS; field++) surface.passOver(entries);
      continue;
    }
    if (!(reference & 1)) {
      readTexts(copyRow(row, tagIn(entries.table, reference >> 1)), 0);
      takeListed(slot, weight);
      continue;
    }
    readTexts(stem, ending);
    while (forms.hasMore()) {
      copyRow(row, tagIn(entries.table, forms.number()));
      for (let field = READING; field < FIELDS; field++) {
        const rest = forms.literal();
        if (fieldOf(stem, field)) setField(row, field, joined(fieldOf(stem, field), rest));
      }
      takeListed(slot, weight);
    }
  }
}

function readGold(slot: i32): void {
  while (entries.hasMore()) {
    copyRow(row, tagIn(entries.table, entries.number() >> 1));
    const count = <i32>entries.number();
    readTexts(row, 0);
    if (holds(slot, IS_FOREIGN)) row.cost = <u8>max(0, clz(count) - 24);
    else if (holds(slot, IS_OWN)) {
      row.count = count * OWN_WEIGHT;
      row.flags = OWN;
    } else row.count = count;
    take(slot);
  }
}

/** Starts the drafts afresh with the complete rows. `key` is the word's. Returns whether any table has the word. */
export function lookUp(key: u64): bool {
  clearDrafts();
  partialCount = goldCount = foreignTags = foreignTag = 0;
  foreignCost = 255;
  hasNativeTag = false;
  for (let slot = 0; slot < settings.slots; slot++) if (tableIn(slot)) expectKey(tableIn(slot), key);
  let first = 0;
  for (; first < settings.slots && holds(first, IS_GOLD); first++)
    if (entries.find(tableIn(first), key)) readGold(first);
  for (let ending = 0; ending < min(surface.length, LONGEST_ENDING + 1); ending++) {
    if (ending && surface.typeAt(surface.length - ending) !== Type.Hiragana) break;
    const stemKey = ending ? withCells(Kind.Word, surface.cells, surface.length - ending) : key;
    for (let slot = first; slot < settings.slots; slot++)
      if (entries.find(tableIn(slot), stemKey)) readDictionary(slot, ending);
  }
  return draftCount + partialCount > 0;
}

/** Whether `lookUp` found a row in the model's tag set. */
export function isInTables(): bool {
  return hasNativeTag;
}

/** Drafts the rows that `lookUp` found to lack fields, the dictionaries' first. */
export function draftPartialRows(): void {
  for (let i = partialCount - 1; i >= 0; i--) {
    impose(rowAt(partial, i));
    credit(rowAt(partial, i));
  }
}
