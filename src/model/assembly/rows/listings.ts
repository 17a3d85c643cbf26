// The rows that the user's own words demand, under the spelling of each of their forms.
import { Arena } from './arena';
import { draft, draftCount } from './drafts';
import { KeyTable } from './key-table';
import { goldCount } from './lookup';
import { impose } from './patterns';
import { copyRow, fieldOf, FIELDS, LISTED, MATCHED, RESERVE, Row, ROW_SIZE, setField, UNLISTED } from './row';
import { bytesOf, startOf, textAt } from './texts';

/** That of an everyday word in a dictionary. */
const LISTED_COST: u8 = 48;
/** A form that gold has so often as another word, as あれ is for a listed ある, is only a rival to it. */
const COMMON = 5;

@unmanaged
export class Listing {
  spelling: u64;
  pattern: Row;
  isInflected: bool;
  isRemoved: bool;
  /** The addresses of the next with the same spelling, and the next of the same listed word. */
  next: usize;
  sibling: usize;
}

const store = new Arena();
const bySpelling = new KeyTable();

function stored(text: u64): u64 {
  if (!bytesOf(text)) return text;
  const at = store.take(bytesOf(text));
  memory.copy(at, startOf(text), bytesOf(text));
  return textAt(at, bytesOf(text));
}

export function forgetListings(): void {
  store.clear();
  bySpelling.clear();
}

/** Copies a settled pattern. `key` is that of `spelling`. Returns the listing's address. */
export function addListing(key: u64, spelling: u64, pattern: Row, isInflected: bool, sibling: usize): usize {
  const listing = changetype<Listing>(store.take(offsetof<Listing>()));
  listing.spelling = stored(spelling);
  listing.pattern = copyRow(changetype<Row>(store.take(ROW_SIZE)), pattern);
  for (let field = 0; field < FIELDS; field++)
    setField(listing.pattern, field, stored(fieldOf(pattern, field)));
  listing.isInflected = isInflected;
  listing.isRemoved = false;
  listing.next = bySpelling.get(key);
  listing.sibling = sibling;
  bySpelling.set(key, changetype<usize>(listing));
  return changetype<usize>(listing);
}

export function isListed(key: u64): bool {
  let at = bySpelling.get(key);
  while (at && changetype<Listing>(at).isRemoved) at = changetype<Listing>(at).next;
  return at !== 0;
}

/** Drafts what is listed for the word at hand, and makes reserves of all else. */
export function draftListed(key: u64): void {
  let isDemanded = false;
  for (let at = bySpelling.get(key); at; at = changetype<Listing>(at).next) {
    const listing = changetype<Listing>(at);
    if (listing.isRemoved) continue;
    impose(listing.pattern);
    isDemanded = isDemanded || !listing.isInflected || goldCount < COMMON;
    // Of the rows that fit, those that were unlikely stay so, unless all were.
    let fitting: u8 = RESERVE;
    let cost = UNLISTED;
    for (let i = 0; i < draftCount; i++) {
      if (!(draft(i).flags & MATCHED)) continue;
      fitting &= draft(i).flags;
      cost = min(cost, draft(i).cost);
    }
    for (let i = 0; i < draftCount; i++) {
      const row = draft(i);
      if (!(row.flags & MATCHED)) continue;
      row.flags = (row.flags & ~fitting) | LISTED;
      if (listing.pattern.pos && cost === UNLISTED) row.cost = LISTED_COST;
    }
  }
  for (let i = 0; i < draftCount && isDemanded; i++)
    if (!(draft(i).flags & LISTED)) draft(i).flags |= RESERVE;
}
