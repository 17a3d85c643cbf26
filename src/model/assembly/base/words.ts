/** A word of a sentence. The engine fills the first part, and each stage its own. */
@unmanaged
export class Word {
  /** Its UTF-8, as the user gave it. */
  text: usize;
  size: i32;
  /** Its cells, one for each grapheme: see characters.ts. */
  cells: usize;
  length: i32;
  /** In code points from the start of the text. */
  start: i32;
  end: i32;
  /** Its best row of fields: see rows/row.ts. */
  row: usize;
  /** Its place in the larger units, as that stage packs it. */
  units: u32;
}

/** The most words that a stage gets at once. A longer text comes in parts, which end after punctuation if they can. */
export const MOST_WORDS = 1024;
/** So many words of zeros lie before a sentence's first word and after its last. */
export const PADDING = 4;

/** The words of one text, less the blanks, which have no fields and which their neighbours see past. */
export class Sentence {
  count: i32 = 0;

  constructor(public words: usize) {}

  @inline
  word(index: i32): Word {
    return changetype<Word>(this.words + <usize>index * offsetof<Word>());
  }
}
