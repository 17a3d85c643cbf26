// A word's row, as the writers and the larger units read it.

import { allocate } from '../base/memory';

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

  /** Of the first and the last letters of the reading. */
  onset: u32;
  coda: u32;
  /** Of what tells it from other rows of its tag, whatever the form. */
  sense: u32;
  /** Of the part of speech and the form. */
  tag: u32;
  /** Of all the fields. */
  identity: u32;
  /** How often gold has the row, and how much of its tag's count it brings. They differ where gold is partial. */
  count: i32;
  tagCount: i32;
  /** The lowest cost under which a dictionary lists it. */
  cost: u8;
  /** The share, in 255ths, of the words of this shape that have the tag. */
  share: u8;
  /** Which way of reading a number or an unknown word gave the reading. */
  variant: u8;
  flags: u8;
  /** A hash of what kind of thing that entry says it means, or 0. */
  topic: u16;
  /** Its score among the rows of its tag, before any context. */
  prior: i16;
  /** A small number for the part of speech and form, the commonest first. */
  label: u16;
  /** What the tag set says of the part of speech. */
  traits: u8;
}

/** The cost of a row that no dictionary lists. */
export const UNLISTED: u8 = 255;

/** It is in another tag set, and only lends its reading and lemma. */
export const FOREIGN: u8 = 1;
/** Gold that was learnt on top of other gold has it. */
export const OWN: u8 = 2;
/** It is too unlikely to be scored, and is only offered as an alternative. */
export const RESERVE: u8 = 4;
/** It agrees with the last pattern that was imposed. */
export const MATCHED: u8 = 8;
/** Its reading was put together from those of its kanji. */
export const COMPOSED: u8 = 16;
/** The project's dictionary demands it. */
export const LISTED: u8 = 32;
/** Guesses that come later add nothing to its evidence. */
export const SETTLED: u8 = 64;

/** The address of a field's UTF-8, or 0 if nobody knows it. */
export function textOf(row: Row, field: i32): usize {
  return load<u32>(changetype<usize>(row) + ((<usize>field) << 3));
}

/** It is 0 where the word has no such field, as a noun has no conjugation. */
export function sizeOf(row: Row, field: i32): i32 {
  return load<i32>(changetype<usize>(row) + ((<usize>field) << 3), 4);
}

/** A field as a text of texts.ts. */
export function fieldOf(row: Row, field: i32): u64 {
  return load<u64>(changetype<usize>(row) + ((<usize>field) << 3));
}

export function setField(row: Row, field: i32, text: u64): void {
  store<u64>(changetype<usize>(row) + ((<usize>field) << 3), text);
}

export function rowAt(rows: usize, index: i32): Row {
  return changetype<Row>(rows + <usize>index * ROW_SIZE);
}

export const ROW_SIZE: usize = (offsetof<Row>() + 15) & ~15;

export function copyRow(to: Row, from: Row): Row {
  for (let at: usize = 0; at < ROW_SIZE; at += 16)
    v128.store(changetype<usize>(to) + at, v128.load(changetype<usize>(from) + at));
  return to;
}

export function clearRow(row: Row): Row {
  for (let at: usize = 0; at < ROW_SIZE; at += 8) store<u64>(changetype<usize>(row) + at, 0);
  row.cost = UNLISTED;
  return row;
}

export function newRow(): Row {
  return changetype<Row>(allocate(ROW_SIZE));
}
