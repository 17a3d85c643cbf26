// Raw text of another domain lacks much of what a teacher knows. These draw the rest out of its model file.
import { type ModelFile, sectionOf } from '../../model/file.ts';
import { entriesOf } from '../../model/lexicon.ts';
import { type Random, shuffle } from '../../text/random.ts';

const WORDS_IN_LINE = 20;
/** Below 1, so that a rare word comes up more often than it did in the teacher's data. */
const FLATTENING = 0.8;

export const knownWords = ({ sections }: ModelFile): Map<string, number> =>
  entriesOf(sectionOf(sections, 'known', Uint16Array));

/** About so many characters, or more, of the words that a teacher was trained on, in random order, for it to cut. */
export function syntheticText(teacher: ModelFile, characters: number, random: Random): string[] {
  const counts = sectionOf(teacher.sections, 'known.counts', Int32Array);
  const shares = [...knownWords(teacher)]
    .filter(([key, index]) => key.isWellFormed() && counts[2 * index] > 0)
    .map(([key, index]) => ({ key, share: counts[2 * index] ** FLATTENING }));
  const once = shares.reduce((sum, { key, share }) => sum + share * key.length, 0);
  // Twice at least, which puts every word on the student's list.
  const scale = Math.max(2, characters / once);
  const words = shuffle(
    shares.flatMap(({ key, share }) => Array<string>(Math.floor(share * scale + random())).fill(key)),
    random,
  );
  const lines: string[] = [];
  for (let i = 0; i < words.length; i += WORDS_IN_LINE)
    lines.push(words.slice(i, i + WORDS_IN_LINE).join(''));
  return lines;
}

/** A teacher's dictionary, from the classes that its training data had the largest share of to those with the least. */
export function likelyWords(teacher: ModelFile): string[] {
  const known = knownWords(teacher);
  const sets = new Map<number, { keys: string[]; known: number }>();
  for (const [key, at] of entriesOf(sectionOf(teacher.sections, 'dictionary', Uint16Array))) {
    const set = sets.get(at) ?? { keys: [], known: 0 };
    sets.set(at, set);
    set.keys.push(key);
    set.known += +known.has(key);
  }
  return [...sets.values()]
    .sort((a, b) => b.known / b.keys.length - a.known / a.keys.length)
    .flatMap(({ keys }) => keys.filter((key) => key.isWellFormed()));
}
