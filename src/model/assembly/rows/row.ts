// A word's row, as the writers and the larger units read it.

export const POS = 0;
export const CONJUGATION_TYPE = 1;
export const CONJUGATION_FORM = 2;
export const ORIGIN = 3;
export const READING = 4;
export const LEMMA = 5;
export const LEMMA_READING = 6;
export const PRONUNCIATION = 7;
export const FIELDS = 8;

/** Rows are kept for each spelling, so one row serves all of a word's occurrences. */
@unmanaged
export class Row {
  // Each field is an address of UTF-8 and a size: see `textOf`.
  field0: u64;
  field1: u64;
  field2: u64;
  field3: u64;
  field4: u64;
  field5: u64;
  field6: u64;
  field7: u64;
  // Hashes of texts, the same in every model. They are 0 where there is no text.
  /** Of the spelling, whatever its width. */
  word: u32;
  pos: u32;
  /** Of the first level of the part of speech. */
  topPos: u32;
  type: u32;
  form: u32;
  lemma: u32;
  // These are 0 in a new row, and free for what others work out from the row alone. See `keep`.
  memo: usize;
  memoSize: u32;
  unitsMemo: usize;

  /** Of the first and the last letters of the reading. */
  onset: u32;
  coda: u32;
  /** Of all the fields. */
  identity: u32;
  /** How often gold has the row. */
  count: i32;
  /** The lowest cost under which a dictionary lists it. */
  cost: i32;
  flags: u32;
  /** Its score among the rows of its tag: before any context, and in the last context. */
  prior: i32;
  score: i32;
  /** Which way of reading a number or unknown kanji gave the reading. */
  variant: u32;
  /** The share, in 255ths, of words of this shape that have the tag. */
  share: i32;
  /** The next row of the same tag. */
  next: usize;
}

/** The address of a field's UTF-8, or 0 if nobody knows it. */
export function textOf(row: Row, field: i32): usize {
  return load<u32>(changetype<usize>(row) + ((<usize>field) << 3));
}

/** It is 0 where the word has no such field, as a noun has no conjugation. */
export function sizeOf(row: Row, field: i32): i32 {
  return load<i32>(changetype<usize>(row) + ((<usize>field) << 3), 4);
}
