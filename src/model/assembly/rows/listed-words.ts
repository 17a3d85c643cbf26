// Takes in the user's own words. A verb or an adjective is listed in all its forms, for the cuts and for the rows.
import { writeCells } from '../base/graphemes';
import { Buffer } from '../base/memory';
import { forgetUserWords, setUserWord } from '../cutting/user-words';
import { draft, draftCount, strengthOf } from './drafts';
import { draftTheRest, forgetEntries } from './entries';
import { draftGuesses } from './guesses';
import { keyOfBytes, KeyTable } from './key-table';
import { addListing, forgetListings, Listing } from './listings';
import { lookUp } from './lookup';
import { baseOf, formAt, gatherForms, withEnding } from './paradigms';
import {
  clearRow,
  CONJUGATION_FORM,
  CONJUGATION_TYPE,
  copyRow,
  fieldOf,
  FOREIGN,
  LEMMA,
  newRow,
  POS,
  READING,
  Row,
  setField,
} from './row';
import { settings } from './sources';
import { surface } from './surface';
import { HAS_TYPE, settle, statedFields } from './tag-set';
import {
  bytesOf,
  hashOf,
  inScript,
  isSame,
  nextColumn,
  startColumns,
  startOf,
  textAt,
  withRestOf,
} from './texts';

const cells = new Buffer();
const byWord = new KeyTable();
const given = newRow();
const pattern = newRow();

function spell(text: u64): void {
  const at = cells.reserve(bytesOf(text) << 2);
  surface.set(text, at, writeCells(startOf(text), bytesOf(text), at));
}

/** The likeliest row that conjugates, of the word at hand as the part of speech that is `given`. */
function likeliestConjugation(): Row | null {
  lookUp(surface.key());
  draftTheRest();
  draftGuesses(0);
  let best: Row | null = null;
  let highest = -1;
  for (let i = 0; i < draftCount; i++) {
    const row = draft(i);
    if (!row.type || row.flags & FOREIGN || (given.pos && row.topPos !== given.topPos)) continue;
    const strength = strengthOf(row) + ((<i32>isSame(fieldOf(row, LEMMA), surface.text)) << 30);
    if (strength <= highest) continue;
    best = row;
    highest = strength;
  }
  return best;
}

/** Returns the last of the listings, or 0 if nothing says how the word conjugates. */
function listForms(word: u64): usize {
  let type = fieldOf(given, CONJUGATION_TYPE);
  let count = given.type ? gatherForms(given.type) : 0;
  if (!count) {
    const likeliest = likeliestConjugation();
    if (!likeliest) return 0;
    count = gatherForms(likeliest.type);
    if (!given.type) type = fieldOf(likeliest, CONJUGATION_TYPE);
  }
  const base = baseOf(word, count);
  const reading = fieldOf(given, READING);
  const baseReading = reading && base ? withRestOf(reading, word, base, settings.script) : 0;
  let last: usize = 0;
  for (let i = 0; i < count && base; i++) {
    const form = formAt(i);
    const spelling = withEnding(base, form.lemmaEnding, form.ending);
    const isInflected = !isSame(spelling, word);
    if (!spelling || (isInflected && !form.standsAlone)) continue;
    copyRow(pattern, given);
    setField(pattern, POS, fieldOf(given, POS) || form.pos);
    setField(pattern, CONJUGATION_TYPE, type);
    setField(pattern, CONJUGATION_FORM, form.name);
    setField(pattern, LEMMA, fieldOf(given, LEMMA) || base);
    if (isInflected)
      setField(pattern, READING, baseReading ? withRestOf(baseReading, base, spelling, settings.script) : 0);
    settle(pattern);
    spell(spelling);
    last = addListing(surface.key(), spelling, pattern, isInflected, last);
    // A form of one character, such as 見, stands inside too many other words to be kept whole.
    if (isInflected && surface.length > 1)
      setUserWord(startOf(spelling), bytesOf(spelling), true, hashOf(word));
  }
  return last;
}

function removeListings(key: u64, owner: u32): void {
  const first = byWord.get(key);
  if (!first) return;
  for (let at = first; at; at = changetype<Listing>(at).sibling) {
    const listing = changetype<Listing>(at);
    listing.isRemoved = true;
    if (listing.isInflected) setUserWord(startOf(listing.spelling), bytesOf(listing.spelling), false, owner);
  }
  byWord.set(key, 0);
  forgetEntries();
}

export function unlistWord(at: usize, size: usize): void {
  setUserWord(at, size, false);
  removeListings(keyOfBytes(at, size), hashOf(textAt(at, size)));
}

/** Takes a line of columns: the word, its part of speech, reading, lemma and conjugation type. It replaces an earlier one. */
export function listWord(line: usize): void {
  startColumns(line);
  const word = nextColumn();
  if (!bytesOf(word)) return;
  const key = keyOfBytes(startOf(word), bytesOf(word));
  removeListings(key, hashOf(word));
  setUserWord(startOf(word), bytesOf(word), true);

  setField(clearRow(given), POS, nextColumn());
  setField(given, READING, nextColumn());
  setField(given, LEMMA, nextColumn());
  setField(given, CONJUGATION_TYPE, nextColumn());
  if (!statedFields(given) || !settings.fields) return;
  forgetEntries();
  setField(given, READING, inScript(settings.script, fieldOf(given, READING)));
  const conjugates = (settle(given).traits & HAS_TYPE) !== 0 || given.type !== 0;
  spell(word);
  const spelling = surface.key();
  let last: usize = conjugates ? listForms(word) : 0;
  let hasOwnForm = false;
  for (let at = last; at; at = changetype<Listing>(at).sibling)
    hasOwnForm = hasOwnForm || !changetype<Listing>(at).isInflected;
  if (!hasOwnForm) last = addListing(spelling, word, given, false, last);
  byWord.set(key, last);
}

export function forgetListedWords(): void {
  forgetUserWords();
  forgetListings();
  byWord.clear();
  forgetEntries();
}
