import { isBlank, Type, typeOf } from '../base/characters';
import { allocate } from '../base/memory';
import { countCodes, findByte } from '../base/utf8';
import { MOST_WORDS, PADDING, Sentence, Word } from '../base/words';
import { cells, CUT, marks, places, Text } from './texts';

// Gives the words of a decoded text, in parts of bounded size.

const WORD = offsetof<Word>();
/** From so many words on, a part ends at the next punctuation. */
const ENOUGH = MOST_WORDS - 200;

/** The current part's words, and apart from them its blanks. Both are in order. */
export const sentence = new Sentence(allocate((MOST_WORDS + 2 * PADDING) * WORD) + PADDING * WORD);
export const blanks = new Sentence(allocate(MOST_WORDS * WORD));

let current = changetype<Text>(0);
let nextCell = 0;
let nextCode = 0;

export function startWords(text: Text): void {
  current = text;
  nextCell = text.first;
  nextCode = 0;
}

function isAllBlank(at: usize, end: usize): bool {
  while (at < end && isBlank(load<u8>(at))) at++;
  return at === end;
}

/** Fills `sentence` and `blanks`. Returns false once the text has no more words. */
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
    const word = load<u8>(at) <= 0x20 && isAllBlank(at, end) ? blanks.word(blanks.count++) : sentence.word(count++);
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

/** Walks the words and the blanks of the current part together, in the order of the text. */
export class WordsInOrder {
  private words: i32 = 0;
  private blanks: i32 = 0;

  restart(): void {
    this.words = this.blanks = 0;
  }

  @inline
  hasNext(): bool {
    return this.words < sentence.count || this.blanks < blanks.count;
  }

  @inline
  next(): Word {
    const isBlankFirst =
      this.blanks < blanks.count &&
      (this.words === sentence.count || blanks.word(this.blanks).start < sentence.word(this.words).start);
    return isBlankFirst ? blanks.word(this.blanks++) : sentence.word(this.words++);
  }
}
