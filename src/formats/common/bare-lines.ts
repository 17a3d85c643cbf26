// Words of which only the cuts are known have lines that differ in nothing but the word, so none needs spelling.
import { wordsOf } from '../../text/gaps.ts';
import type { OutputSentence, Word } from './format.ts';

const STAND_IN = '語';

/** @param spell Gives a word's line, which must start with the word and not repeat it. */
export function bareLinesOf(spell: (word: Word) => string): (output: OutputSentence) => string {
  const rest = spell({ start: 0, end: 1, surface: STAND_IN }).slice(STAND_IN.length);
  return ({ sentence: { text }, gaps }) => wordsOf({ text, gaps }).join(rest) + rest;
}
