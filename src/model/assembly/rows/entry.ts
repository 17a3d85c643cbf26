import { Row, rowAt } from './row';

/** A part of speech with a form, and the rows that a word has under it. */
@unmanaged
export class Tag {
  label: u32;
  /** Its score before any context. */
  prior: i32;
  rows: usize;
  /** The rows that are scored come first, and then the reserves. */
  scored: i32;
  all: i32;
  /** How often gold has the tag, and how often with a reading or a lemma. */
  count: i32;
  rowCount: i32;
  // The best among its rows.
  topic: u16;
  cost: u8;
  share: u8;
  flags: u8;

  @inline
  row(index: i32): Row {
    return rowAt(this.rows, index);
  }
}

export const TAG_SIZE: usize = 36;

/** All that can be known of a spelling without its context. Its tags follow it. */
@unmanaged
export class Entry {
  // Hashes for features.
  word: u32;
  /** The same, if gold has the word. Else it is `tags`, since nothing was learnt of the word itself. */
  lexical: u32;
  /** Of the tags that it often has. */
  tags: u32;
  /** Of the one with the most evidence. */
  likely: u32;
  usualPos: u32;
  shape: u32;
  firstCharacter: u32;
  lastCharacter: u32;
  /** The tags that are scored come first, and then the reserves. */
  scored: i32;
  all: i32;
  goldCount: i32;
  foreignTag: u32;
  foreignTags: u32;
  /** Of the first tag that has one. */
  topic: u32;
  /** The lowest among its tags. */
  cost: u8;
  isNumber: bool;
  hasReserves: bool;

  @inline
  tag(index: i32): Tag {
    return changetype<Tag>(changetype<usize>(this) + ENTRY_SIZE + <usize>index * TAG_SIZE);
  }
}

export const ENTRY_SIZE: usize = 64;
