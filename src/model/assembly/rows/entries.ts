// Makes the entry of a spelling, and keeps it until memory is short.
import { allocate, touch } from '../base/memory';
import { MOST_WORDS, Sentence, Word } from '../base/words';
import { hasMark, respellWord, Spelling } from '../cutting/respelling';
import { Arena, keep, passing } from './arena';
import { draft, draftCount } from './drafts';
import { Entry } from './entry';
import { gather } from './gather';
import { groupDrafts, KNOWN, weighDrafts } from './groups';
import { draftGuesses, draftOtherReadings } from './guesses';
import { keyOfBytes, KeyTable } from './key-table';
import { draftListed, isListed } from './listings';
import { draftPartialRows, goldCount, isInTables, lookUp } from './lookup';
import { impose } from './patterns';
import { RESERVE, Row, SETTLED } from './row';
import { surface } from './surface';
import { Script, spelled, textAt } from './texts';

/** In 255ths, of a guess that is scored. Rarer guesses gained less than a tenth of a point, for a third more time. */
const LEAST_SHARE = 8;
const LEAST_SHARE_BESIDE_TABLES = 20;
const MOST_BYTES: usize = 26 << 20;
const MET_BYTES: u32 = 1 << 19;

const entries = new KeyTable();
const lasting = new Arena();
/** A bit for the hash of each spelling that was met. */
const met = allocate(MET_BYTES);

/** Ends the life of every entry and row. */
export function forgetEntries(): void {
  lasting.clear();
  entries.clear();
  passing.clear();
}

/** Comes before each sentence. */
export function makeRoom(): void {
  if (lasting.used > MOST_BYTES) forgetEntries();
  passing.clear();
}

const keys = allocate(MOST_WORDS << 3);

/** Fetches the entries of a sentence's words from memory all at once, with their first tags and rows. */
export function expectEntries(sentence: Sentence): void {
  for (let i = 0; i < sentence.count; i++)
    store<u64>(keys + (i << 3), keyOfBytes(sentence.word(i).text, sentence.word(i).size));
  for (let i = 0; i < sentence.count; i++) {
    const entry = entries.guess(load<u64>(keys + (i << 3)));
    touch(entry);
    touch(entry + 64);
    touch(entry + 128);
    touch(entry + 192);
  }
}

/** Notes a key, and returns whether it was noted before. */
function wasMet(key: u64): bool {
  const at = met + ((<u32>(key >> 40)) & (MET_BYTES - 1));
  const before = load<u8>(at);
  const bit = <u8>(key >> 61);
  store<u8>(at, before | (1 << bit));
  return load<u8>(at) === before;
}

/** Drafts what else the tables say of `surface`, after `lookUp`. */
export function draftTheRest(): void {
  if (goldCount < KNOWN) draftGuesses(isInTables() ? LEAST_SHARE_BESIDE_TABLES : LEAST_SHARE);
  draftPartialRows();
  draftOtherReadings();
}

function takeAsWritten(word: Word): void {
  surface.set(textAt(word.text, word.size), word.cells, word.length);
}

/** Looks up a word such as おいしーーい or コンピュ－タ－ under its usual spelling, which becomes `surface` if it is found. */
function lookUpRespelled(word: Word): void {
  if (!hasMark(word.cells, word.length)) return;
  const cells = keep(word.length << 2);
  for (let spelling = Spelling.Replaced; spelling <= Spelling.Dropped; spelling++) {
    const length = respellWord(word.cells, word.length, spelling, cells);
    surface.set(spelled(Script.Any, cells, length), cells, length);
    if (length && lookUp(surface.key())) return;
  }
  takeAsWritten(word);
}

function makeEntry(word: Word, pattern: Row | null, withReserves: bool, home: Arena): Entry {
  takeAsWritten(word);
  const key = surface.key();
  const listed = isListed(key);
  if (!lookUp(key) && !listed) lookUpRespelled(word);
  draftTheRest();
  weighDrafts(surface.key());
  if (listed) draftListed(key);
  if (withReserves) {
    const settled = draftCount;
    for (let i = 0; i < settled; i++) draft(i).flags |= SETTLED;
    draftGuesses(0);
    for (let i = settled; i < draftCount; i++) draft(i).flags |= RESERVE;
  }
  if (pattern) impose(pattern);
  if (listed || withReserves || pattern) groupDrafts();
  return gather(home, pattern !== null, withReserves);
}

/**
 * @param pattern Only rows that agree with it. It is settled.
 * @param withReserves Also the rows that are too unlikely to be chosen.
 */
export function entryOf(word: Word, pattern: Row | null, withReserves: bool): Entry {
  const key = keyOfBytes(word.text, word.size) + (pattern ? ((<u64>pattern.identity) << 32) | 1 : 0);
  const found = entries.get(key);
  if (found && (!withReserves || changetype<Entry>(found).hasReserves)) return changetype<Entry>(found);
  // Half of all spellings occur only once, so an entry lasts only from the second time on.
  const lasts = wasMet(key);
  const entry = makeEntry(word, pattern, withReserves, lasts ? lasting : passing);
  if (lasts) entries.set(key, changetype<usize>(entry));
  return entry;
}
