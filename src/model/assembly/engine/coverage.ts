// Counts the words whose lines have each field, and those whose lines leave it unknown.
import { Sentence, Word } from '../base/words';
import { CONJUGATION_FORM, CONJUGATION_TYPE, FIELDS, POS, Row, sizeOf, textOf } from '../rows/row';
import { BEGINS, flagOf, LONG_UNIT, LONG_UNIT_POS } from '../units/index';
import { modelFields, valueOf } from './stages';

const MOST_FIELDS = 16;
/** Two for each of the model's fields, in their order: the words that have it, and those that lack it. */
const COUNTS = memory.data(8 * MOST_FIELDS);

let isCounting = false;
/** A bit for each of the model's fields that some word has lacked, in the same order. */
let lacking: u32 = 0;

export function startCounting(): usize {
  memory.fill(COUNTS, 0, 8 * MOST_FIELDS);
  isCounting = true;
  lacking = 0;
  return COUNTS;
}

export function stopCounting(): void {
  isCounting = false;
}

/** Whether a word with no value for a field should have had one. A noun has no conjugation to lack. */
function lacks(word: Word, field: i32): bool {
  if (field >= FIELDS || !word.row) return true;
  const row = changetype<Row>(word.row);
  return field === CONJUGATION_TYPE || field === CONJUGATION_FORM ? !sizeOf(row, POS) : !textOf(row, field);
}

export function countFields(sentence: Sentence, wanted: u32): void {
  if (!isCounting) return;
  for (let rest = wanted; rest; rest &= rest - 1) {
    const field = <i32>ctz(rest);
    const isOfLongUnit = field >= FIELDS && 1 << (field - FIELDS) === <i32>LONG_UNIT_POS;
    let known = 0;
    let unknown = 0;
    for (let i = 0; i < sentence.count; i++) {
      const word = sentence.word(i);
      if (isOfLongUnit && flagOf(word.units, LONG_UNIT) !== BEGINS) continue;
      if (inline.always(valueOf(word, field)) >> 32) known++;
      else if (lacks(word, field)) unknown++;
    }
    const place = popcnt(modelFields() & ((1 << field) - 1));
    const at = COUNTS + 8 * place;
    store<i32>(at, load<i32>(at) + known);
    store<i32>(at, load<i32>(at, 4) + unknown, 4);
    if (unknown) lacking |= 1 << place;
  }
}

/** The fields that some word has lacked since the last call. */
export function takeLacking(): u32 {
  const fields = lacking;
  lacking = 0;
  return fields;
}
