import type { Gaps } from '../../text/gaps.ts';
import type { Message } from '../../text/message.ts';
import type { MeasureDifferences } from './fields.ts';
import { countsOf, type Scores } from './scores.ts';
import { bootstrap, type Interval, pairedTest, pText, SIGNIFICANCE } from '../../text/statistics.ts';
import type { Attempt } from './systems.ts';

/** A sentence that one system cut better than the other. */
export interface Shift {
  sentence: number;
  /** Of the first boundary on which the two differ. */
  offset: number;
  text: string;
  gold: Gaps;
  system: Gaps;
  against: Gaps;
}

export interface Shifts {
  count: number;
  /** The largest first. */
  examples: Shift[];
}

export interface Comparison {
  against: Scores;
  /** In points of F1, above the other system. */
  difference: number;
  interval: Interval;
  p: number;
  verdict: Message;
  better: Shifts;
  worse: Shifts;
  /** The same difference and test for each field that both give. */
  fields?: MeasureDifferences;
}

const MOST_SHIFTS = 200;

function verdictOf(ours: Message, theirs: Message, difference: number, p: number): Message {
  const [ahead, behind] = difference > 0 ? [ours, theirs] : [theirs, ours];
  const points = Math.abs(difference).toFixed(2);
  if (p < SIGNIFICANCE) {
    return {
      en: `${ahead.en} is better than ${behind.en} by ${points} points of F1 (${pText(p)}).`,
      ja: `${ahead.ja} は ${behind.ja} より F1 が ${points} ポイント高く、有意な差です（${pText(p)}）。`,
    };
  }
  return {
    en: `These sentences cannot tell the two apart: a difference of ${points} points may be chance (${pText(p)}).`,
    ja: `${points} ポイントの差は偶然の範囲で、これらの文ではどちらが良いとも言えません（${pText(p)}）。`,
  };
}

/** The attempts are at the same sentences, in the same order. */
export function compare(name: Message, ours: Attempt[], against: Scores, theirs: Attempt[]): Comparison {
  const counts = [countsOf(ours), countsOf(theirs)];
  const { difference, p } = pairedTest(counts[0], counts[1]);
  const [ourFaults, theirFaults] = counts.map((all) =>
    all.map(({ gold, system, correct }) => gold + system - 2 * correct),
  );
  function shifts(sign: 1 | -1): Shifts {
    const gain = (i: number) => sign * (theirFaults[i] - ourFaults[i]);
    const shifted = [...ours.keys()].filter((i) => gain(i) > 0).sort((i, j) => gain(j) - gain(i));
    const examples = shifted.slice(0, MOST_SHIFTS).map((i) => {
      const [{ sentence, gaps: system }, against] = [ours[i], theirs[i].gaps];
      const offset = 1 + [...system].findIndex((gap, at) => gap !== against[at]);
      return { sentence: sentence.id, offset, text: sentence.text, gold: sentence.gaps, system, against };
    });
    return { count: shifted.length, examples };
  }
  return {
    against,
    difference,
    interval: bootstrap(counts, ([a, b]) => a - b),
    p,
    verdict: verdictOf(name, against.name, difference, p),
    better: shifts(1),
    worse: shifts(-1),
  };
}
