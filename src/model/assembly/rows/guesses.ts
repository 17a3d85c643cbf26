// The tags that words of this shape or ending tend to have, as src/model/rows/guesses.ts counts them.
import { Type } from '../base/characters';
import { draft, draftCompleted, draftCount, draftOf, isMereGuess } from './drafts';
import { Phrase, sayNumber, VARIANTS, vary } from './numbers';
import { pronunciationOf } from './readings';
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
  setField,
  SETTLED,
} from './row';
import { hasField, holds, IS_FOREIGN, settings, tableIn } from './sources';
import { surface } from './surface';
import { extended, Kind, Reader, readTag, withCells } from './tables';
import { seal, settle } from './tag-set';
import { inScript, isSame } from './texts';

const LONGEST_ENDING = 6;
const reader = new Reader();
const row = newRow();
const phrase = new Phrase();

/** The types of the first and last characters, and whether there is only one. */
export function shapeOfSurface(): u32 {
  return (surface.typeAt(0) << 8) | (surface.typeAt(surface.length - 1) << 4) | (<i32>(surface.length === 1));
}

/** Drafts at most `most` of the rules under a key in each table. Returns whether there were any. */
function follow(key: u64, most: i32): bool {
  let found = false;
  for (let slot = 0; slot < settings.slots; slot++) {
    if (holds(slot, IS_FOREIGN) || !reader.find(tableIn(slot), key)) continue;
    for (let rule = 0; rule < most && reader.hasMore(); rule++) {
      readTag(reader.table, reader.number(), clearRow(row));
      row.share = <u8>reader.byte();
      setField(row, LEMMA, surface.edited(reader, 0, 0));
      settle(row);
      found = true;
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

function endingKey(kana: i32): u64 {
  return withCells(Kind.Ending, surface.cellsFrom(surface.length - kana), kana);
}

export function draftGuesses(): void {
  const length = surface.length;
  let kana = 0;
  while (kana < min(LONGEST_ENDING, length - 1) && surface.typeAt(length - 1 - kana) === Type.Hiragana)
    kana++;
  // What stands before the whole ending says much: ググる is like サボる, and unlike 見る.
  let endings = <i32>(
    (kana > 0 && follow(extended(endingKey(kana), surface.typeAt(length - 1 - kana) << 16), 16))
  );
  for (; kana > 0 && endings < 2; kana--) endings += <i32>follow(endingKey(kana), 16);

  // Whatever stands around an emoji or a quote, it is a symbol.
  let isSymbol = true;
  for (let i = 0; i < length; i++) isSymbol = isSymbol && surface.typeAt(i) === Type.Symbol;
  if (!follow(extended(Kind.Shape, shapeOfSurface()), isSymbol ? 1 : 16)) follow(extended(Kind.Shape, 0), 16);
  for (let i = 0; i < draftCount; i++) if (!(draft(i).flags & FOREIGN)) return;
  settle(clearRow(row));
  draftCompleted(row, true);
}

/** Gives a number, under each of its tags, the readings that its counter may call for. */
export function draftNumberReadings(): void {
  if (!hasField(READING)) return;
  const count = draftCount;
  let plain: u64 = 0;
  for (let variant = 0; variant < VARIANTS; variant++) {
    if (sayNumber(phrase.clear(), surface, 0) < surface.length || phrase.isFull()) return;
    if (!vary(phrase, variant)) continue;
    const reading = inScript(settings.script, phrase.text());
    if (!variant) plain = reading;
    for (let i = 0; i < count; i++) {
      if (draft(i).flags & FOREIGN || draft(i).type) continue;
      let isNew = true;
      for (let other = 0; other < draftCount; other++) {
        if (draft(other).tag !== draft(i).tag || !isSame(fieldOf(draft(other), READING), reading)) continue;
        draft(other).variant = <u8>(variant + 1);
        isNew = false;
      }
      if (!isNew) continue;
      setField(copyRow(row, draft(i)), READING, reading);
      if (hasField(LEMMA_READING)) setField(row, LEMMA_READING, plain);
      if (hasField(PRONUNCIATION)) setField(row, PRONUNCIATION, pronunciationOf(reading, 0));
      row.variant = <u8>(variant + 1);
      row.flags = 0;
      draftOf(seal(row));
    }
  }
}
