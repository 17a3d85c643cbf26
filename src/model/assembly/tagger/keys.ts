import { characterOf, typeOf } from '../base/characters';
import { header, section } from '../base/file';
import { firstItem, member, nextItem, textAt } from '../base/json';
import { Lexicon } from '../base/lexicon';
import { lexiconIn } from '../base/vocabulary';
import { Word } from '../base/words';

// A word's features are short texts, such as "end った", and their keys the low halves of `hashText` of those.

export const MOST_KEYS = 24;
/** A word's band of MeCab costs is one of its classes, which the tagger does not see. */
const COST_CLASS = '\tcost ';

let low: u32 = 0;
let high: u32 = 0;

function addUnit(unit: u32): void {
  low = (low ^ unit) * 0x01000193;
  high = (rotl<u32>(high, 13) ^ unit) * 0x85ebca6b;
}

function addText(text: string): void {
  for (let i = 0; i < text.length; i++) addUnit(text.charCodeAt(i));
}

function addNumber(number: u32): void {
  if (number > 9) addUnit(48 + number / 10);
  addUnit(48 + (number % 10));
}

function addCells(word: Word, start: i32, end: i32): void {
  for (let i = start; i < end; i++) addUnit(characterOf(load<u32>(word.cells + (i << 2))));
}

function begin(name: string): void {
  low = 0x811c9dc5;
  high = 0x9e3779b9;
  addText(name);
}

/** Writes the key, and returns where the next goes. */
function finish(to: usize): usize {
  let key = low + high;
  key = (key ^ (key >> 16)) * 0x85ebca6b;
  key = (key ^ (key >> 13)) * 0xc2b2ae35;
  store<u32>(to, key ^ (key >> 16) || 1);
  return to + 4;
}

function addTypes(word: Word): void {
  for (let i = 0, last = 0; i < word.length; i++) {
    const type = typeOf(load<u32>(word.cells + (i << 2)));
    if (type === last) continue;
    if (last) addText('.');
    addNumber((last = type));
  }
}

export class WordKeys {
  private dictionary: Lexicon = lexiconIn('dictionary');
  private sets: usize = section('dictionary.classes').at;
  /** Null for a band of costs. */
  private names: (string | null)[] = [];

  constructor() {
    for (let item = firstItem(member(header, 'classNames')); item; item = nextItem(item)) {
      const name = textAt(item);
      this.names.push(name.startsWith(COST_CLASS) ? null : name);
    }
  }

  /** Writes up to `MOST_KEYS`, and returns how many. */
  write(word: Word, keys: usize): i32 {
    const length = word.length;
    const value = this.dictionary.get(word.cells, length);
    const set = this.sets + (value << 1);
    const classes = value < 0 ? 0 : <i32>load<u16>(set);
    begin('word ');
    addCells(word, 0, length);
    let to = finish(keys);
    begin('shape ');
    addTypes(word);
    addText(' ');
    addNumber(min(length, 6));
    to = finish(to);
    begin('classes ');
    for (let i = 1, listed = 0; i <= classes; i++) {
      const name = this.names[load<u16>(set + (i << 1))];
      if (name === null) continue;
      if (listed++) addText(',');
      addText(name);
    }
    to = finish(to);
    for (let size = 1; size <= 2 && size < length; size++) {
      begin('start ');
      addCells(word, 0, size);
      to = finish(to);
    }
    for (let size = 1; size <= 3 && size <= length; size++) {
      begin('end ');
      addCells(word, length - size, length);
      to = finish(to);
    }
    for (let i = 1; i <= classes && to < keys + (MOST_KEYS << 2); i++) {
      const name = this.names[load<u16>(set + (i << 1))];
      if (name === null) continue;
      begin('class ');
      addText(name);
      to = finish(to);
    }
    return <i32>((to - keys) >> 2);
  }
}
