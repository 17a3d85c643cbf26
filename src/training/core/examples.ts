import {
  CUT_MARK,
  JOINED_MARK,
  plainGaps,
  toPlain,
  TYPE_BITS,
  UNKNOWN_MARK,
  UNSEEN,
  writeCells,
} from '../../model/cells.ts';
import { CUT, type Segmented, UNKNOWN } from '../../text/gaps.ts';
import type { Random } from '../../text/random.ts';

/** A stretch of a training sentence: all of it, unless it is long or mostly undecided. */
export interface Example {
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

export const sizeOf = (examples: Example[]): number =>
  examples.reduce((sum, { labelled }) => sum + labelled, 0);

/** For the batcher: a batch counts labelled characters, and fits a block. */
export const byLabels = (separators: number) => ({
  weightOf: ({ labelled }: Example) => labelled,
  cellsOf: ({ cells }: Example) => cells.length + separators,
});

/** An even sample of 2,000 at most. */
export const sampleOf = <T>(all: T[]): T[] => all.filter((_, i) => i % Math.ceil(all.length / 2000) === 0);

/** UNK scaling, in place: with probability θ a character keeps only its type. */
export function maskCharacters(cells: Uint32Array, theta: number, random: Random): Uint32Array {
  for (let i = 0; i < cells.length; i++)
    if (cells[i] && random() < theta) cells[i] = (cells[i] & TYPE_BITS) | UNSEEN;
  return cells;
}

const LONGEST = 400;
/** Characters kept around decided gaps. A network sees little further, so the rest would only cost time. */
const CONTEXT = 8;

/** A sentence with no decided gap gives nothing, unless it is a single character. */
export function examplesOf(sentences: readonly Segmented[]): Example[] {
  const size = sentences.reduce((sum, { text }) => sum + text.length, 0);
  const allCells = new Uint32Array(size);
  const allMarks = new Uint8Array(2 * (size + sentences.length));
  const examples: Example[] = [];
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
      examples.push({ sentence, cells: allCells.subarray(offset + start, offset + end), marks, labelled });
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
  return examples;
}

const made = new WeakMap<Segmented, Example[]>();

/** The same, for a process that gets most of the same sentences again and again. Each call voids the last one's. */
export function rememberedExamplesOf(sentences: readonly Segmented[]): Example[] {
  const fresh = sentences.filter((sentence) => !made.has(sentence) && made.set(sentence, []));
  for (const example of examplesOf(fresh)) made.get(fresh[example.sentence])!.push(example);
  const examples: Example[] = [];
  sentences.forEach((one, sentence) => {
    for (const example of made.get(one)!) {
      example.sentence = sentence;
      examples.push(example);
    }
  });
  return examples;
}

/** Whether a span is a word (0), is not (1), or may be either (-1). */
export function wordStatus(marks: Uint8Array, start: number, end: number): -1 | 0 | 1 {
  if (marks[start] === JOINED_MARK || marks[end] === JOINED_MARK) return 1;
  let sure = marks[start] === CUT_MARK && marks[end] === CUT_MARK;
  for (let i = start + 1; i < end; i++) {
    if (marks[i] === CUT_MARK) return 1;
    sure &&= marks[i] === JOINED_MARK;
  }
  return sure ? 0 : -1;
}

/** Examples laid end to end, with separators before each and after the last. */
export interface Batch {
  examples: Example[];
  /** Where each example begins. */
  starts: number[];
  cells: Uint32Array;
  /** For each cell and label, 1 if the annotation allows it. A separator allows all, and so teaches nothing. */
  allowed: Float32Array;
  /** For each cell and label, a teacher's probability. A cell that has them allows all labels, and any other has zeros. */
  soft?: Float32Array;
  labelled: number;
}

/** Writes the labels' probabilities from cell `at` on, and returns where they end. */
function writeDistributions(chances: Uint8Array, soft: Float32Array, at: number): number {
  for (let i = 1; i < chances.length; i++, at++) {
    const before = chances[i - 1] / 255;
    const after = chances[i] / 255;
    soft[4 * at] = (1 - before) * (1 - after);
    soft[4 * at + 1] = (1 - before) * after;
    soft[4 * at + 2] = before * (1 - after);
    soft[4 * at + 3] = before * after;
  }
  return at;
}

export function batchOf(examples: Example[], separators: number): Batch {
  const size = examples.reduce((sum, { cells }) => sum + cells.length + separators, separators);
  const cells = new Uint32Array(size);
  const allowed = new Float32Array(4 * size).fill(1);
  let soft: Float32Array | undefined;
  const starts: number[] = [];
  let at = 0;
  let labelled = 0;
  for (const example of examples) {
    starts.push((at += separators));
    cells.set(example.cells, at);
    labelled += example.labelled;
    const { marks, chances } = example;
    if (chances) {
      at = writeDistributions(chances, (soft ??= new Float32Array(4 * size)), at);
      continue;
    }
    for (let i = 0; i < example.cells.length; i++, at++) {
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
  return { examples, starts, cells, allowed, soft, labelled };
}
