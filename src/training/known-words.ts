import { CUT_MARK, keyOfCells } from '../model/cells.ts';
import { type ModelFile, sectionOf, type Sections } from '../model/file.ts';
import { buildLexicon, entriesOf, Lexicon, LONGEST_WORD } from '../model/lexicon.ts';
import { foldedHash, includesSorted } from '../model/seen-text.ts';
import { SEEN_FOLDED } from '../model/vocabulary.ts';
import type { Segmented } from '../text/gaps.ts';
import { hashText } from '../text/random.ts';
import { type Piece, verdictOf } from './core/examples.ts';

// A model keeps apart what it counted in its own training data and what it inherited from other data, such as a
// starter's. Retraining on the same project counts the first part afresh, so that nothing is counted twice and a word
// that was corrected away is forgotten.

interface Heritage {
  hashes: Float64Array;
  /** Each word's place in `counts`. */
  words: Map<string, number>;
  counts: Int32Array;
}

export interface KnownWords {
  sections: Sections;
  /** How many texts this model and its ancestors have seen. */
  sentences: number;
  inherits: boolean;
}

export const sortedSet = (numbers: Iterable<number>): Float64Array =>
  Float64Array.from(new Set(numbers)).sort();

function heritageOf({ sections }: ModelFile, current: Float64Array): Heritage {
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
  };
}

/** Adds `change` to the counts of the matches in a piece that begins at `offset`. */
export function tally(
  counts: Int32Array,
  matches: Int32Array,
  { marks }: Piece,
  offset: number,
  change: number,
): void {
  for (let i = 0; i < matches.length; i += 3) {
    const start = matches[i] - offset;
    const verdict = verdictOf(marks, start, start + matches[i + 1]);
    if (verdict >= 0) counts[2 * matches[i + 2] + verdict] += change;
  }
}

/** The words of the training data and of the parent's, with their counts, and the hashes of the texts. */
export function countWords(sentences: readonly Segmented[], pieces: Piece[], parent?: ModelFile): KnownWords {
  const hashes = sentences.map(({ text }) => hashText(text));
  const used = pieces.map(({ sentence }) => hashes[sentence]);
  const heritage: Heritage = parent
    ? heritageOf(parent, sortedSet(used))
    : { hashes: new Float64Array(), words: new Map(), counts: new Int32Array() };

  const words = new Map<string, number>();
  const inherited: number[] = [];
  for (const [key, index] of heritage.words) {
    if (!heritage.counts[2 * index]) continue;
    words.set(key, words.size);
    inherited.push(heritage.counts[2 * index], heritage.counts[2 * index + 1]);
  }
  for (const { cells, marks } of pieces) {
    for (let start = 0, end = 1; end < marks.length; end++) {
      if (marks[end] !== CUT_MARK) continue;
      if (end - start <= LONGEST_WORD && verdictOf(marks, start, end) === 0) {
        const key = keyOfCells(cells, start, end);
        if (!words.has(key)) words.set(key, words.size);
      }
      start = end;
    }
  }

  const known = buildLexicon(words);
  const lexicon = new Lexicon(known);
  const counts = new Int32Array(2 * words.size);
  counts.set(inherited);
  const isOwn = (hash: number) => !includesSorted(heritage.hashes, hash);
  pieces.forEach((piece, i) => {
    if (isOwn(used[i]))
      tally(counts, lexicon.matches.view.subarray(0, 3 * lexicon.find(piece.cells)), piece, 0, 1);
  });
  const seen = sortedSet(used.filter(isOwn));
  const folded = pieces
    .map(({ sentence }) => foldedHash(sentences[sentence].text))
    .filter((hash, i) => hash !== used[i]);
  return {
    sections: {
      known,
      'known.counts': counts,
      'known.inherited': Int32Array.from(inherited),
      seen,
      'seen.inherited': heritage.hashes,
      [SEEN_FOLDED]: sortedSet([...(parent?.sections[SEEN_FOLDED] ?? []), ...folded]),
    },
    sentences: seen.length + heritage.hashes.length,
    inherits: inherited.length > 0,
  };
}
