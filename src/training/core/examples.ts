import { CUT_MARK, JOINED_MARK, plainGaps, toPlain, UNKNOWN_MARK, writeCells } from '../../model/cells.ts';
import { CUT, type Segmented, UNKNOWN } from '../../text/gaps.ts';

/** A stretch of a training sentence: all of it, unless it is long or mostly undecided. */
export interface Piece {
  /** The index of its sentence. */
  sentence: number;
  cells: Uint32Array;
  /** The gap before each cell, and the one after the last. */
  marks: Uint8Array;
  /** How many of its cells have a decided gap beside them. */
  labelled: number;
  /** Set where a teacher decided the gaps, and no person. */
  silver?: true;
  /** For each of `marks`, the teacher's chance of a cut, in 255ths. */
  chances?: Uint8Array;
}

export const sizeOf = (pieces: Piece[]): number => pieces.reduce((sum, { labelled }) => sum + labelled, 0);

const LONGEST = 400;
/** Characters kept around decided gaps. A network sees little further, so the rest would only cost time. */
const CONTEXT = 8;

/** A sentence with no decided gap gives nothing, unless it is a single character. */
export function piecesOf(sentences: readonly Segmented[]): Piece[] {
  const size = sentences.reduce((sum, { text }) => sum + text.length, 0);
  const allCells = new Uint32Array(size);
  const allMarks = new Uint8Array(2 * (size + sentences.length));
  const pieces: Piece[] = [];
  let cellsEnd = 0;
  let marksEnd = 0;

  sentences.forEach(({ text, gaps }, sentence) => {
    if (!text) return;
    const plain = toPlain(text);
    const offset = cellsEnd;
    cellsEnd = writeCells(plain.text, allCells, offset);
    const length = cellsEnd - offset;
    const given = CUT + plainGaps(plain, gaps) + CUT;
    const add = (start: number, end: number) => {
      const marks = allMarks.subarray(marksEnd, (marksEnd += end - start + 1));
      let labelled = 0;
      for (let i = 0; i < marks.length; i++) {
        marks[i] = given.charCodeAt(start + i);
        if (i && (marks[i] !== UNKNOWN_MARK || marks[i - 1] !== UNKNOWN_MARK)) labelled++;
      }
      pieces.push({ sentence, cells: allCells.subarray(offset + start, offset + end), marks, labelled });
    };

    let start = length === 1 ? 0 : -1;
    let last = 0;
    for (let gap = 1; gap < length; gap++) {
      if (given[gap] === UNKNOWN) continue;
      if (start >= 0 && gap - last > 2 * CONTEXT) {
        add(start, last + CONTEXT);
        start = -1;
      }
      if (start < 0) start = Math.max(0, gap - CONTEXT);
      else if (gap - start > (given[gap] === CUT ? LONGEST / 2 : LONGEST)) {
        add(start, gap);
        start = gap;
      }
      last = gap;
    }
    if (start >= 0) add(start, Math.min(length, last + CONTEXT));
  });
  return pieces;
}

/** Whether a span is a word (0), is not (1), or may be either (-1). */
export function verdictOf(marks: Uint8Array, start: number, end: number): -1 | 0 | 1 {
  if (marks[start] === JOINED_MARK || marks[end] === JOINED_MARK) return 1;
  let sure = marks[start] === CUT_MARK && marks[end] === CUT_MARK;
  for (let i = start + 1; i < end; i++) {
    if (marks[i] === CUT_MARK) return 1;
    sure &&= marks[i] === JOINED_MARK;
  }
  return sure ? 0 : -1;
}

/** Pieces laid end to end, with separators before each and after the last. */
export interface Batch {
  pieces: Piece[];
  /** Where each piece begins. */
  starts: number[];
  cells: Uint32Array;
  /** For each cell and tag, 1 if the annotation allows it. A separator allows all, and so teaches nothing. */
  allowed: Float32Array;
  /** For each cell and tag, a teacher's probability. A cell that has them allows all tags, and any other has zeros. */
  taught?: Float32Array;
  labelled: number;
}

/** Writes the tags' probabilities from cell `at` on, and returns where they end. */
function writeDistributions(chances: Uint8Array, taught: Float32Array, at: number): number {
  for (let i = 1; i < chances.length; i++, at++) {
    const before = chances[i - 1] / 255;
    const after = chances[i] / 255;
    taught[4 * at] = (1 - before) * (1 - after);
    taught[4 * at + 1] = (1 - before) * after;
    taught[4 * at + 2] = before * (1 - after);
    taught[4 * at + 3] = before * after;
  }
  return at;
}

export function batchOf(pieces: Piece[], separators: number): Batch {
  const size = pieces.reduce((sum, { cells }) => sum + cells.length + separators, separators);
  const cells = new Uint32Array(size);
  const allowed = new Float32Array(4 * size).fill(1);
  let taught: Float32Array | undefined;
  const starts: number[] = [];
  let at = 0;
  let labelled = 0;
  for (const piece of pieces) {
    starts.push((at += separators));
    cells.set(piece.cells, at);
    labelled += piece.labelled;
    const { marks, chances } = piece;
    if (chances) {
      at = writeDistributions(chances, (taught ??= new Float32Array(4 * size)), at);
      continue;
    }
    for (let i = 0; i < piece.cells.length; i++, at++) {
      const joinedBefore = +(marks[i] !== CUT_MARK);
      const cutBefore = +(marks[i] !== JOINED_MARK);
      const joinedAfter = +(marks[i + 1] !== CUT_MARK);
      const cutAfter = +(marks[i + 1] !== JOINED_MARK);
      allowed[4 * at] = joinedBefore & joinedAfter;
      allowed[4 * at + 1] = joinedBefore & cutAfter;
      allowed[4 * at + 2] = cutBefore & joinedAfter;
      allowed[4 * at + 3] = cutBefore & cutAfter;
    }
  }
  return { pieces, starts, cells, allowed, taught, labelled };
}
