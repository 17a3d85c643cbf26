import { CUT_MARK, keyOfCells } from '../model/cells.ts';
import { type ModelFile, sectionOf, type Sections } from '../model/file.ts';
import { buildLexicon, entriesOf, Lexicon, LONGEST_WORD } from '../model/lexicon.ts';
import { foldedHash, includesSorted } from '../model/seen-text.ts';
import { SEEN_FOLDED } from '../model/vocabulary.ts';
import type { Segmented } from '../text/gaps.ts';
import { hashText } from '../text/random.ts';
import { type Example, wordStatus } from './core/examples.ts';

// A model keeps apart what it counted in its own training data and what it inherited from other data, such as a
// starter's. Retraining on the same project counts the first part afresh, so that nothing is counted twice and a word
// that was corrected away is forgotten.

interface Inherited {
  hashes: Float64Array;
  /** Each word's place in `counts`. */
  words: Map<string, number>;
  counts: Int32Array;
  /** The parent's own counts included. */
  allCounts: Int32Array;
}

export interface KnownWords {
  sections: Sections;
  /** How many texts this model and its ancestors have seen. */
  sentences: number;
  inherits: boolean;
}

export const sortedSet = (numbers: Iterable<number>): Float64Array =>
  new Float64Array([...numbers]).sort().filter((number, i, all) => !i || number !== all[i - 1]);

function inheritedFrom({ sections }: ModelFile, current: Float64Array): Inherited {
  const own = sectionOf(sections, 'seen', Float64Array);
  const inherited = sectionOf(sections, 'seen.inherited', Float64Array);
  const gone = own.filter((hash) => !includesSorted(current, hash));
  const sameData = 2 * gone.length <= own.length;
  const all = sectionOf(sections, 'known.counts', Int32Array);
  const earlier = sectionOf(sections, 'known.inherited', Int32Array);
  return {
    hashes: sortedSet([...inherited, ...(sameData ? gone : own)]),
    words: entriesOf(sectionOf(sections, 'known', Uint16Array)),
    counts: sameData ? earlier : all,
    allCounts: all,
  };
}

/** Adds `change` to the counts of the matches in an example that begins at `offset`. */
export function addCounts(
  counts: Int32Array,
  matches: Int32Array,
  { marks }: Example,
  offset: number,
  change: number,
): void {
  for (let i = 0; i < matches.length; i += 3) {
    const start = matches[i] - offset;
    const status = wordStatus(marks, start, start + matches[i + 1]);
    if (status >= 0) counts[2 * matches[i + 2] + status] += change;
  }
}

/**
 * The words of the training data and of the parent's, with their counts, and the hashes of the texts.
 * @param changed In a quick update, the sentences that have changed. The parent has the words of the others that it saw.
 */
export function collectKnownWords(
  sentences: readonly Segmented[],
  examples: Example[],
  parent?: ModelFile,
  changed?: ReadonlySet<number>,
): KnownWords {
  const hashes = sentences.map(({ text }) => hashText(text));
  const used = examples.map(({ sentence }) => hashes[sentence]);
  const older: Inherited = parent
    ? inheritedFrom(parent, sortedSet(used))
    : { hashes: new Float64Array(), words: new Map(), counts: new Int32Array(), allCounts: new Int32Array() };
  const isOwn = (hash: number) => !includesSorted(older.hashes, hash);
  const saw = changed && sectionOf(parent!.sections, 'seen', Float64Array);
  const isNew = (hash: number) => isOwn(hash) && !includesSorted(saw!, hash);
  const unread = changed
    ? examples.filter(({ sentence }, i) => changed.has(sentence) || isNew(used[i]))
    : examples;

  const words = new Map<string, number>();
  const inherited: number[] = [];
  for (const [key, index] of older.words) {
    if (!older.counts[2 * index]) continue;
    words.set(key, words.size);
    inherited.push(older.counts[2 * index], older.counts[2 * index + 1]);
  }
  for (const [key, index] of changed ? older.words : [])
    if (older.allCounts[2 * index] && !older.counts[2 * index]) words.set(key, words.size);
  const taken = words.size;
  for (const { cells, marks } of unread) {
    for (let start = 0, end = 1; end < marks.length; end++) {
      if (marks[end] !== CUT_MARK) continue;
      if (end - start <= LONGEST_WORD && wordStatus(marks, start, end) === 0) {
        const key = keyOfCells(cells, start, end);
        if (!words.has(key)) words.set(key, words.size);
      }
      start = end;
    }
  }

  const known = buildLexicon(words, true);
  const lexicon = new Lexicon(known);
  const counts = new Int32Array(2 * words.size);
  counts.set(inherited);
  examples.forEach((example, i) => {
    if (isOwn(used[i]))
      addCounts(counts, lexicon.matches.view.subarray(0, 3 * lexicon.find(example.cells)), example, 0, 1);
  });
  // A word of the parent's has been corrected away, and must not stay.
  for (let word = inherited.length / 2; word < taken; word++)
    if (!counts[2 * word]) return collectKnownWords(sentences, examples, parent);

  const seen = sortedSet(used.filter(isOwn));
  const folded = unread.flatMap(({ sentence }) => {
    const hash = foldedHash(sentences[sentence].text);
    return hash === hashes[sentence] ? [] : hash;
  });
  return {
    sections: {
      known,
      'known.counts': counts,
      'known.inherited': new Int32Array(inherited),
      seen,
      'seen.inherited': older.hashes,
      [SEEN_FOLDED]: sortedSet([...(parent?.sections[SEEN_FOLDED] ?? []), ...folded]),
    },
    sentences: seen.length + older.hashes.length,
    inherits: inherited.length > 0,
  };
}
