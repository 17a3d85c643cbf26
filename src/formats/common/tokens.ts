// Helpers for formats that give each word a line, a row or an element.
import { FIELD_NAMES, type FieldName, type UnitFlag, type WordAttributes } from '../../text/corpus.ts';
import { fromWords, lengthOf, type Span } from '../../text/gaps.ts';
import type { CorpusSentence, FormatName } from '../types.ts';
import { type Losses, type OutputSentence, type Word } from './format.ts';
import { UNSPELLABLE_ATTRIBUTE } from './unwritable.ts';

export type Fields = Pick<WordAttributes, FieldName>;

export const flagOf = (starts: boolean): string => (starts ? 'B' : 'I');

export function sentenceOf(format: FormatName, lines: string[], words: string[]): CorpusSentence | null {
  if (!words.length) return null;
  const { text, gaps } = fromWords(words);
  return { text, gaps, original: { format, lines: lines.join('\n') } };
}

/** Gives consecutive words their spans. */
export function withSpans<T extends { surface: string }>(words: T[]): (T & Span)[] {
  let end = 0;
  return words.map((word) => Object.assign(word, { start: end, end: (end += lengthOf(word.surface)) }));
}

export const attributesFrom = <T extends Span>(words: T[], fieldsOf: (word: T) => Fields): WordAttributes[] =>
  words.map((word) => ({ start: word.start, end: word.end, ...fieldsOf(word) }));

/** Says of each word whether one of `units` starts at it. With no units, that stays unknown. */
export function markUnits(words: WordAttributes[], flag: UnitFlag, units: { start: number }[]): void {
  if (!units.length) return;
  const starts = new Set(units.map(({ start }) => start));
  for (const [i, word] of words.entries()) word[flag] = flagOf(!i || starts.has(word.start));
}

/** A function that finds the token with exactly a word's span. */
export function finder<T extends Span>(tokens: T[]): (word: Span) => T | undefined {
  if (!tokens.length) return () => undefined;
  const byStart = new Map(tokens.map((token) => [token.start, token]));
  return ({ start, end }) => {
    const token = byStart.get(start);
    return token?.end === end ? token : undefined;
  };
}

const spelledOut = (word: Word) =>
  `${word.pos ?? ''}${word.conjugationType ?? ''}${word.conjugationForm ?? ''}${word.reading ?? ''}${word.lemma ?? ''}` +
  `${word.lemmaReading ?? ''}${word.pronunciation ?? ''}${word.origin ?? ''}${word.upos ?? ''}${word.longUnitPos ?? ''}`;

/** The sentence's words, less the attributes that have a reserved character. */
export function spellableWords(output: OutputSentence, reserved: RegExp, losses: Losses): Word[] {
  if (output.isBare) return output.words;
  const isBad = (value?: string) => value !== undefined && (reserved.test(value) || value.includes('\0'));
  return output.words.map((word) => {
    if (!isBad(spelledOut(word))) return word;
    // A source in the same format has spelled its own attributes already.
    for (const field of output.own ? (word.edited ?? []) : FIELD_NAMES) {
      const value = word[field];
      if (!isBad(value)) continue;
      if (value !== word.surface) losses.add(UNSPELLABLE_ATTRIBUTE, output.sentence);
      word = { ...word, [field]: undefined };
    }
    return word;
  });
}

/** Puts a value in the place of another field's. If a model supplied it, it is still marked so. */
export function moveField(word: Word, from: FieldName, to: FieldName, value = word[from]): void {
  [word[to], word[from]] = [value, undefined];
  word.supplied &&= word.supplied.map((field) => (field === from ? to : field));
}

/** A word's part of speech in at most `count` levels. The last takes any that remain. */
export function levelsOf({ pos }: Fields, count: number): string[] {
  const levels = pos?.split('-') ?? [];
  // A tag such as -LRB- has no levels.
  if (pos && levels.includes('')) return [pos];
  return levels.length > count ? [...levels.slice(0, count - 1), levels.slice(count - 1).join('-')] : levels;
}

export const posOf = (levels: string[]): string | undefined =>
  levels.filter((level) => level && level !== '*').join('-') || undefined;

/** Consecutive old and new tokens that cover the same text and share no inner boundary. */
export function* alignTokens<A extends Span, B extends Span>(before: A[], after: B[]): Generator<[A[], B[]]> {
  for (let i = 0, j = 0; i < before.length && j < after.length;) {
    const [firstBefore, firstAfter] = [i++, j++];
    for (;;) {
      const lead = before[i - 1].end - after[j - 1].end;
      if (lead < 0 && i < before.length) i++;
      else if (lead > 0 && j < after.length) j++;
      else break;
    }
    yield [before.slice(firstBefore, i), after.slice(firstAfter, j)];
  }
}

/** The words that have a field for which `wanted` holds, each with only those fields. */
export function pickFields<W extends WordAttributes>(
  words: W[],
  wanted: (word: W, field: FieldName) => boolean,
): WordAttributes[] {
  const picked: WordAttributes[] = [];
  for (const word of words) {
    let known: WordAttributes | undefined;
    for (const field of FIELD_NAMES)
      if (word[field] !== undefined && wanted(word, field))
        (known ??= { start: word.start, end: word.end })[field] = word[field];
    if (known) picked.push(known);
  }
  return picked;
}
