// Readings for words that no table has.
import { isShared, Type } from '../base/characters';
import { codeAt, sizeOfCode, writeCode } from '../base/utf8';
import { isMark } from '../cutting/respelling';
import { LONG_VOWEL } from '../cutting/rules';
import { Phrase, sayNumber } from './numbers';
import { Convention, holds, IS_GOLD, settings, tableIn } from './sources';
import { Surface, surface } from './surface';
import { costIn, extended, Kind, Reader, withCells } from './tables';
import { bytesOf, copied, endOf, inScript, letterIn, NONE, Script, startOf } from './texts';

/** Where a kanji stands, as in src/model/rows/kanji.ts. */
enum Place {
  Any,
  Alone,
  First,
  Later,
}

/** Is added to a place in a name. */
const IN_NAME = 4;
const LONGEST_PART = 6;
const phrase = new Phrase();
const part = new Surface();
const reader = new Reader();

/** Whether the last `readingOfSurface` had to choose among readings. */
export let isGuess = false;

function sayText(text: u64): void {
  for (let at = startOf(text); at < endOf(text); at += sizeOfCode(codeAt(at)))
    phrase.letter(letterIn(Script.Hiragana, codeAt(at)));
}

function isKana(type: i32): bool {
  return type === Type.Hiragana || type === Type.Katakana || type === Type.Lengthener;
}

function isKanji(type: i32): bool {
  return type === Type.Kanji || type === Type.KanjiDigit;
}

/** Says the likeliest reading of some characters, if a table has them as a word or a stem. */
function sayPart(start: i32, length: i32): bool {
  const key = withCells(Kind.Word, surface.cellsFrom(start), length);
  for (let slot = 0; slot < settings.slots; slot++) {
    if (!reader.find(tableIn(slot), key)) continue;
    part.set(NONE, surface.cellsFrom(start), length);
    let best: u64 = 0;
    let highest = i32.MIN_VALUE;
    while (reader.hasMore()) {
      reader.number();
      const weight = holds(slot, IS_GOLD) ? <i32>reader.number() : -(<i32>costIn(reader.number()));
      const reading = part.edited(reader, 0, 0);
      for (let other = 0; other < 3; other++) part.edited(reader, 0, reading);
      if (!bytesOf(reading) || weight <= highest) continue;
      best = reading;
      highest = weight;
    }
    if (!best) continue;
    sayText(best);
    return true;
  }
  return false;
}

/** `context` is a `Place`, or the kana that follows. Dictionaries know more kanji than gold, and are asked first. */
function sayKanjiIn(kanji: u32, context: u32, isCompound: bool = false): bool {
  for (let slot = settings.slots - 1; slot >= 0; slot--) {
    if (!reader.find(tableIn(slot), extended(extended(Kind.Kanji, kanji), context))) continue;
    const reading = reader.literal();
    const first = codeAt(startOf(reading));
    // 学 and 校 make がっこう, and 発 and 生 はっせい.
    if (isCompound && isVoiceless(first)) phrase.change('つ', 'っ');
    if (isCompound && isK(first)) phrase.change('く', 'っ');
    sayText(reading);
    return true;
  }
  return false;
}

export function isAmong(letters: string, code: u32): bool {
  for (let i = 0; i < letters.length; i++) if (letters.charCodeAt(i) === code) return true;
  return false;
}

function isK(code: u32): bool {
  return isAmong('かきくけこ', code);
}

function isVoiceless(code: u32): bool {
  return isK(code) || isAmong('さしすせそたちつてとぱぴぷぺぽ', code);
}

/** Returns where the characters that it read end, or 0 if nothing knows the kanji. */
function sayKanji(start: i32, isName: bool): i32 {
  let end = start + 1;
  while (end - start < LONGEST_PART && isKanji(surface.typeAt(end))) end++;
  const isLast = end === start + 1;
  for (; end > start + 1; end--) if (end - start < surface.length && sayPart(start, end - start)) return end;
  const kanji = surface.characterAt(surface.characterAt(start) === 0x3005 ? start - 1 : start);
  const isLater = isKanji(surface.typeAt(start - 1));
  // After a compound, as in 精細な, the ending of an adjective says nothing of the last kanji.
  const isOwnEnding =
    surface.typeAt(end) === Type.Hiragana &&
    !(isLater && isAmong('なだにでやじと', surface.characterAt(end)));
  if (isOwnEnding && sayKanjiIn(kanji, surface.characterAt(end))) return end;
  const place = isLater
    ? Place.Later
    : isLast && surface.typeAt(end) === Type.Hiragana
      ? Place.Alone
      : Place.First;
  const context = isName && place !== Place.Alone ? IN_NAME + place : place;
  const isCompound = isLater && !isName;
  return sayKanjiIn(kanji, context, isCompound) ||
    sayKanjiIn(kanji, Place.Any, isCompound) ||
    sayPart(start, 1)
    ? end
    : 0;
}

