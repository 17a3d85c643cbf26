// What formats use to recognise themselves in a file's opening lines.
import type { FormatName } from '../types.ts';
import { idOnLine, isEos } from './blocks.ts';
import { isBlank, type Unreadable } from './format.ts';

const LINES = 300;
/** Longer lines are cut to this length. */
export const OPENING_LINE_LENGTH = 2000;

/** For a character class: kana, kanji and their punctuation. */
export const JAPANESE = '\\u3001-\\u30ff\\u3400-\\u9fff\\uff01\\uff08\\uff09\\uff0c\\uff1f\\uff61-\\uff9f';

/** As much of a file's opening as recognition looks at. */
export const openingLines = (head: string[]): string[] =>
  head
    .filter((line) => !isBlank(line))
    .slice(0, LINES)
    .map((line) => line.slice(0, OPENING_LINE_LENGTH));

export const shareOf = (items: string[], test: (item: string) => unknown): number =>
  items.filter(test).length / (items.length || 1);

export const countOf = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** The lines of the first few sentences in a format with EOS lines, and whether an EOS or an id was among them. */
export function firstSentences(lines: string[]): { body: string[]; isFramed: boolean } {
  // A few sentences settle it, and a corpus may have thousands of files.
  const end = lines.findIndex((line, i) => i >= 10 && isEos(line));
  const opening = end < 0 ? lines : lines.slice(0, end + 1);
  const body = opening.filter((line) => !isEos(line) && !idOnLine(line));
  return { body, isFramed: body.length < opening.length };
}

/** The lines that may be rows of columns. */
export const withoutComments = (lines: string[]): string[] =>
  lines.filter((line) => line[0] !== '#' || line.includes('\t'));

export const ambiguous = (format: FormatName): Unreadable => ({
  candidates: ['raw', format],
  text: {
    en: `It is unclear whether this is raw text or divided into words. Choose raw or ${format} under Format.`,
    ja: `生のテキストか、単語に区切られたテキストかを判別できません。「形式」で raw か ${format} を選んでください。`,
    cli: `It is unclear whether this is raw text or divided into words. Say which with --format raw or --format ${format}.`,
  },
});
