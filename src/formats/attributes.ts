import type { WordAttributes } from '../text/corpus.ts';
import { CUT, type Gaps, JOINED, type Span } from '../text/gaps.ts';
import { defined, type Field, FIELDS, Malformed } from './format.ts';
import { FORMATS } from './registry.ts';
import type { CorpusSentence, FormatName } from './types.ts';

/** An original that still spells its sentence's text, with what it said. */
export interface Source {
  format: FormatName;
  lines: string[];
  parsed: CorpusSentence;
}

export function sourceOf({ original, text }: CorpusSentence): Source | undefined {
  if (!original) return undefined;
  const lines = original.lines.split('\n');
  try {
    const parsed = FORMATS[original.format].parse(lines);
    return parsed?.text === text ? { format: original.format, lines, parsed } : undefined;
  } catch (error) {
    // An original may have come through a jsonl file that somebody edited.
    if (error instanceof Malformed) return undefined;
    throw error;
  }
}

export function isWord(gaps: Gaps, { start, end }: Span): boolean {
  if (start < 0 || end <= start || end > gaps.length + 1) return false;
  if ((gaps[start - 1] ?? CUT) !== CUT || (gaps[end - 1] ?? CUT) !== CUT) return false;
  for (let i = start; i < end - 1; i++) if (gaps[i] !== JOINED) return false;
  return true;
}

export interface MergedAttributes extends WordAttributes {
  /** The fields in which the sentence's own attributes differ from its source. */
  edited?: Field[];
}

/** The attributes of the words that `gaps` makes, by start. An empty field in `overrides` clears that field. */
export function mergeAttributes(
  gaps: Gaps,
  source: Source | undefined,
  overrides: WordAttributes[] = [],
): Map<number, MergedAttributes> {
  const words = new Map<number, MergedAttributes>();
  const imported = source && FORMATS[source.format].attributes?.(source.lines);
  for (const word of imported ?? []) if (isWord(gaps, word)) words.set(word.start, word);
  for (const override of overrides) {
    if (!isWord(gaps, override)) continue;
    const word = words.get(override.start) ?? { start: override.start, end: override.end };
    words.set(word.start, word);
    for (const field of FIELDS) {
      const value = override[field];
      if (value === undefined || value === (word[field] ?? '')) continue;
      word[field] = value || undefined;
      (word.edited ??= []).push(field);
    }
  }
  return words;
}

/** What is known of a sentence's words, in order: its original's attributes, overridden by its own. */
export function attributesOf(sentence: CorpusSentence): WordAttributes[] {
  const source = sourceOf(sentence);
  const gaps = sentence.filled ?? sentence.gaps ?? source?.parsed.gaps;
  if (gaps === undefined) return [];
  return [...mergeAttributes(gaps, source, sentence.attributes).values()]
    .filter((word) => FIELDS.some((field) => word[field]))
    .map((word) => defined({ ...word, edited: undefined }))
    .sort((a, b) => a.start - b.start);
}
