// A format's own writer holds several objects for each word of a sentence, so it cannot be given a huge line whole.
import { SENTENCE_LIMIT } from '../../formats/common/format.ts';
import type { FormatName } from '../../formats/types.ts';
import { CUT, type Segmented } from '../../text/gaps.ts';
import type { Message } from '../../text/message.ts';

/** In UTF-16 units. A longer line becomes several sentences, in a format where a sentence is not a line. */
export const LONGEST_WHOLE = 50_000;

/** The longest line in a format where it must stay one. jsonl, which is lean, takes any that `segment` reads. */
export const longestIn = (format: FormatName, hasFields: boolean): number =>
  hasFields ? 100_000 : format === 'jsonl' ? Infinity : 1_000_000;

export const DIVIDED: Message = {
  en: 'A line of over 50,000 characters is written as several sentences.',
  ja: '5 万文字を超える行は、複数の文に分けて書き出します。',
};

export const tooLong = (longest: number): Message => ({
  en: `A line in this format may have ${longest.toLocaleString('en')} characters at most. Break it into shorter lines.`,
  ja: `この形式で書き出せる行は ${longest / 10_000} 万文字までです。改行を入れて短くしてください。`,
});

/** Pieces that an import would take. Each ends at a cut, and after a full stop where one comes in time. */
export function* piecesOf({ text, gaps }: Segmented): Generator<Segmented> {
  // A place is counted both in UTF-16 units and in code points.
  let start = { unit: 0, point: 0 };
  for (let unit = 0, point = 0; unit < text.length;) {
    const code = text.codePointAt(unit)!;
    unit += code > 0xffff ? 2 : 1;
    const length = ++point - start.point;
    const isDue = length > SENTENCE_LIMIT * (code === 0x3002 ? 0.5 : 0.9);
    if (unit < text.length && !(isDue && gaps[point - 1] === CUT)) continue;
    yield { text: text.slice(start.unit, unit), gaps: gaps.slice(start.point, point - 1) };
    start = { unit, point };
  }
}
