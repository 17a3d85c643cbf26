import { sharedLength, type WordRow } from './keys.ts';

/** A form is its lemma with `ending` in place of `lemmaEnding`. */
export interface Inflection {
  ending: string;
  lemmaEnding: string;
}

const HIRAGANA = /^[ぁ-ゖ]*$/;

/** Null where the two differ in more than their last kana, as ある does from 有る. */
export function inflectionOf({ surface, fields: { lemma } }: WordRow): Inflection | null {
  const shared = lemma ? sharedLength(surface, lemma) : 0;
  if (!shared) return null;
  const [ending, lemmaEnding] = [surface.slice(shared), lemma!.slice(shared)];
  return HIRAGANA.test(ending + lemmaEnding) ? { ending, lemmaEnding } : null;
}
