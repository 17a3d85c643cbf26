// What a format has no field for travels in its comments, as `kireme:KEY=VALUE`.
import { isComplete, overlay, unknownGaps } from '../../text/gaps.ts';
import type { CorpusSentence } from '../types.ts';

const KEYS = ['id', 'document', 'genre'] as const;
const ITEM = /kireme:(id|document|genre|not-gold|gold-fields|unconfirmed)=([^ \n]*)/g;

export type Names = Pick<CorpusSentence, (typeof KEYS)[number]>;

export const isFilled = ({ gaps, filled, spelled }: CorpusSentence): boolean =>
  spelled !== undefined || (filled !== undefined && (gaps === undefined || !isComplete(gaps)));

/** The items for whatever a reader would not get from `implied`. */
export function metadataOf(sentence: CorpusSentence, implied: Names): string[] {
  const items: string[] = [];
  for (const key of KEYS) {
    const value = sentence[key];
    if (value && value !== implied[key])
      items.push(`kireme:${key}=${encodeURIComponent(value.toWellFormed())}`);
  }
  if (isFilled(sentence)) items.push(`kireme:not-gold=${sentence.gaps ?? unknownGaps(sentence.text)}`);
  return items;
}

export const withoutMetadata = (comment: string): string => comment.replace(/ kireme:[a-z-]+=[^ ]*/g, '');

/** Applies the items in a sentence's comments to what was parsed from its lines. */
export function applyMetadata(sentence: CorpusSentence, comments: string): CorpusSentence {
  if (!comments.includes('kireme:')) return sentence;
  for (const [, key, value] of comments.matchAll(ITEM)) {
    if (key === 'gold-fields') (sentence.fieldMarks ??= {}).gold = value;
    else if (key === 'unconfirmed') (sentence.fieldMarks ??= {}).unconfirmed = value;
    else if (key !== 'not-gold') sentence[key as keyof Names] = decoded(value);
    else if (sentence.gaps !== undefined && sentence.filled === undefined) {
      const filled = (sentence.filled = sentence.gaps);
      // If the words were edited after the export, the item no longer says which cuts are gold.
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
