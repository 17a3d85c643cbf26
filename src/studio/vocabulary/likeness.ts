// How likely a string is to be one word, from how it stands in the text.
import type { Model } from '../../model/types.ts';
import { CUT, JOINED, lengthOf, slicer, type Span } from '../../text/gaps.ts';
import type { Tally } from './tally.ts';

/** The characters on each side that the model is shown. */
const CONTEXT = 8;
const SUREST = 20;

/** The log odds that the model gives a span of being one word, from its least favourable gap. */
function oddsAt(model: Model, text: string, { start, end }: Span): number {
  const from = Math.max(0, start - CONTEXT);
  const { gaps, margins } = model.analyse(slicer(text)({ start: from, end: end + CONTEXT }));
  let odds = SUREST;
  for (let gap = Math.max(0, start - from - 1); gap < Math.min(gaps.length, end - from); gap++) {
    const wanted = gap < start - from || gap === end - from - 1 ? CUT : JOINED;
    odds = Math.min(odds, gaps[gap] === wanted ? margins[gap] : -margins[gap]);
  }
  return Math.max(odds, -SUREST);
}

export function evidenceFor(
  word: string,
  { whole, apart, parts = [], occurrences }: Tally,
  tallies: Map<string, Tally>,
  model: Model,
  textOf: (sentence: number) => string,
) {
  const odds = occurrences.map((place) => oddsAt(model, textOf(place.sentence), place));
  const count = whole + apart;
  // A piece that hardly occurs outside this string is no word of its own.
  const bound = parts.map((part) => Math.log(apart / Math.max(apart, tallies.get(part)?.whole ?? 0)));
  return {
    bias: 1,
    odds: odds.reduce((sum, one) => sum + one) / odds.length,
    count: Math.log(count),
    length: Math.log(lengthOf(word)),
    katakana: +/^[ァ-ー]+$/.test(word),
    hiragana: +/[ぁ-ん]/.test(word),
    shortestPart: parts.length ? Math.min(3, ...parts.map(lengthOf)) : 0,
    longestPart: Math.min(4, Math.max(0, ...parts.map(lengthOf))),
    unknownPart: +parts.some((part) => !model.lookUp(part) && !model.knowsWord(part)),
    mostBound: parts.length ? Math.max(...bound) : 0,
    leastBound: parts.length ? Math.min(...bound) : 0,
  };
}

type Weights = Partial<Record<keyof ReturnType<typeof evidenceFor>, number>>;

/**
 * Logistic regressions, for strings that the model mostly keeps whole and for those that it mostly cuts apart.
 * They were fitted on KNBC's train and on the dev splits of KNBC, KWDLC and WAC, by models that had not seen them.
 */
const WEIGHTS: Record<'whole' | 'apart', Weights> = {
  whole: { bias: 0.4, odds: 0.21, count: 0.09, length: -0.58, katakana: 0.66, hiragana: -0.5 },
  apart: {
    bias: 1.77,
    odds: 0.29,
    count: 0.47,
    length: -1.03,
    katakana: 1.31,
    shortestPart: 0.11,
    longestPart: -0.49,
    unknownPart: 0.76,
    mostBound: 0.35,
    leastBound: 0.27,
  },
};

export const isCutApart = ({ whole, apart }: Tally): boolean => apart > whole;

export function likenessOf(tally: Tally, evidence: ReturnType<typeof evidenceFor>): number {
  const weights = Object.entries(WEIGHTS[isCutApart(tally) ? 'apart' : 'whole']) as [keyof Weights, number][];
  return 1 / (1 + Math.exp(-weights.reduce((sum, [name, weight]) => sum + weight * evidence[name], 0)));
}
