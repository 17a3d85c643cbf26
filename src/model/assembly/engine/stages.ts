// What gives words their fields, after they are cut.
import { Status } from '../base/status';
import { findByte } from '../base/utf8';
import { Sentence, Word } from '../base/words';
import {
  analyseRows,
  forgetListedWords,
  listWord,
  openRows,
  rowFields,
  tagRows,
  unlistWord,
} from '../rows/index';
import { CONJUGATION_FORM, CONJUGATION_TYPE, FIELDS, POS, Row, sizeOf, textOf } from '../rows/row';
import { hasTagger, loadTagger, Tagger } from '../tagger/index';
import {
  BEGINS,
  findUnits,
  flagOf,
  LONG_UNIT_POS,
  longUnitPosOf,
  openUnits,
  unitFields,
  UPOS,
  uposOf,
} from '../units/index';

/** A set of fields has a bit for each. Those of a row come first, and then those of the larger units. */
// prettier-ignore
export const FIELD_NAMES: StaticArray<string> = [
  'pos', 'conjugationType', 'conjugationForm', 'origin', 'reading', 'lemma', 'lemmaReading', 'pronunciation',
  'basePhrase', 'bunsetsu', 'longUnit', 'longUnitPos', 'upos',
];
export const TAGS: u32 = (1 << POS) | (1 << CONJUGATION_TYPE) | (1 << CONJUGATION_FORM);

/** "IB" */
const FLAG_TEXTS = memory.data<u8>([73, 66]);

let fields: u32 = 0;
let tagger: Tagger | null = null;

export function openStages(): Status {
  const status = openRows() || openUnits();
  fields = (hasTagger() ? TAGS : rowFields()) | (unitFields() << FIELDS);
  return status;
}

export function modelFields(): u32 {
  return fields;
}

/** Comes before `fillFields`. A model that only cuts does not pay for its tagger. */
export function prepareFields(): Status {
  if (!fields) return Status.NoTags;
  return !hasTagger() || tagger || (tagger = loadTagger()) ? Status.Ok : Status.Damaged;
}

/** Gives the words at least the `wanted` fields. */
export function fillFields(sentence: Sentence, wanted: u32): void {
  if (!wanted || !sentence.count) return;
  if (tagger) tagger!.tag(sentence);
  else if (rowFields()) tagRows(sentence);
  if (wanted >> FIELDS) findUnits(sentence, wanted >> FIELDS);
}

/** The same with all fields, in a model that has rows, and so that their alternatives can be asked for. */
export function analyseFields(sentence: Sentence): void {
  analyseRows(sentence);
  findUnits(sentence, fields >> FIELDS);
}

/** With `word.units`, it tells apart the fields that words of one spelling may have. */
export function identityOf(word: Word): u32 {
  return word.row ? changetype<Row>(word.row).identity | 1 : 0;
}

/** The address of a field's UTF-8, and above it the size, which is 0 if the word has no such value. */
export function valueOf(word: Word, field: i32): u64 {
  const row = changetype<Row>(word.row);
  if (field < FIELDS) return word.row ? ((<u64>sizeOf(row, field)) << 32) | textOf(row, field) : 0;
  const bit: u32 = 1 << (field - FIELDS);
  if (bit & (UPOS | LONG_UNIT_POS)) {
    const label = bit === UPOS ? uposOf(word.units) : longUnitPosOf(word.units);
    return ((<u64>label.size) << 32) | label.text;
  }
  const flag = flagOf(word.units, bit);
  return flag ? ((<u64>1) << 32) | (FLAG_TEXTS + <usize>(flag === BEGINS)) : 0;
}

/** Takes lines as the model file's `words` section has them. What follows the last line feed is no line. */
export function listWords(at: usize, size: usize): void {
  for (const end = at + size; findByte(at, end, 10) < end; at = findByte(at, end, 10) + 1) listWord(at);
}

export function unlistWords(at: usize, size: usize): void {
  for (const end = at + size; at < end; at = findByte(at, end, 10) + 1)
    unlistWord(at, findByte(at, findByte(at, end, 10), 9) - at);
}

export function forgetWords(): void {
  forgetListedWords();
}
