import { mix } from '../linear';
import {
  CONJUGATION_FORM,
  CONJUGATION_TYPE,
  fieldOf,
  FIELDS,
  LEMMA,
  newRow,
  ORIGIN,
  POS,
  clearRow,
  READING,
  Row,
  setField,
} from './row';
import { KeyTable } from './key-table';
import { hasField, settings } from './sources';
import { extended, Kind, Reader, readTag } from './tables';
import { hashOf, NONE, topLevelOf } from './texts';

// What the tag set says of a part of speech. Its first level stands in for one that the tag set lacks.
export const HAS_TYPE = 1;
export const HAS_FORM = 2;
export const IS_NAME = 4;

/** Labels lie below this, so that one can be added to any feature. */
export const LABELS: u32 = 4096;

const reader = new Reader();

/** Sets the traits, and the label that the part of speech usually has. */
function findTraits(row: Row): void {
  const isFound =
    reader.find(settings.tagSet, extended(Kind.Pos, row.pos)) ||
    reader.find(settings.tagSet, extended(Kind.Pos, row.topPos));
  row.traits = isFound ? <u8>reader.byte() : 0;
  row.label = <u16>((isFound ? reader.number() : row.pos) % LABELS);
}

/** Works out the hashes of the reading and the lemma, which must be done after any change of them. */
export function seal(row: Row): Row {
  let identity = mix(mix(row.tag, row.type), hashOf(fieldOf(row, ORIGIN)));
  for (let field = READING; field < FIELDS; field++) {
    if (!hasField(field)) setField(row, field, 0);
    const hash = hashOf(fieldOf(row, field));
    if (field === LEMMA) row.lemma = hash;
    identity = mix(identity, hash);
  }
  row.identity = mix(identity, statedFields(row));
  return row;
}

/** A bit for each field that is known. */
export function statedFields(row: Row): u32 {
  let bits: u32 = 0;
  for (let field = 0; field < FIELDS; field++) bits |= (<u32>(fieldOf(row, field) !== 0)) << field;
  return bits;
}

export function isComplete(row: Row): bool {
  return statedFields(row) === settings.fields;
}

/** Fits a row from outside to the model, and seals it. A verb that states no conjugation leaves it open, while a noun has none. */
export function settle(row: Row): Row {
  if (!hasField(POS)) setField(row, POS, 0);
  row.pos = hashOf(fieldOf(row, POS));
  row.topPos = hashOf(topLevelOf(fieldOf(row, POS)));
  findTraits(row);
  if (row.pos && fieldOf(row, CONJUGATION_TYPE) <= NONE && fieldOf(row, CONJUGATION_FORM) <= NONE) {
    if (!(row.traits & HAS_TYPE)) setField(row, CONJUGATION_TYPE, NONE);
    if (!(row.traits & HAS_FORM)) setField(row, CONJUGATION_FORM, NONE);
  }
  for (let field = CONJUGATION_TYPE; field <= ORIGIN; field++) if (!hasField(field)) setField(row, field, 0);
  row.type = hashOf(fieldOf(row, CONJUGATION_TYPE));
  row.form = hashOf(fieldOf(row, CONJUGATION_FORM));
  row.tag = mix(row.pos, row.form);
  if (reader.find(settings.tagSet, extended(extended(Kind.Label, row.pos), row.form)))
    row.label = <u16>(reader.number() % LABELS);
  return seal(row);
}

const numbered = new KeyTable();

/** A settled row that has only a table's numbered tag. It is made once, and must not be changed. */
export function tagIn(table: usize, number: u32): Row {
  const key = ((<u64>table) << 32) | number;
  const found = numbered.get(key);
  if (found) return changetype<Row>(found);
  const row = clearRow(newRow());
  readTag(table, number, row);
  numbered.set(key, changetype<usize>(settle(row)));
  return row;
}
