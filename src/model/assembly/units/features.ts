// What the larger units, their parts of speech and UPOS are predicted from. Training reads the same features.
import { characterOf, typeOf } from '../base/characters';
import { allocate } from '../base/memory';
import { MOST_WORDS, PADDING, Sentence, Word } from '../base/words';
import { mix } from '../linear';
import { Row } from '../rows/row';

export const FLAG_FEATURES = 39;
export const LABEL_FEATURES = 11;

/** Hashes of a word's spelling and fields. They are all 0 beyond the ends of a sentence. */
@unmanaged
export class Token {
  word: u32;
  lemma: u32;
  pos: u32;
  topPos: u32;
  type: u32;
  form: u32;
  firstCharacter: u32;
  lastCharacter: u32;
  /** The types of those two characters. */
  script: u32;
  /** The same with the length. */
  shape: u32;

  @inline
  at(offset: i32): Token {
    return changetype<Token>(changetype<usize>(this) + offset * offsetof<Token>());
  }
}

/** An array of hashes. */
@unmanaged
export class Features {
  /** A feature is the conjunction of a few values. */
  @inline
  set(index: u32, a: u32, b: u32, c: u32 = 0, d: u32 = 0): void {
    const hash = mix((index + 1) * 0x27d4eb2f + a * 0x2c1b3c6d + b * 0x297a2d39, c + d * 0x85ebca6b);
    store<u32>(changetype<usize>(this) + (index << 2), hash);
  }
}

const tokens = allocate((MOST_WORDS + 2 * PADDING) * offsetof<Token>()) + PADDING * offsetof<Token>();

function describe(word: Word, token: Token): void {
  let spelling: u32 = 1;
  for (let i = 0; i < word.length; i++)
    spelling = mix(spelling, characterOf(load<u32>(word.cells + (i << 2))));
  const first = load<u32>(word.cells);
  const last = load<u32>(word.cells + ((word.length - 1) << 2));
  token.word = spelling;
  token.firstCharacter = characterOf(first);
  token.lastCharacter = characterOf(last);
  token.script = (typeOf(first) << 4) | typeOf(last);
  token.shape = (token.script << 4) | min(word.length, 4);
  // A model may know larger units and no rows.
  const row = changetype<Row>(word.row);
  token.lemma = word.row && row.lemma ? row.lemma : spelling;
  token.pos = word.row && row.pos ? row.pos : token.script;
  token.topPos = word.row ? row.topPos : 0;
  token.type = word.row ? row.type : 0;
  token.form = word.row ? row.form : 0;
}

/** Gives the first word's token. */
export function tokensOf(sentence: Sentence): Token {
  const first = changetype<Token>(tokens);
  for (let i = 0; i < sentence.count; i++) describe(sentence.word(i), first.at(i));
  memory.fill(changetype<usize>(first.at(sentence.count)), 0, PADDING * offsetof<Token>());
  return first;
}

/** For the units that start between the words `b` and `c`, which is number `index` of `count`. */
export function flagFeatures(c: Token, index: i32, count: i32, out: Features): void {
  const a = c.at(-2);
  const b = c.at(-1);
  const d = c.at(1);
  const e = c.at(2);
  out.set(0, b.pos, c.pos);
  out.set(1, b.pos, b.form, c.pos);
  out.set(2, b.topPos, c.pos, c.form);
  out.set(3, b.word, b.pos);
  out.set(4, c.word, c.pos);
  out.set(5, b.word, c.pos);
  out.set(6, b.pos, c.word);
  out.set(7, b.word, c.topPos);
  out.set(8, b.topPos, c.word);
  out.set(9, b.script, c.word);
  out.set(10, b.shape, c.shape);
  out.set(11, b.pos, b.shape, c.pos, c.shape);

  out.set(12, a.pos, b.pos, c.pos);
  out.set(13, b.pos, c.pos, d.pos);
  out.set(14, c.pos, d.pos, e.pos);
  out.set(15, b.pos, c.lemma);
  out.set(16, a.word, b.pos, c.pos);
  out.set(17, a.pos, b.word, c.pos);
  out.set(18, b.word, c.pos, d.pos);
  out.set(19, b.pos, c.pos, d.word);

  // Set phrases, such as について and かもしれない.
  out.set(20, a.word, b.word);
  out.set(21, b.word, c.word);
  out.set(22, c.word, d.word);
  out.set(23, a.word, b.word, c.lemma);
  out.set(24, b.word, c.word, d.lemma);
  out.set(25, c.lemma, d.lemma, e.lemma);

  // Words that training never saw.
  out.set(26, b.word, c.script);
  out.set(27, b.firstCharacter, c.topPos);
  out.set(28, b.lastCharacter, c.pos);
  out.set(29, b.lastCharacter, c.firstCharacter);
  out.set(30, b.pos, c.firstCharacter);
  out.set(31, b.pos, c.lastCharacter);
  out.set(32, a.shape, b.shape, c.shape, d.shape);
  out.set(33, a.script, b.word, c.script, d.word);

  // A sentence's length and ending tell of its genre, and compounds are grouped differently in each.
  const last = c.at(count - index - 1);
  const ending = last.at(-1).topPos;
  out.set(34, b.pos, c.pos, count >> 3);
  out.set(35, b.pos, c.pos, min(index, 4), min(count - index, 4));
  out.set(36, b.pos, c.pos, last.word, ending);
  out.set(37, b.topPos, b.word, c.topPos, ending);
  out.set(38, b.topPos, c.word, ending);
}

/** @param key Names the labels that the word can have. Each list of labels has weights of its own. */
export function uposFeatures(token: Token, key: u32, out: Features): void {
  const before = token.at(-1);
  const after = token.at(1);
  out.set(0, key, 0);
  out.set(1, key, token.word);
  out.set(2, key, token.lemma);
  out.set(3, key, before.pos, before.form);
  out.set(4, key, after.pos, after.form);
  out.set(5, key, after.lemma);
  out.set(6, key, after.word, token.at(2).lemma);
  out.set(7, key, token.lemma, before.pos);
  out.set(8, key, token.word, before.word);
  out.set(9, key, token.word, after.pos);
  out.set(10, key, token.word, after.word);
}

export function longUnitFeatures(first: Token, length: i32, key: u32, out: Features): void {
  const last = first.at(length - 1);
  const after = first.at(length);
  // The word before the last lies outside a unit of one word.
  const inner = last.at(-1);
  const size = <u32>min(length, 2);
  let words: u32 = 0;
  let tags: u32 = 0;
  for (let i = 0; i < length; i++) {
    words = mix(words, first.at(i).lemma);
    tags = mix(tags, first.at(i).pos);
  }
  out.set(0, key, min(length, 4));
  out.set(1, key, words);
  out.set(2, key, tags);
  out.set(3, key, size, first.pos);
  out.set(4, key, size, first.word);
  out.set(5, key, size, last.word);
  out.set(6, key, size, inner.pos);
  out.set(7, key, size, first.pos, last.word);
  out.set(8, key, size, after.word, after.pos);
  out.set(9, key, words, after.pos);
  out.set(10, key, words, first.at(-1).pos);
}
