import { CHARACTER_BITS, keyOf } from './cells.ts';
import { WordTrie } from './word-trie.ts';

/** By how much each character of a user's word prefers its tag to any other. */
const PREFERENCE = 2;
/** How strongly the network may object to a cut at either end of a word. A long word is seldom there by chance. */
const tolerance = (length: number): number => Math.max(2, 3 * (length - 1));

/** How much better a position scores with no cut on one side of it: `side` is 2 for before, 1 for after. */
function objection(scores: Float32Array, position: number, side: 1 | 2): number {
  const at = 4 * position;
  return Math.max(scores[at], scores[at + 3 - side]) - Math.max(scores[at + side], scores[at + 3]);
}

function prefer(scores: Float32Array, position: number, tag: number): void {
  const at = 4 * position;
  const rival = Math.max(scores[at + (tag ^ 1)], scores[at + (tag ^ 2)], scores[at + (tag ^ 3)]);
  scores[at + tag] = Math.max(scores[at + tag], rival + PREFERENCE);
}

/**
 * A user's own words. They act on the scores and not through features, so they work with any network. The longest
 * word at a place wins, unless the network is sure that it starts or ends inside another word, as 京都 does in 東京都.
 */
export class UserWords {
  private readonly words = new Set<string>();
  private readonly trie = new WordTrie();

  add(words: readonly string[]): void {
    for (const word of words) {
      if (!this.words.has(word)) this.trie.count(keyOf(word), 1);
      this.words.add(word);
    }
  }

  remove(words: readonly string[]): void {
    for (const word of words) if (this.words.delete(word)) this.trie.count(keyOf(word), -1);
  }

  apply(cells: Uint32Array, scores: Float32Array): void {
    if (!this.words.size) return;
    const { trie } = this;
    for (let start = 0; start < cells.length; start++) {
      let chosen = 0;
      let end = start;
      for (let node = 0; cells[end] && (node = trie.follow(node, cells[end++] & CHARACTER_BITS));)
        if (trie.endsWord(node) && this.fits(cells, scores, start, end)) chosen = end;
      if (!chosen) continue;
      this.impose(scores, start, chosen);
      start = chosen - 1;
    }
  }

  private fits(cells: Uint32Array, scores: Float32Array, start: number, end: number): boolean {
    const against = (gap: number) =>
      cells[gap] && cells[gap + 1] ? (objection(scores, gap, 1) + objection(scores, gap + 1, 2)) / 2 : 0;
    return Math.max(against(start - 1), against(end - 1)) < tolerance(end - start);
  }

  private impose(scores: Float32Array, start: number, end: number): void {
    for (let i = start; i < end; i++) prefer(scores, i, (i === start ? 2 : 0) + (i === end - 1 ? 1 : 0));
    const lift = (position: number, side: 1 | 2) => {
      const amount = Math.max(0, objection(scores, position, side));
      scores[4 * position + side] += amount;
      scores[4 * position + 3] += amount;
    };
    lift(start - 1, 1);
    lift(end, 2);
  }
}
