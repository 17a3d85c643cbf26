// Counts the strings of a text that may be words.
import { isWord } from '../../formats/corpora/attributes.ts';
import { CUT, isComplete, slicer, type Span, spansOf } from '../../text/gaps.ts';
import type { CutSentence } from './sentences.ts';

export interface Occurrence extends Span {
  sentence: number;
}

export interface Tally {
  /** How often it is one word, and how often that is gold. */
  whole: number;
  gold: number;
  /** How often it is two or three words, and how often that is gold. */
  apart: number;
  goldApart: number;
  /** The words that it was first cut into. */
  parts?: string[];
  /** A few, each in another sentence. Gold ones come first. */
  occurrences: Occurrence[];
}

const OCCURRENCES = 3;
const MOST_PARTS = 3;
const LONGEST = 24;
/** Beyond this many strings, those that were seen only once and cut apart are forgotten, which bounds memory. */
const MOST_STRINGS = 400_000;

/** Numbers, marks and single kana are no vocabulary. */
export const isLexical = (word: string): boolean =>
  /\p{L}/u.test(word) &&
  !/^[\p{N}〇一二三四五六七八九十百千万億兆・.,．，]+$|^[ぁ-ーa-zａ-ｚ]$|\s/iu.test(word);

/** A word that is cut apart nearly always falls into pieces of one script. */
const SCRIPTS = [/^[ァ-ヺー]+$/, /^[\p{sc=Han}ヶヵ]+$/u, /^[A-Za-zＡ-Ｚａ-ｚ]+$/];

interface WordTally extends Tally {
  /** From 1, or 0 if it is in no single one. */
  script?: number;
}

export function tallyStrings(sentences: Iterable<CutSentence>): Map<string, Tally> {
  const tallies = new Map<string, WordTally>();
  let room = MOST_STRINGS;

  function note(text: string, sentence: number, { start, end }: Span, isGold: boolean): WordTally {
    let tally = tallies.get(text);
    if (!tally) {
      tally = {
        whole: 0,
        gold: 0,
        apart: 0,
        goldApart: 0,
        parts: undefined,
        occurrences: [],
        script: undefined,
      };
      // A slice would keep its whole sentence alive.
      tallies.set(text.length < 13 ? text : [...text].join(''), tally);
    }
    const { occurrences } = tally;
    if (isGold && !tally.gold) occurrences.unshift({ sentence, start, end });
    else if (occurrences.length < OCCURRENCES && occurrences.at(-1)?.sentence !== sentence)
      occurrences.push({ sentence, start, end });
    return tally;
  }

  for (const { id, text, gaps, gold } of sentences) {
    const slice = slicer(text);
    const complete = isComplete(gaps);
    let run: Span[] = [];
    let script = 0;
    for (const span of spansOf(gaps)) {
      if (!complete && !isWord(gaps, span)) {
        run = [];
        continue;
      }
      const word = slice(span);
      const isGold = !!gold && isWord(gold.gaps, span);
      const tally = note(word, id, span, isGold);
      tally.whole++;
      tally.gold += +isGold;
      tally.script ??= SCRIPTS.findIndex((pattern) => pattern.test(word)) + 1;
      if (tally.script !== script) run = [];
      script = tally.script;
      if (!script) continue;
      if (run.push(span) > MOST_PARTS) run.shift();
      for (let first = run.length - 2; first >= 0 && span.end - run[first].start <= LONGEST; first--) {
        const joined = { start: run[first].start, end: span.end };
        const other = note(slice(joined), id, joined, false);
        other.apart++;
        other.parts ??= run.slice(first).map(slice);
        if (gold?.gaps.slice(joined.start, joined.end - 1).includes(CUT)) other.goldApart++;
      }
    }
    if (tallies.size <= room) continue;
    for (const [string, { whole, apart }] of tallies) if (!whole && apart < 2) tallies.delete(string);
    room = Math.max(MOST_STRINGS, 1.5 * tallies.size);
  }
  return tallies;
}
