// Reads a line of full or partial annotation.
import { CUT, JOINED, UNKNOWN } from '../../../text/gaps.ts';
import { Malformed } from '../../bytes/malformed.ts';
import { quoted } from '../../common/format.ts';

export interface Annotation {
  text: string;
  gaps: string;
  /** As written, without the first `/`, by the end of their word. */
  tags: Map<number, string>;
}
export type Scanner = (line: string) => Annotation;

export const unescaped = (text: string) => (text.includes('\\') ? text.replace(/\\(.)/gsu, '$1') : text);
export const splitTags = (tags: string) =>
  [...`/${tags}`.matchAll(/\/((?:\\.|[^\\/])*)/gsu)].map((match) => match[1]);

const unreadable = (line: string, at: number, example: string) =>
  new Malformed({
    en: `The annotation cannot be read from ${quoted(line.slice(at))} on. Write it like ${example}.`,
    ja: `${quoted(line.slice(at))} から先が読めません。${example} のように書いてください。`,
  });

const FULL_WORD = /((?:\\.|[^\\ /])+)(?:\/((?:\\.|[^\\ ])*))?(?: +|$)/suy;

export function scanFull(line: string): Annotation {
  const annotation: Annotation = { text: '', gaps: '', tags: new Map() };
  let length = 0;
  for (let at = line.search(/[^ ]|$/); at < line.length; at = FULL_WORD.lastIndex) {
    FULL_WORD.lastIndex = at;
    const match = FULL_WORD.exec(line);
    if (!match) throw unreadable(line, at, '猫/名詞 1\\/2');
    const surface = unescaped(match[1]);
    const size = [...surface].length;
    annotation.text += surface;
    annotation.gaps += (length ? CUT : '') + JOINED.repeat(size - 1);
    length += size;
    if (match[2] !== undefined) annotation.tags.set(length, match[2]);
  }
  return annotation;
}

/** @param step Matches a character, its tags and the gap mark after it. */
const partialScanner =
  (step: RegExp): Scanner =>
  (line) => {
    const annotation: Annotation = { text: '', gaps: '', tags: new Map() };
    for (let at = 0; at < line.length; at = step.lastIndex) {
      step.lastIndex = at;
      const match = step.exec(line);
      if (!match) throw unreadable(line, at, '子-猫|が|鳴 い た');
      const [, character, tags, mark = ''] = match;
      annotation.text += character.length > 1 && character[0] === '\\' ? character.slice(1) : character;
      if (tags !== undefined) annotation.tags.set(annotation.gaps.length + 1, tags);
      annotation.gaps += mark === ' ' ? UNKNOWN : mark;
    }
    return annotation;
  };

const scanEscaped = partialScanner(/(\\.|[^\\ |/?&-])(?:\/((?:\\.|[^\\|])*))?([ |?-](?=.)|$)/suy);
const scanVaporetto = partialScanner(/(.)(?:\/((?:\\.|[^\\| -])*))?(?:([ |-](?=.))| ?$)/suy);

export function scanKytea(line: string): Annotation {
  // A space in the text has a backslash before it, so any others at the end of the line mean nothing.
  let end = line.length;
  while (line[end - 1] === ' ' && line[end - 2] !== '\\') end--;
  return scanEscaped(line.slice(0, end));
}

/** Vaporetto escapes nothing when it writes, so a tag such as 助詞-格助詞 has to run to the next bar. */
const scanWritten = partialScanner(/(.)(?:\/([^| ]*))?(?:([ |-](?=.))| ?$)/suy);

/** Takes the first reading of a line that succeeds. */
const firstOf =
  (scan: Scanner, next: Scanner): Scanner =>
  (line) => {
    try {
      return scan(line);
    } catch {
      return next(line);
    }
  };

export const scanAnyVaporetto = firstOf(scanVaporetto, scanWritten);
/** KyTea's own output is unescaped, like Vaporetto's. */
export const scanAnyKytea = firstOf(scanKytea, scanAnyVaporetto);
