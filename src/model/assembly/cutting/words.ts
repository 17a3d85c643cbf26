import { isBlank, Type, typeOf } from '../base/characters';
import { allocate } from '../base/memory';
import { countCodes, findByte } from '../base/utf8';
import { MOST_WORDS, PADDING, Sentence, Word } from '../base/words';
import { cells, CUT, marks, places, Text } from './texts';

// Gives the words of a decoded text, in parts of bounded size.

const WORD = <i32>offsetof<Word>();
/** From so many words on, a part ends at the next punctuation. */
const ENOUGH = MOST_WORDS - 200;

/** The current part's words, less its blanks. */
export const sentence = new Sentence(allocate((MOST_WORDS + 2 * PADDING) * WORD) + PADDING * WORD);
const blanks = new Sentence(allocate(MOST_WORDS * WORD));
const inOrder = allocate((2 * MOST_WORDS) << 2);

/** How many words the current part has, with its blanks. */
export function partLength(): i32 {
  return sentence.count + blanks.count;
}

export function wordInPart(index: i32): Word {
  return load<Word>(inOrder + (index << 2));
}

let current = changetype<Text>(0);
let nextCell = 0;
let nextCode = 0;

export function startWords(text: Text): void {
  current = text;
  nextCell = text.first;
  nextCode = 0;
}

export function isAllBlank(at: usize, end: usize): bool {
  while (at < end && isBlank(load<u8>(at))) at++;
  return at === end;
}

/** Makes the next part the current one. Returns false once the text has no more words. */
export function nextWords(): bool {
  const last = current.first + current.length;
  if (nextCell >= last) return false;
  let count = 0;
  blanks.count = 0;
  while (nextCell < last && count < MOST_WORDS && blanks.count < MOST_WORDS) {
    const first = nextCell;
    nextCell = <i32>(findByte(marks + first, marks + last, CUT) - marks) + 1;
    const at = load<usize>(places + (first << 2));
    const end = load<usize>(places + (nextCell << 2));
    const word =
      load<u8>(at) <= 0x20 && isAllBlank(at, end) ? blanks.word(blanks.count++) : sentence.word(count++);
    store<Word>(inOrder + ((count + blanks.count - 1) << 2), word);
    word.text = at;
    word.size = <i32>(end - at);
    word.cells = cells + (first << 2);
    word.length = nextCell - first;
    word.start = nextCode;
    word.end = nextCode += current.hasClusters ? countCodes(at, end) : nextCell - first;
    word.row = 0;
    word.units = 0;
    if (count >= ENOUGH && typeOf(load<u32>(word.cells)) === Type.Punctuation) break;
  }
  sentence.count = count;
  memory.fill(changetype<usize>(sentence.word(count)), 0, PADDING * WORD);
  return true;
}
