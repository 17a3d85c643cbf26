// The forms of a conjugation type, as src/model/rows/paradigms.ts induces them.
import { allocate } from '../base/memory';
import { clearRow, CONJUGATION_FORM, fieldOf, newRow, POS } from './row';
import { holds, IS_FOREIGN, settings, tableIn } from './sources';
import { extended, Kind, Reader, readTag } from './tables';
import { bytesOf, endsWith, isSame, joined, withoutEnding } from './texts';

/** A form is the lemma with `ending` in place of `lemmaEnding`. */
@unmanaged
export class Form {
  pos: u64;
  name: u64;
  lemmaEnding: u64;
  ending: u64;
  /** False for a bare stem that text seldom has as a word. */
  standsAlone: bool;
}

const MOST_FORMS = 128;
const FORM_SIZE: usize = 40;
const forms = allocate(FORM_SIZE * (MOST_FORMS + 1));
const reader = new Reader();
const tag = newRow();

export function formAt(index: i32): Form {
  return changetype<Form>(forms + <usize>index * FORM_SIZE);
}

/** Gathers the forms of the type with this hash from all tables. Returns how many there are. */
export function gatherForms(type: u32): i32 {
  let count = 0;
  for (let slot = 0; slot < settings.slots; slot++) {
    if (holds(slot, IS_FOREIGN) || !reader.find(tableIn(slot), extended(Kind.Paradigm, type))) continue;
    while (reader.hasMore() && count < MOST_FORMS) {
      readTag(reader.table, reader.number(), clearRow(tag));
      const form = formAt(count);
      form.pos = fieldOf(tag, POS);
      form.name = fieldOf(tag, CONJUGATION_FORM);
      form.standsAlone = reader.byte() !== 0;
      form.lemmaEnding = reader.literal();
      form.ending = reader.literal();
      let same = 0;
      while (!isSame(formAt(same).name, form.name) || !isSame(formAt(same).ending, form.ending)) same++;
      if (same === count) count++;
    }
  }
  return count;
}

/** `text` with `to` in place of `from` at its end, or 0 if it does not end so. */
export function withEnding(text: u64, from: u64, to: u64): u64 {
  return endsWith(text, from) && bytesOf(text) > bytesOf(from) ? joined(withoutEnding(text, from), to) : 0;
}

/**
 * The index of the form that `text` is, or -1. It is the one that gives the shortest lemma among those that fit the
 * most forms, so 鳴いた is not taken for the stem of 鳴いたく.
 * @param name Only forms of this name, unless it is 0.
 */
export function formOf(text: u64, count: i32, name: u64): i32 {
  let best = -1;
  let highest = i32.MIN_VALUE;
  for (let i = 0; i < count; i++) {
    const lemma = withEnding(text, formAt(i).ending, formAt(i).lemmaEnding);
    if (!lemma || (name && !isSame(name, formAt(i).name))) continue;
    let fitting = 0;
    for (let other = 0; other < count; other++) fitting += <i32>endsWith(lemma, formAt(other).lemmaEnding);
    // A few forms of a type may be of lemmas that end otherwise, so only a majority counts.
    const score = ((<i32>(2 * fitting > count)) << 20) - <i32>bytesOf(lemma);
    if (score <= highest) continue;
    best = i;
    highest = score;
  }
  return best;
}

/** The form that a dictionary would list, of a word that may be in any. It is 0 if no form fits. */
export function baseOf(text: u64, count: i32): u64 {
  let changing = 0;
  let fitting = 0;
  for (let i = 0; i < count; i++) {
    if (!bytesOf(formAt(i).lemmaEnding)) continue;
    changing++;
    fitting += <i32>endsWith(text, formAt(i).lemmaEnding);
  }
  if (4 * fitting >= changing) return text;
  const index = formOf(text, count, 0);
  return index < 0 ? 0 : withEnding(text, formAt(index).ending, formAt(index).lemmaEnding);
}
