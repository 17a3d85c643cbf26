// Makes the entry of each spelling once, and keeps it until memory is short.
import { Word } from '../base/words';
import { kept } from './arena';
import { clearDrafts, draft, draftCount } from './drafts';
import { Entry } from './entry';
import { gather, KNOWN, weighDrafts } from './gather';
import { draftNumberReadings } from './guesses';
import { keyOfBytes, KeyTable } from './key-table';
import { draftListed } from './listings';
import { draftPartialRows, goldCount, lookUp } from './lookup';
import { guessOnce, impose, startGuessing } from './patterns';
import { RESERVE, Row, SETTLED } from './row';
import { surface } from './surface';
import { copied, textAt } from './texts';

const MOST_BYTES: usize = 20 << 20;

const entries = new KeyTable();

/** Ends the life of every entry and row. */
export function forgetEntries(): void {
  kept.clear();
  entries.clear();
}

export function makeRoom(): void {
  if (kept.used > MOST_BYTES) forgetEntries();
}

/** Drafts all that the tables say of `surface`. */
export function draftFromTables(key: u64): void {
  clearDrafts();
  startGuessing();
  lookUp(key);
  if (goldCount < KNOWN) guessOnce();
  draftPartialRows();
  draftNumberReadings();
}

function makeEntry(word: Word, pattern: Row | null, withReserves: bool): Entry {
  surface.set(copied(textAt(word.text, word.size)), word.cells, word.length);
  const key = surface.key();
  draftFromTables(key);
  weighDrafts(key);
  draftListed(key);
  if (withReserves) {
    const settled = draftCount;
    for (let i = 0; i < settled; i++) draft(i).flags |= SETTLED;
    guessOnce();
    for (let i = settled; i < draftCount; i++) draft(i).flags |= RESERVE;
  }
  if (pattern) impose(pattern);
  return gather(pattern !== null, withReserves);
}

/**
 * @param pattern Only rows that agree with it. It is settled, and its texts are kept.
 * @param withReserves Also the rows that are too unlikely to be chosen.
 */
export function entryOf(word: Word, pattern: Row | null, withReserves: bool): Entry {
  const key = keyOfBytes(word.text, word.size) + (pattern ? <u64>pattern.identity + 1 : 0);
  const found = entries.get(key);
  if (found && (!withReserves || changetype<Entry>(found).hasReserves)) return changetype<Entry>(found);
  const entry = makeEntry(word, pattern, withReserves);
  entries.set(key, changetype<usize>(entry));
  return entry;
}
