import type { Sections } from '../../model/file.ts';
import type { Segmented } from '../../text/gaps.ts';
import { packDictionary } from '../dictionary.ts';
import { countSubstrings, type Usage } from './substrings.ts';

// A mined word is only evidence. It has classes that say how it behaves in the text, and the network learns how far
// to trust each.

export type Entry = [key: string, className: string];

/** A word seen once stays out, so that a student meets words that its list lacks, as it will later. */
const LEAST_WORDS = 2;
/** Entropy says little of a rarer string, and a longer one is seldom a word. */
const FREE = { count: 5, length: 6 };

const band = (value: number, ...limits: number[]): number => limits.filter((limit) => value > limit).length;

/** Half of a list's matches are single characters, of which a student learns as much from their own rows. */
export const isLong = (key: string): boolean => key.length > 1;

export function packWords(entries: Entry[]): Sections {
  const classNames = [...new Set(entries.map(([, name]) => name))];
  const { sections } = packDictionary(undefined, {
    surfaces: entries.map(([key]) => key),
    classes: Int32Array.from(entries, ([, name]) => classNames.indexOf(name)),
    classNames,
  });
  return { mined: sections.dictionary, 'mined.classes': sections['dictionary.classes'] };
}

/** Commonest first, each classed by how often it was a word, and by what share of its string's occurrences that is. */
const cutWords = (usages: Usage[]): Entry[] =>
  usages
    .filter(({ words }) => words >= LEAST_WORDS)
    .sort((a, b) => b.words - a.words)
    .map(({ key, count, words }) => [
      key,
      `word ${band(words, 4, 20, 200)} ${band(words / count, 0.1, 0.4, 0.8)}`,
    ]);

/**
 * Strings that stand on their own, found with no model: what may precede and follow them is more varied than for
 * their parts (Magistry and Sagot's variation of branching entropy), and their parts attract each other.
 */
function freeStrings(all: Usage[]): Entry[] {
  const usages = all.filter(({ key, count }) => count >= FREE.count && key.length <= FREE.length);
  const byKey = new Map(usages.map((usage) => [usage.key, usage]));
  const total = usages.reduce((sum, { key, count }) => sum + (key.length === 1 ? count : 0), 0);
  const sums = Array.from({ length: FREE.length + 1 }, () => ({ left: 0, right: 0, strings: 0 }));
  const variations = usages
    .filter(({ key }) => key.length > 1)
    .map(({ key, count, ...entropy }) => {
      const left = entropy.left - byKey.get(key.slice(1))!.left;
      const right = entropy.right - byKey.get(key.slice(0, -1))!.right;
      sums[key.length].left += left;
      sums[key.length].right += right;
      sums[key.length].strings++;
      return { key, count, left, right };
    });

  const found: Entry[] = [];
  for (const { key, count, ...variation } of variations) {
    const sum = sums[key.length];
    const left = variation.left - sum.left / sum.strings;
    const right = variation.right - sum.right / sum.strings;
    const freedom = band(left + right, 1, 2, 3, 4, 6);
    if (!freedom || Math.min(left, right) < -0.3) continue;
    let chance = 0;
    for (let i = 1; i < key.length; i++)
      chance = Math.max(chance, (byKey.get(key.slice(0, i))!.count * byKey.get(key.slice(i))!.count) / total);
    const attraction = band(Math.log2(count / chance), 2, 4, 6, 8, 11);
    if (!attraction) continue;
    found.push([key, `freedom ${freedom}`], [key, `attraction ${attraction}`]);
  }
  return found;
}

/** The words that a teacher cut in a text. */
export const mineWords = (silver: readonly Segmented[]): Entry[] =>
  cutWords(countSubstrings(silver, { words: LEAST_WORDS, length: 0, count: Infinity }));

/** Those words, and the strings that look like words whatever the teacher made of them. */
export function mineStrings(silver: readonly Segmented[]): Record<'words' | 'strings', Entry[]> {
  const usages = countSubstrings(silver, { words: LEAST_WORDS, ...FREE });
  return { words: cutWords(usages), strings: freeStrings(usages) };
}
