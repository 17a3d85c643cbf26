// Asks each format whether a file's opening lines are its own.
import { idOnLine } from '../common/blocks.ts';
import type { Unreadable } from '../common/format.ts';
import type { FormatName } from '../types.ts';
import { FORMATS } from './registry.ts';

function recognise(lines: string[], inline: boolean): FormatName | Unreadable | undefined {
  for (const [name, format] of Object.entries(FORMATS)) {
    const verdict = Boolean(format.inline) === inline && format.recognise(lines);
    if (verdict) return verdict === true ? (name as FormatName) : verdict;
  }
  return undefined;
}

/** The format that some `openingLines` are in, among those that take a whole file. Ask before looking for a table. */
export const recogniseFile = (lines: string[]): FormatName | Unreadable | undefined =>
  recognise(lines, false);

/** The format of lines or cells that each hold a sentence or a paragraph. */
export function recogniseInline(lines: string[]): FormatName | Unreadable {
  const sentences = lines.filter((line) => !idOnLine(line));
  return recognise(sentences, true) ?? 'raw';
}
