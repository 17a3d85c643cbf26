// Reads numbers out, in hiragana.
import { Type } from '../base/characters';
import { allocate } from '../base/memory';
import { codeAt, writeCode } from '../base/utf8';
import { Surface } from './surface';
import { copied, textAt } from './texts';

const ROOM: usize = 4096;

/** A reading that is being put together. */
export class Phrase {
  private start: usize = allocate(ROOM + 256);
  private size: usize = 0;

  clear(): Phrase {
    this.size = 0;
    return this;
  }

  /** Whether something had to be left out. */
  isFull(): bool {
    return this.size >= ROOM;
  }

  letter(code: u32): void {
    if (!this.isFull()) this.size = writeCode(this.start + this.size, code) - this.start;
  }

  say(kana: string): void {
    for (let i = 0; i < kana.length; i++) this.letter(kana.charCodeAt(i));
  }

  /** Replaces an ending of kana, if the phrase has it. */
  change(ending: string, changed: string): bool {
    const size = <usize>ending.length * 3;
    if (size > this.size) return false;
    const at = this.start + this.size - size;
    for (let i = 0; i < ending.length; i++) if (codeAt(at + 3 * i) !== ending.charCodeAt(i)) return false;
    this.size -= size;
    this.say(changed);
    return true;
  }

  /** いち becomes いっ before a consonant. ろく and ひゃく do so only before k and p. */
  geminate(beforeK: bool): bool {
    if (this.change('いち', 'いっ') || this.change('はち', 'はっ') || this.change('じゅう', 'じゅっ'))
      return true;
    return beforeK && (this.change('ろく', 'ろっ') || this.change('ゃく', 'ゃっ'));
  }

  text(): u64 {
    return copied(textAt(this.start, this.size));
  }
}

const KANJI_DIGITS = '〇一二三四五六七八九';
const SMALL_UNITS = '十百千';
const LARGE_UNITS = '万億兆';
const DIGITS: StaticArray<string> = [
  'ぜろ',
  'いち',
  'に',
  'さん',
  'よん',
  'ご',
  'ろく',
  'なな',
  'はち',
  'きゅう',
];
const POWERS: StaticArray<string> = ['', 'じゅう', 'ひゃく', 'せん'];
const MYRIADS: StaticArray<string> = ['', 'まん', 'おく', 'ちょう'];

function placeIn(letters: string, code: u32): i32 {
  for (let i = 0; i < letters.length; i++) if (letters.charCodeAt(i) === code) return i;
  return -1;
}

function digitAt(word: Surface, index: i32): i32 {
  const code = word.characterAt(index);
  return code - 48 < 10
    ? code - 48
    : word.typeAt(index) === Type.KanjiDigit
      ? placeIn(KANJI_DIGITS, code)
      : -1;
}

/** A digit times 1, 10, 100 or 1,000. */
function sayMultiple(phrase: Phrase, digit: i32, power: i32): void {
  if (power === 2 && digit === 3) phrase.say('さんびゃく');
  else if (power === 2 && digit === 6) phrase.say('ろっぴゃく');
  else if (power === 2 && digit === 8) phrase.say('はっぴゃく');
  else if (power === 3 && digit === 3) phrase.say('さんぜん');
  else if (power === 3 && digit === 8) phrase.say('はっせん');
  else if (digit) {
    if (digit > 1 || !power) phrase.say(DIGITS[digit]);
    phrase.say(POWERS[power]);
  }
}

function sayMyriad(phrase: Phrase, myriad: i32): void {
  if (myriad === 3) phrase.geminate(false);
  phrase.say(MYRIADS[myriad]);
}

/** Whether a comma stands before exactly three digits. */
function isSeparator(word: Surface, at: i32): bool {
  if (word.characterAt(at) !== 44 || digitAt(word, at + 4) >= 0) return false;
  return min(digitAt(word, at + 1), min(digitAt(word, at + 2), digitAt(word, at + 3))) >= 0;
}

/** Returns where the digits end. */
function sayDigits(phrase: Phrase, word: Surface, start: i32, oneByOne: bool): i32 {
  let end = start;
  let left = 0;
  for (; digitAt(word, end) >= 0 || isSeparator(word, end); end++) left += <i32>(digitAt(word, end) >= 0);
  const unit = placeIn(SMALL_UNITS, word.characterAt(end));
  if (left === 1 && unit >= 0 && !oneByOne) {
    sayMultiple(phrase, digitAt(word, start), unit + 1);
    return end + 1;
  }
  oneByOne = oneByOne || left > 16 || digitAt(word, start) === 0;
  let inMyriad = false;
  for (let at = start; at < end; at++) {
    const digit = digitAt(word, at);
    if (digit < 0) continue;
    left--;
    if (oneByOne) phrase.say(DIGITS[digit]);
    else {
      sayMultiple(phrase, digit, left & 3);
      inMyriad = inMyriad || digit > 0;
      if (left & 3) continue;
      if (inMyriad) sayMyriad(phrase, left >> 2);
      inMyriad = false;
    }
  }
  return end;
}

/** Reads the number that starts at `start`, if one does. Returns where it ends. */
export function sayNumber(phrase: Phrase, word: Surface, start: i32): i32 {
  let at = start;
  while (at < word.length) {
    const code = word.characterAt(at);
    if (digitAt(word, at) >= 0) at = sayDigits(phrase, word, at, false);
    else if (word.typeAt(at) === Type.KanjiDigit) {
      if (placeIn(SMALL_UNITS, code) >= 0) sayMultiple(phrase, 1, placeIn(SMALL_UNITS, code) + 1);
      else sayMyriad(phrase, placeIn(LARGE_UNITS, code) + 1);
      at++;
    } else if (at > start && word.typeAt(at) === Type.Dot && digitAt(word, at + 1) >= 0) {
      if (!phrase.change('ぜろ', 'れい')) phrase.geminate(false);
      phrase.say('てん');
      at = sayDigits(phrase, word, at + 1, true);
    } else break;
  }
  return at;
}

/** Reads a word as a telephone number is read, if it is only a few digits. */
export function sayEachDigit(phrase: Phrase, word: Surface): bool {
  for (let at = 0; at < word.length; at++) if (digitAt(word, at) < 0) return false;
  return word.length > 2 && word.length < 16 && sayDigits(phrase, word, 0, true) > 0;
}

export const VARIANTS = 6;

/** Changes a number's reading to one that some counters call for. The first variant is the reading as it is. */
export function vary(phrase: Phrase, variant: i32): bool {
  if (variant === 1) return phrase.geminate(true);
  if (variant === 2) return phrase.change('よん', 'よ') || phrase.change('きゅう', 'く');
  if (variant === 3) return phrase.change('よん', 'し') || phrase.change('なな', 'しち');
  if (variant === 4) return phrase.change('よん', 'よっ');
  return variant === 5 ? phrase.change('ぜろ', 'れい') : true;
}
