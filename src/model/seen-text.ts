import { fold } from '../text/fold.ts';
import { hashText } from '../text/random.ts';
import { toPlain } from './cells.ts';
import type { Sections } from './file.ts';

// A model records the raw text that it was pretrained or distilled on, as a set of short hashes of its sentences.
// The hashes are sorted, and only the differences between them are stored: about 2.3 bytes a sentence.

const PREFIX = 'text.';
/** The mean difference. One sentence in so many is taken for seen by chance, and fewer where the text is short. */
const SPREAD = 2 ** 15;
const LEAST_RANGE = 2 ** 30;
/** A difference that does not fit continues in the next number. */
const CONTINUES = 0xffff;

/** Equal for texts that a network cannot tell apart, or that differ by the blanks that analysers drop. */
export const foldedText = (text: string): string => toPlain(fold(text)).text.replace(/\s/g, '');

export const foldedHash = (text: string): number => hashText(foldedText(text));

/** Whether a sorted array holds a number. */
export function includesSorted(sorted: Float64Array, wanted: number): boolean {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < wanted) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === wanted;
}

/** The section that records sentences by their `foldedHash`. Equal records have equal names, and so merge. */
export function recordText(hashes: readonly number[]): Sections {
  const range = Math.max(LEAST_RANGE, hashes.length * SPREAD);
  const differences: number[] = [];
  let last = 0;
  // The range itself comes last, so that a reader knows it.
  for (const value of [...Float64Array.from(hashes, (hash) => hash % range).sort(), range]) {
    for (; value - last >= CONTINUES; last += CONTINUES) differences.push(CONTINUES);
    differences.push(value - last);
    last = value;
  }
  return { [PREFIX + hashText(differences.join()).toString(36)]: Uint16Array.from(differences) };
}

/** The records among a model's sections, which whatever learns from that model inherits. */
export const textRecords = (sections: Sections): Sections =>
  Object.fromEntries(Object.entries(sections).filter(([name]) => name.startsWith(PREFIX)));

function unpack(differences: Iterable<number>): Float64Array {
  const values: number[] = [];
  let value = 0;
  for (const difference of differences) {
    value += difference;
    if (difference < CONTINUES) values.push(value);
  }
  return Float64Array.from(values);
}

/** Gives a test of whether a sentence is in any record. They are unpacked on first use, which segmenting never is. */
export function seenTextTest(sections: Sections): (sentence: string) => boolean {
  const records = Object.values(textRecords(sections)).map((record) => Uint16Array.from(record));
  let sets: Float64Array[] | undefined;
  return (sentence) =>
    (sets ??= records.map(unpack)).some((set) => includesSorted(set, foldedHash(sentence) % set.at(-1)!));
}