// prettier-ignore
const CAPITALS: StaticArray<string> = [
  'えー', 'びー', 'しー', 'でぃー', 'いー', 'えふ', 'じー', 'えいち', 'あい', 'じぇー', 'けー', 'える', 'えむ',
  'えぬ', 'おー', 'ぴー', 'きゅー', 'あーる', 'えす', 'てぃー', 'ゆー', 'ぶい', 'だぶりゅー', 'えっくす', 'わい', 'ぜっと',
];
const LONGEST_ABBREVIATION = 5;

function sayCapital(code: u32): bool {
  if (code - 65 < 26) phrase.say(CAPITALS[code - 65]);
  return code - 65 < 26;
}

/** The names of the letters of the word at hand, if it is a few capitals. Else it is 0. */
export function spelledOut(): u64 {
  phrase.clear();
  for (let i = 0; i < surface.length; i++)
    if (i === LONGEST_ABBREVIATION || !sayCapital(surface.characterAt(i))) return 0;
  return inScript(settings.script, phrase.text());
}

/** Capitals are spelled out where the corpus does not let letters stand for themselves. */
function sayOther(at: i32): bool {
  const code = surface.characterAt(at);
  const isLetter = surface.typeAt(at) === Type.Letter;
  const convention = isLetter ? settings.letters : settings.symbols;
  if (convention === Convention.Itself && !isShared(code)) phrase.letter(code);
  else if (isLetter) return (isGuess = sayCapital(code));
  else return convention === Convention.None;
  return true;
}

/** The reading of the word at hand from its parts, in the model's script. It is 0 if a part is unknown. */
export function readingOfSurface(isName: bool): u64 {
  let types: u32 = 0;
  for (let i = 0; i < surface.length; i++) types |= 1 << surface.typeAt(i);
  const KANA: u32 = (1 << Type.Hiragana) | (1 << Type.Katakana);
  const SPOKEN: u32 = KANA | (1 << Type.Kanji) | (1 << Type.KanjiDigit);
  isGuess = false;
  if (types & KANA && !(types & ~(KANA | (1 << Type.Lengthener)))) return surface.inKana(settings.script);
  if (types & (1 << Type.Letter) && !(types & SPOKEN) && settings.letters === Convention.Itself)
    return surface.text;
  if (!(types & (SPOKEN | (1 << Type.Letter) | (1 << Type.Digit))))
    return settings.symbols === Convention.Itself
      ? surface.text
      : settings.symbols === Convention.None
        ? NONE
        : 0;

  phrase.clear();
  for (let at = 0; at < surface.length;) {
    const type = surface.typeAt(at);
    let end = type === Type.Digit || !(types & (1 << Type.Kanji)) ? sayNumber(phrase, surface, at) : at;
    if (end > at) {
      const next = letterIn(Script.Hiragana, surface.characterAt(end));
      if (isVoiceless(next)) phrase.geminate(isK(next));
    } else if (isKanji(type)) {
      if (!(end = sayKanji(at, isName))) return 0;
      isGuess = true;
    } else {
      // A small ヶ is no kana: it is が in 竜ヶ崎, and か in 三ヶ月.
      if (surface.characterAt(at) - 0x30f5 < 2)
        phrase.say(surface.typeAt(at - 1) === Type.Kanji ? 'が' : 'か');
      else if (isKana(type) && isShared(surface.characterAt(at))) return 0;
      else if (at && isMark(surface.cellsFrom(at)) && !isKana(type)) phrase.letter(LONG_VOWEL);
      else if (isKana(type)) phrase.letter(letterIn(Script.Hiragana, surface.characterAt(at)));
      else if (!sayOther(at)) return 0;
      end = at + 1;
    }
    if (phrase.isFull()) return 0;
    at = end;
  }
  return inScript(settings.script, phrase.text());
}

/** Spells the long vowels of a reading as UniDic's pronunciations do: トウキョウ is トーキョー. */
export function pronunciationOf(reading: u64, keptAtEnd: usize): u64 {
  const text = copied(inScript(Script.Katakana, reading));
  let before: u32 = 0;
  for (let at = startOf(text); at + keptAtEnd < endOf(text); at += sizeOfCode(before)) {
    const code = codeAt(at);
    if (code === 0x30a6 && isAmong('オコゴソゾトドノホボポモヨョロウクグスズツヌフブプムユュル', before))
      writeCode(at, 0x30fc);
    else if (code === 0x30a4 && isAmong('エケゲセゼテデネヘベペメレ', before)) writeCode(at, 0x30fc);
    else if (code === 0x30c5) writeCode(at, 0x30ba);
    else if (code === 0x30c2) writeCode(at, 0x30b8);
    before = codeAt(at);
  }
  return text;
}
