// The tags that words of this shape or ending tend to have, as src/model/rows/guesses.ts counts them.
import { Type } from '../base/characters';
import { draft, draftCompleted, draftCount, draftOf, isMereGuess } from './drafts';
import { Phrase, sayEachDigit, sayNumber, VARIANTS, vary } from './numbers';
import { isAmong, pronunciationOf, spelledOut } from './readings';
import {
  clearRow,
  copyRow,
  fieldOf,
  FOREIGN,
  LEMMA,
  LEMMA_READING,
  newRow,
  PRONUNCIATION,
  READING,
  Row,
  setField,
  SETTLED,
} from './row';
import { hasField, holds, IS_FOREIGN, settings, tableIn } from './sources';
import { surface } from './surface';
import { extended, Kind, Reader, withCells } from './tables';
import { seal, settle, tagIn } from './tag-set';
import { inScript, isSame } from './texts';

const LONGEST_ENDING = 6;
const reader = new Reader();
const row = newRow();
const phrase = new Phrase();

/** The types of the first and last characters, and whether there is only one. */
export function shapeOfSurface(): u32 {
  return (surface.typeAt(0) << 8) | (surface.typeAt(surface.length - 1) << 4) | (<i32>(surface.length === 1));
}

/**
 * Drafts the rules under a key in each table, down to a share of `least`. Returns whether there were any.
 * @param halvings Of their shares.
 */
function follow(key: u64, least: u32, halvings: u32 = 0): bool {
  let found = false;
  for (let slot = 0; slot < settings.slots; slot++) {
    if (holds(slot, IS_FOREIGN) || !reader.find(tableIn(slot), key)) continue;
    found = true;
    // The likeliest comes first, and is always taken.
    for (let isFirst = true; reader.hasMore(); isFirst = false) {
      const tag = reader.number();
      const share = reader.byte() >> halvings;
      if (share < least && !isFirst) break;
      copyRow(row, tagIn(reader.table, tag)).share = <u8>share;
      setField(row, LEMMA, surface.edited(reader, 0, 0));
      let isNew = true;
      for (let i = 0; i < draftCount; i++) {
        const other = draft(i);
        if (other.tag !== row.tag || other.flags & FOREIGN) continue;
        // Another type of conjugation is a rival only to a guess.
        if (other.type !== row.type && isMereGuess(other)) continue;
        if (!(other.flags & SETTLED)) other.share = max(other.share, row.share);
        isNew = false;
      }
      if (isNew) draftCompleted(row, true);
    }
  }
  return found;
}

/** As in src/model/rows/guesses.ts. */
function kindOfLetter(index: i32): u32 {
  const isFront = isAmong('いきぎしじちぢにひびぴみりえけげせぜてでねへべぺめれ', surface.characterAt(index));
  return isFront ? 15 : surface.typeAt(index);
}

/** @param least The lowest share, in 255ths, that a guess may have. */
export function draftGuesses(least: u32): void {
  const length = surface.length;
  let kana = 0;
  while (kana < min(LONGEST_ENDING, length - 1) && surface.typeAt(length - 1 - kana) === Type.Hiragana)
    kana++;
  // The two longest endings that are known speak, and what stands before one counts as half a letter.
  for (let found = 0; kana > 0 && found < 2; kana--) {
    const key = withCells(Kind.Ending, surface.cellsFrom(length - kana), kana);
    found += <i32>follow(extended(key, kindOfLetter(length - 1 - kana) << 16), least, found);
    if (found < 2) found += <i32>follow(key, least, found);
  }

  // Whatever stands around an emoji or a quote, it is a symbol.
  let isSymbol = true;
  for (let i = 0; i < length; i++) isSymbol = isSymbol && surface.typeAt(i) === Type.Symbol;
  if (!follow(extended(Kind.Shape, shapeOfSurface()), isSymbol && least ? 256 : least))
    follow(extended(Kind.Shape, 0), least);
  for (let i = 0; i < draftCount; i++) if (!(draft(i).flags & FOREIGN)) return;
  settle(clearRow(row));
  draftCompleted(row, true);
}

/** The `variant` of a reading that names each digit or capital. Those of numbers come before it. */
const ONE_BY_ONE: u8 = 8;
/** A guessed tag with a smaller share gets no other readings. */
const COMMON_SHARE: u8 = 24;

/** However rare in gold, it is right before some counter. */
export function isNumberReading(row: Row): bool {
  return row.variant > 0 && row.variant < ONE_BY_ONE;
}

/** Gives the word a reading under each tag of the first `count` drafts. */
function draftReading(reading: u64, lemmaReading: u64, variant: u8, count: i32): void {
  for (let i = 0; i < count; i++) {
    if (draft(i).flags & FOREIGN || draft(i).type || (isMereGuess(draft(i)) && draft(i).share < COMMON_SHARE))
      continue;
    let isNew = true;
    for (let other = 0; other < draftCount; other++) {
      if (draft(other).tag !== draft(i).tag || !isSame(fieldOf(draft(other), READING), reading)) continue;
      draft(other).variant = variant;
      isNew = false;
    }
    if (!isNew) continue;
    setField(copyRow(row, draft(i)), READING, reading);
    if (hasField(LEMMA_READING)) setField(row, LEMMA_READING, lemmaReading);
    if (hasField(PRONUNCIATION)) setField(row, PRONUNCIATION, pronunciationOf(reading, 0));
    row.variant = variant;
    row.flags = 0;
    draftOf(seal(row));
  }
}

/** Gives a number the readings that its counter may call for, and it or an abbreviation that of each character. */
export function draftOtherReadings(): void {
  if (!hasField(READING)) return;
  const count = draftCount;
  const letters = spelledOut();
  if (letters) draftReading(letters, letters, ONE_BY_ONE, count);
  if (sayEachDigit(phrase.clear(), surface)) {
    const digits = inScript(settings.script, phrase.text());
    draftReading(digits, digits, ONE_BY_ONE, count);
  }
  let plain: u64 = 0;
  for (let variant = 0; variant < VARIANTS; variant++) {
    if (sayNumber(phrase.clear(), surface, 0) < surface.length || phrase.isFull()) return;
    if (!vary(phrase, variant)) continue;
    const reading = inScript(settings.script, phrase.text());
    if (!variant) plain = reading;
    draftReading(reading, plain, <u8>(variant + 1), count);
  }
}
