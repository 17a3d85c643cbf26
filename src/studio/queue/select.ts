import type { Analysis } from '../../model/types.ts';
import { slicer } from '../../text/gaps.ts';
import type { Unit } from '../cache/units.ts';
import type { DoubtfulField, FieldDoubt } from './field-doubt.ts';

export interface Candidate {
  text: string;
  analysis: Analysis;
  /** Set where the project annotates fields that the model knows. */
  fields?: FieldDoubt;
}

interface Choice<C> {
  candidate: C;
  /** The most doubtful gap; -1 if none is open. */
  gap: number;
  doubt: number;
}

const chanceOfError = (margin: number) => (margin > 20 ? 0 : 1 / (1 + Math.exp(margin)));

export function expectedErrors(margins: ArrayLike<number>): number {
  let errors = 0;
  for (let i = 0; i < margins.length; i++) errors += chanceOfError(margins[i]);
  return errors;
}

/** The most doubtful field, if it is more doubtful than any gap. */
export const weakestField = ({ analysis, fields }: Candidate): DoubtfulField | undefined =>
  fields?.worst && fields.worst.margin < analysis.margin ? fields.worst : undefined;

export const leastMargin = (candidate: Candidate): number =>
  (weakestField(candidate) ?? candidate.analysis).margin;

/** Opening and confirming a sentence costs about as much as reading this many characters. */
export const OVERHEAD = 8;

/**
 * How much asking is worth, from 0 to 0.5. For a sentence that is its expected errors per character, which buys
 * more than the smallest margin alone, since that favours long sentences.
 */
export function doubtOf(candidate: Candidate, unit: Unit): number {
  if (unit === 'word') return chanceOfError(leastMargin(candidate));
  const { margins } = candidate.analysis;
  const errors = expectedErrors(margins) + (candidate.fields ? expectedErrors(candidate.fields.margins) : 0);
  return errors / (margins.length + OVERHEAD);
}

/** Lines that differ only in their numbers ask the same. */
const withoutNumbers = (text: string) => text.replace(/[0-9０-９]/g, '0');

/** No more copies than this are read past, so that a batch stays quick where nothing else is left. */
const MOST_COPIES = 5000;

/**
 * Puts off the copies of a text that has come already, until the others have run out. Where there are too many to
 * read past, it calls `giveUp` and gives none of them.
 */
export function* copiesLast<T>(
  items: Iterable<T>,
  textOf: (item: T) => string,
  giveUp: () => void,
): Generator<T> {
  const texts = new Set<string>();
  const copies: T[] = [];
  for (const item of items) {
    const text = withoutNumbers(textOf(item));
    if (!texts.has(text)) yield item;
    else if (copies.push(item) > MOST_COPIES) return giveUp();
    texts.add(text);
  }
  yield* copies;
}

/** The most doubtful gap; -1 if none is open. */
export function weakestGap({ margins }: Analysis): number {
  let gap = -1;
  for (let i = 0; i < margins.length; i++) if (margins[i] < (margins[gap] ?? Infinity)) gap = i;
  return gap;
}

/** What a sentence asks above all: the two characters at its most doubtful gap, or the word of a field that is more so. */
export function questionOf(candidate: Candidate): string {
  const [slice, field] = [slicer(candidate.text), weakestField(candidate)];
  if (field) return `${field.field} ${withoutNumbers(slice(field))}`;
  const gap = weakestGap(candidate.analysis);
  return gap < 0 ? candidate.text : withoutNumbers(slice({ start: gap, end: gap + 2 }));
}

const SHINGLE = 5;

/** Tells whether a sentence would repeat what a batch already asks. */
class Variety {
  private readonly questions = new Set<string>();
  private readonly shingles = new Set<string>();

  admits(candidate: Candidate): boolean {
    const question = questionOf(candidate);
    if (this.questions.has(question)) return false;
    const plain = withoutNumbers(candidate.text);
    const own = Array.from({ length: Math.max(1, plain.length - SHINGLE + 1) }, (_, i) =>
      plain.slice(i, i + SHINGLE),
    );
    if (own.filter((shingle) => this.shingles.has(shingle)).length > own.length / 2) return false;
    this.questions.add(question);
    for (const shingle of own) this.shingles.add(shingle);
    return true;
  }
}

/**
 * Takes the `count` most doubtful candidates that differ from one another, and gives them smallest margin first.
 * `repeats` are what would fill up the batch where there is too little variety.
 */
export function selectBatch<C extends Candidate>(
  candidates: C[],
  unit: Unit,
  count: number,
): { varied: Choice<C>[]; repeats: Choice<C>[] } {
  const ranked = candidates
    .map((candidate) => ({ candidate, doubt: doubtOf(candidate, unit) }))
    .sort((a, b) => b.doubt - a.doubt);
  const variety = new Variety();
  const varied: Choice<C>[] = [];
  const repeats: Choice<C>[] = [];
  for (const { candidate, doubt } of ranked) {
    if (varied.length === count) break;
    const gap = weakestGap(candidate.analysis);
    (variety.admits(candidate) ? varied : repeats).push({ candidate, gap, doubt });
  }
  const byMargin = (a: Choice<C>, b: Choice<C>) => leastMargin(a.candidate) - leastMargin(b.candidate) || 0;
  return { varied: varied.sort(byMargin), repeats: repeats.slice(0, count - varied.length).sort(byMargin) };
}
