// What a format has no field for travels in its comments, as `kireme:KEY=VALUE`.
import { isComplete, overlay, unknownGaps } from '../../text/gaps.ts';
import type { CorpusSentence } from '../types.ts';

const KEYS = ['id', 'document', 'genre'] as const;
const MARK = /kireme:(id|document|genre|not-gold)=([^ \n]*)/g;

export type Names = Pick<CorpusSentence, (typeof KEYS)[number]>;

export const isFilled = ({ gaps, filled }: CorpusSentence): boolean =>
  filled !== undefined && (gaps === undefined || !isComplete(gaps));

/** The marks for whatever a reader would not get from `implied`. */
export function marksOf(sentence: CorpusSentence, implied: Names): string[] {
  const marks: string[] = [];
  for (const key of KEYS) {
    const value = sentence[key];
    if (value && value !== implied[key])
      marks.push(`kireme:${key}=${encodeURIComponent(value.toWellFormed())}`);
  }
  if (isFilled(sentence)) marks.push(`kireme:not-gold=${sentence.gaps ?? unknownGaps(sentence.text)}`);
  return marks;
}

export const withoutMarks = (comment: string): string => comment.replace(/ kireme:[a-z-]+=[^ ]*/g, '');

/** Applies the marks in a sentence's comments to what was parsed from its lines. */
export function applyMarks(sentence: CorpusSentence, comments: string): CorpusSentence {
  if (!comments.includes('kireme:')) return sentence;
  for (const [, key, value] of comments.matchAll(MARK)) {
    if (key !== 'not-gold') sentence[key as keyof Names] = decoded(value);
    else if (sentence.gaps !== undefined && sentence.filled === undefined) {
      const filled = (sentence.filled = sentence.gaps);
      // If the words were edited after the export, the mark no longer says which cuts are gold.
      const agrees = value.length === filled.length && overlay(value, filled) === filled;
      sentence.gaps = agrees ? value : unknownGaps(sentence.text);
    }
  }
  return sentence;
}

function decoded(value: string): string {
  try {
    return decodeURIComponent(value);
  } catch {
    return value;
  }
}
