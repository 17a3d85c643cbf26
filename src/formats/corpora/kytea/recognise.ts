import { Malformed } from '../../bytes/malformed.ts';
import { ambiguous, JAPANESE, OPENING_LINE_LENGTH, shareOf } from '../../common/evidence.ts';
import type { Unreadable } from '../../common/format.ts';
import { KNOWN_POS } from '../../common/standard.ts';
import type { FormatName } from '../../types.ts';
import { words } from '../words.ts';
import { scanAnyVaporetto, scanKytea, type Scanner } from './scan.ts';
const MARKED_GAP = new RegExp(`[${JAPANESE}][|-]|[|-][${JAPANESE}]`);
const TAGGED_WORD = new RegExp(`^(?:\\\\.|[^/])+/(?:${KNOWN_POS}|UNK|[A-Z]{1,6}(?:/|$))`);

/** The share of lines that are partial annotation to a scanner, or 0 if none of them marks a gap. */
function partialShare(lines: string[], scan: Scanner): number {
  let marksGap = false;
  const share = shareOf(lines.slice(0, 100), (line) => {
    try {
      // A line that was cut short may end anywhere.
      const whole = line.length < OPENING_LINE_LENGTH ? line : line.slice(0, line.lastIndexOf('|'));
      const { gaps, tags } = scan(whole);
      marksGap ||= /[|-]/.test(gaps);
      // Only a bar ends KyTea's tag, so a line of full annotation would pass for one character and its tags.
      return [...tags.values()].every((tag) => !/(?<!\\) /.test(tag));
    } catch (error) {
      if (error instanceof Malformed) return false;
      throw error;
    }
  });
  return marksGap ? share : 0;
}

export function partialDialectOf(lines: string[]): FormatName | undefined {
  if (!lines.some((line) => MARKED_GAP.test(line))) return undefined;
  if (shareOf(lines, (line) => /^\\?.([ |?/-]|$)/su.test(line)) < 0.6) return undefined;
  const [kytea, vaporetto] = [partialShare(lines, scanKytea), partialShare(lines, scanAnyVaporetto)];
  if (Math.max(kytea, vaporetto) < 0.6) return undefined;
  return kytea >= vaporetto ? 'kytea-partial' : 'vaporetto-partial';
}

export function isFull(lines: string[]): boolean | Unreadable {
  const text = lines.join('\n');
  const tokens = text.split(/[ \t\n]+/).filter(Boolean);
  if (shareOf(tokens, (token) => TAGGED_WORD.test(token)) > 0.5) return true;
  if (tokens.length >= 3 * lines.length && shareOf(tokens, (token) => /^[^/:]+\/./.test(token)) > 0.8)
    return ambiguous('kytea');
  // Without tags, the format differs from plain words only by its escapes.
  return /\\[/&]|[^ ]\\ /.test(text) && !/(?<!\\)[/&]/.test(text) && words.recognise(lines) === true;
}
