import { toPlain } from '../../model/cells.ts';
import type { ModelFile, Sections } from '../../model/file.ts';
import { seenSections, TEACHERS_SAW } from '../../model/vocabulary.ts';
import { sortedSet } from '../known-words.ts';
import { type Piece, piecesOf, sizeOf } from './examples.ts';
import type { Lesson, Silver } from '../semi-supervised/types.ts';

/** Gold is repeated until it is this share of an epoch, or has been repeated this often. */
const GOLD_SHARE = 0.2;
const MOST_REPEATS = 10;

/** The chances between a sentence's cells, with a sure cut at either end. */
function chancesAround({ text }: Silver, chances: Uint8Array): Uint8Array {
  const between = toPlain(text).origins?.map((gap) => chances[gap]) ?? chances;
  const around = new Uint8Array(between.length + 2).fill(255);
  around.set(between, 1);
  return around;
}

function silverPieces(silver: Silver[]): Piece[] {
  let around: Uint8Array | undefined;
  let start = 0;
  return piecesOf(silver).map(({ sentence, cells, marks, labelled }, i, all) => {
    if (sentence !== all[i - 1]?.sentence) {
      const { chances } = silver[sentence];
      around = chances && chancesAround(silver[sentence], chances);
      start = 0;
    }
    // A complete sentence's pieces adjoin.
    const chances = around?.subarray(start, (start += cells.length) + 1);
    return { sentence, cells, marks, labelled, silver: true, chances };
  });
}

/** One epoch's pieces. */
export function withSilver(gold: Piece[], lesson?: Lesson): Piece[] {
  if (!lesson?.silver.length) return gold;
  const silver = silverPieces(lesson.silver);
  const wanted = (GOLD_SHARE * sizeOf(silver)) / (1 - GOLD_SHARE) / sizeOf(gold);
  const repeats = Math.max(1, Math.min(MOST_REPEATS, Math.round(wanted)));
  return silver.concat(...Array.from({ length: repeats }, () => gold));
}

/** Marks a model as a student, and gives it the hashes of the gold that its teachers saw. */
export const taughtBy = (teachers: ModelFile[]): Sections => ({
  [TEACHERS_SAW]: sortedSet(
    teachers.flatMap(({ sections }) => seenSections(sections).flatMap((seen) => [...seen])),
  ),
});

const HANDED_DOWN = ['mined', 'mined.classes', TEACHERS_SAW];

/** A model that is trained further keeps what its parent had from teachers and raw text. */
export const lessonSections = (parent?: ModelFile, lesson?: Lesson): Sections => ({
  ...Object.fromEntries(
    Object.entries(parent?.sections ?? {}).filter(([name]) => HANDED_DOWN.includes(name)),
  ),
  ...lesson?.sections,
});

export const lengthOfAll = (texts: string[]): number => texts.reduce((sum, text) => sum + text.length, 0);
