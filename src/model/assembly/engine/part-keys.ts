// The keys under which the current part's words are kept in a `Memo`.
import { allocate } from '../base/memory';
import { MOST_WORDS } from '../base/words';
import { partLength, wordInPart } from '../cutting/words';
import { Entry, hashOf, Memo } from './memo';
import { identityOf } from './stages';

const variants = allocate((2 * MOST_WORDS) << 3);
const hashes = allocate((2 * MOST_WORDS) << 2);

/** Whether a word that ends here is the last before a space or before `end`. An `end` of 0 says that it does not matter. */
export function isLastAt(at: usize, end: usize): bool {
  return end !== 0 && (at === end || load<u8>(at) === 32);
}

export function prepareKeys(memo: Memo, end: usize): void {
  const length = partLength();
  for (let i = 0; i < length; i++) {
    const word = wordInPart(i);
    const variant =
      ((<u64>word.units) << 32) | (identityOf(word) ^ (<u32>isLastAt(word.text + word.size, end)));
    store<u64>(variants + (i << 3), variant);
    store<u32>(hashes + (i << 2), hashOf(word.text, word.size, variant));
  }
  memo.expect(hashes, length);
}

export function variantAt(index: i32): u64 {
  return load<u64>(variants + (index << 3));
}

export function findWord(memo: Memo, index: i32): Entry | null {
  const word = wordInPart(index);
  return memo.find(word.text, word.size, variantAt(index), load<u32>(hashes + (index << 2)));
}
