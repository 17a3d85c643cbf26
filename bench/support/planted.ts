import { CUT, JOINED, type Segmented, withGap } from '../../src/text/gaps.ts';
import { type Random, shuffle } from '../../src/text/random.ts';

/** `flip` turns any gap; `shift` moves a cut by one character; `merge` joins two words. */
export const ERROR_KINDS = ['flip', 'shift', 'merge'] as const;
export type ErrorKind = (typeof ERROR_KINDS)[number];

/** Makes one error in each of `count` sentences, and gives the gaps that it changed by the sentence's index. */
export function plantErrors(
  sentences: Segmented[],
  count: number,
  kind: ErrorKind,
  random: Random,
): Map<number, number[]> {
  const planted = new Map<number, number[]>();
  for (const index of shuffle([...sentences.keys()], random)) {
    if (planted.size === count) break;
    let { gaps } = sentences[index];
    const places = [...gaps].flatMap((mark, gap) => {
      if (kind === 'shift') return gap && mark !== gaps[gap - 1] ? [[gap - 1, gap]] : [];
      return kind === 'flip' || mark === CUT ? [[gap]] : [];
    });
    if (!places.length) continue;
    const place = places[Math.floor(random() * places.length)];
    for (const gap of place) gaps = withGap(gaps, gap, gaps[gap] === CUT ? JOINED : CUT);
    sentences[index] = { ...sentences[index], gaps };
    planted.set(index, place);
  }
  return planted;
}
