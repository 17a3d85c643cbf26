import { CUT, type Gaps, JOINED, lengthOf, UNKNOWN, unknownGaps, withGap } from '../text/gaps.ts';
import {
  CUT_MARK,
  JOINED_MARK,
  type Plain,
  plainGaps,
  toPlain,
  UNKNOWN_MARK,
  writeCells,
  writeSimpleCells,
} from './cells.ts';
import { BLOCK } from './lexicon.ts';
import type { Alternative, Analysis, Emitter } from './types.ts';
import { UserWords } from './user-words.ts';
import { Viterbi } from './viterbi.ts';

/** Blanks are words of their own. U+3000 is left to the model, since corpora have it inside words. */
const BLANK = /[ \t\r\n]/;
const ascii = new TextDecoder();

/** A sentence's place among the cells. */
interface Placed {
  plain: Plain;
  start: number;
  end: number;
  hasBlanks: boolean;
}

/** From texts to best paths, margins and alternatives, over any network. */
export class Decoder {
  private readonly viterbi: Viterbi;
  private readonly usualCells = new Uint32Array(2 * BLOCK);
  private userWords = new UserWords();

  constructor(private readonly emitter: Emitter) {
    this.viterbi = new Viterbi(emitter.transitions);
  }

  setWords(words: readonly string[]): void {
    this.userWords = new UserWords();
    this.addWords(words);
  }

  addWords(words: readonly string[]): void {
    this.userWords.add(words);
  }

  removeWords(words: readonly string[]): void {
    this.userWords.remove(words);
  }

  cutAll(texts: readonly string[]): Gaps[] {
    const all: Gaps[] = [];
    const { separators } = this.emitter;
    while (all.length < texts.length) {
      const from = all.length;
      let to = from + 1;
      let size = texts[from].length + 2 * separators;
      while (to < texts.length && (size += texts[to].length + separators) <= BLOCK) to++;
      const batch = this.score(texts.slice(from, to));
      for (const placed of batch) this.decode(placed, false);
      const marks = ascii.decode(this.viterbi.marks.subarray(0, batch[batch.length - 1].end));
      for (const { plain, start, end } of batch) {
        const gaps = start < end ? marks.slice(start, end - 1) : '';
        all.push(plain.origins ? spread(texts[all.length], plain.origins, gaps) : gaps);
      }
    }
    return all;
  }

  analyse(text: string, decided?: Gaps): Analysis {
    return this.solve(text, this.score([text])[0], decided);
  }

  /**
   * The second best path of any set of paths flips the set's smallest margin. That gap splits the set in two, each
   * half with a known best path, so every further alternative costs two decodings (Nilsson's method).
   */
  alternatives(text: string, count: number, decided = unknownGaps(text)): Alternative[] {
    const [placed] = this.score([text]);
    const solve = (fixed: Gaps, cost: number) => ({ fixed, cost, ...this.solve(text, placed, fixed) });
    const sets = [solve(decided, 0)];
    while (sets.length < count) {
      const set = sets.reduce((a, b) => (b.cost + b.margin < a.cost + a.margin ? b : a));
      if (set.margin === Infinity) break;
      const gap = set.margins.indexOf(set.margin);
      const [same, other] = set.gaps[gap] === CUT ? ([CUT, JOINED] as const) : ([JOINED, CUT] as const);
      sets.push(solve(withGap(set.fixed, gap, other), set.cost + set.margin));
      Object.assign(set, solve(withGap(set.fixed, gap, same), set.cost));
    }
    return sets.slice(0, Math.max(0, count)).map(({ gaps, cost }) => ({ gaps, cost }));
  }

  /** Lays the texts end to end, and leaves their scores with the Viterbi. */
  private score(texts: readonly string[]): Placed[] {
    const { separators } = this.emitter;
    const most = texts.reduce((size, text) => size + text.length + separators, separators);
    const cells = most > this.usualCells.length ? new Uint32Array(most) : this.usualCells.fill(0, 0, most);
    let end = 0;
    const batch = texts.map((text): Placed => {
      const start = end + separators;
      if (writeSimpleCells(text, cells, start))
        return { plain: { text }, start, end: (end = start + text.length), hasBlanks: false };
      const plain = toPlain(text);
      end = writeCells(plain.text, cells, start);
      return { plain, start, end, hasBlanks: BLANK.test(plain.text) };
    });
    const used = cells.subarray(0, end + separators);
    this.viterbi.prepare(used.length);
    this.emitter.score(used, this.viterbi.scores);
    this.userWords.apply(used, this.viterbi.scores);
    return batch;
  }

  private decode({ plain, start, end, hasBlanks }: Placed, withMargins: boolean, decided?: Gaps): void {
    if (start === end) return;
    const marks = this.viterbi.marks.fill(UNKNOWN_MARK, start, end);
    if (hasBlanks) {
      let at = start;
      for (const character of plain.text) {
        if (character <= ' ' && BLANK.test(character)) marks[at - 1] = marks[at] = CUT_MARK;
        at++;
      }
    }
    if (decided) {
      const given = plainGaps(plain, decided);
      for (let i = 0; i < given.length; i++) if (given[i] !== UNKNOWN) marks[start + i] = given.charCodeAt(i);
    }
    marks[end - 1] = CUT_MARK;
    this.viterbi.decode(start, end, withMargins);
  }

  private solve(text: string, placed: Placed, decided?: Gaps): Analysis {
    if (decided !== undefined && decided.length !== Math.max(0, lengthOf(text) - 1)) {
      throw new RangeError('There must be one decision for each gap between code points.');
    }
    const { plain, start } = placed;
    const last = Math.max(start, placed.end - 1);
    this.decode(placed, true, decided);
    const margins = this.viterbi.margins.slice(start, last);
    let margin = Infinity;
    for (let i = 0; i < margins.length; i++) if (margins[i] < margin) margin = margins[i];
    const gaps = ascii.decode(this.viterbi.marks.subarray(start, last));
    if (!plain.origins) return { gaps, margins, margin };

    const all = new Float32Array(lengthOf(text) - 1).fill(Infinity);
    plain.origins.forEach((gap, i) => (all[gap] = margins[i]));
    return { gaps: spread(text, plain.origins, gaps, decided), margins: all, margin };
  }
}

/** Adds the gaps inside graphemes, which are joined unless a person cut them. */
function spread(text: string, origins: number[], gaps: Gaps, decided = ''): Gaps {
  const marks = new Uint8Array(lengthOf(text) - 1).map((_, i) =>
    decided[i] === CUT ? CUT_MARK : JOINED_MARK,
  );
  origins.forEach((gap, i) => (marks[gap] = gaps.charCodeAt(i)));
  return ascii.decode(marks);
}
