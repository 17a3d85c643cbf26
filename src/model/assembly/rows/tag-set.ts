import { mix } from '../linear';
import {
  CONJUGATION_FORM,
  CONJUGATION_TYPE,
  fieldOf,
  FIELDS,
  LEMMA,
  LEMMA_READING,
  ORIGIN,
  POS,
  PRONUNCIATION,
  READING,
  Row,
  setField,
} from './row';
import { hasField, settings } from './sources';
import { extended, Kind, Reader } from './tables';
import { hashOf, NONE, topLevelOf } from './texts';

// What the tag set says of a part of speech. Its first level stands in for one that the tag set lacks.
export const HAS_TYPE = 1;
export const HAS_FORM = 2;
const IS_FOUND = 4;

const reader = new Reader();

/** Leaves the reader at the label that the part of speech usually has. */
function traitsOf(row: Row): u32 {
  const isFound =
    reader.find(settings.tagSet, extended(Kind.Pos, row.pos)) ||
    reader.find(settings.tagSet, extended(Kind.Pos, row.topPos));
  return isFound ? reader.byte() | IS_FOUND : 0;
}

/** A small number for the part of speech and form, the commonest first. */
export function labelOf(row: Row): u32 {
  const isListed = reader.find(settings.tagSet, extended(extended(Kind.Label, row.pos), row.form));
  return isListed || traitsOf(row) ? reader.number() : row.pos;
}

/** Works out the hashes, which must be done after any change of a field. */
export function seal(row: Row): Row {
  row.pos = hashOf(fieldOf(row, POS));
  row.topPos = hashOf(topLevelOf(fieldOf(row, POS)));
  row.type = hashOf(fieldOf(row, CONJUGATION_TYPE));
  row.form = hashOf(fieldOf(row, CONJUGATION_FORM));
  row.lemma = hashOf(fieldOf(row, LEMMA));
  row.tag = mix(row.pos, row.form);
  let identity = mix(mix(mix(row.tag, row.type), row.lemma), hashOf(fieldOf(row, READING)));
  identity = mix(mix(identity, hashOf(fieldOf(row, ORIGIN))), hashOf(fieldOf(row, LEMMA_READING)));
  row.identity = mix(mix(identity, hashOf(fieldOf(row, PRONUNCIATION))), statedFields(row));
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

/**
 * Fits a row from outside to the model, and seals it. A verb that states no conjugation leaves it open, while a noun
 * has none. Returns the traits of its part of speech.
 */
export function settle(row: Row): u32 {
  row.pos = hashOf(fieldOf(row, POS));
  row.topPos = hashOf(topLevelOf(fieldOf(row, POS)));
  const traits = traitsOf(row);
  if (row.pos && fieldOf(row, CONJUGATION_TYPE) <= NONE && fieldOf(row, CONJUGATION_FORM) <= NONE) {
    if (!(traits & HAS_TYPE)) setField(row, CONJUGATION_TYPE, NONE);
    if (!(traits & HAS_FORM)) setField(row, CONJUGATION_FORM, NONE);
  }
  for (let field = 0; field < FIELDS; field++) if (!hasField(field)) setField(row, field, 0);
  seal(row);
  return traits;
}
