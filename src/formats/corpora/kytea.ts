// KyTea's and Vaporetto's formats: 猫/名詞/ねこ が for full annotation, 子-猫/名詞|が|鳴 い た for partial.
import { CUT, JOINED, type Span, spansOf, UNKNOWN } from '../../text/gaps.ts';
import { Malformed } from '../bytes/malformed.ts';
import { type Format, LINE_BREAKS, quoted } from '../common/format.ts';
import type { Losses } from '../common/losses.ts';
import type { Outgoing } from '../common/outgoing.ts';
import { attributesFrom, finder, spellableWords } from '../common/tokens.ts';
import type { FormatName } from '../types.ts';

interface Annotation {
  text: string;
  gaps: string;
  /** As written, without the first `/`, by the end of their word. */
  tags: Map<number, string>;
}
type Scanner = (line: string) => Annotation;

const escaped = (text: string, reserved: RegExp) =>
  text.search(reserved) < 0 ? text : text.replace(reserved, '\\$&');
const unescaped = (text: string) => (text.includes('\\') ? text.replace(/\\(.)/gsu, '$1') : text);
const splitTags = (tags: string) =>
  [...`/${tags}`.matchAll(/\/((?:\\.|[^\\/])*)/gsu)].map((match) => match[1]);

const unreadable = (line: string, at: number, example: string) =>
  new Malformed({
    en: `The annotation cannot be read from ${quoted(line.slice(at))} on. Write it like ${example}.`,
    ja: `${quoted(line.slice(at))} から先が読めません。${example} のように書いてください。`,
  });

const FULL_WORD = /((?:\\.|[^\\ /])+)(?:\/((?:\\.|[^\\ ])*))?(?: +|$)/suy;

function scanFull(line: string): Annotation {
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
export const scanVaporetto = partialScanner(/(.)(?:\/((?:\\.|[^\\| -])*))?(?:([ |-](?=.))| ?$)/suy);

export function scanKytea(line: string): Annotation {
  // A space in the text has a backslash before it, so any others at the end of the line mean nothing.
  let end = line.length;
  while (line[end - 1] === ' ' && line[end - 2] !== '\\') end--;
  return scanEscaped(line.slice(0, end));
}

function scanEither(line: string): Annotation {
  try {
    return scanKytea(line);
  } catch {
    // KyTea's own output is unescaped, like Vaporetto's.
    return scanVaporetto(line);
  }
}

function taggedWords({ gaps, tags }: Annotation): (Span & { tags: string })[] {
  return spansOf(gaps).flatMap((span) => {
    const written = tags.get(span.end);
    return written === undefined ? [] : [{ ...span, tags: written }];
  });
}

/** Each word's tags as they are to be written. */
function tagsOf(outgoing: Outgoing, scan: Scanner, reserved: RegExp, losses: Losses): string[] {
  if (outgoing.isBare) return [];
  const { own, gaps } = outgoing;
  const find = finder(own ? taggedWords(scan(own.lines[0])) : []);
  return spellableWords(outgoing, LINE_BREAKS, losses).map((word) => {
    const kept = gaps.slice(word.start, word.end - 1).includes(UNKNOWN) ? undefined : find(word)?.tags;
    if (kept !== undefined && !word.edited) return `/${kept}`;
    const tags = [word.pos ?? '', word.reading ?? ''].map((tag) => escaped(tag, reserved));
    if (kept) tags.push(...splitTags(kept).slice(2));
    while (tags.at(-1) === '') tags.pop();
    return tags.length ? `/${tags.join('/')}` : '';
  });
}

function kyteaFormat(
  name: FormatName,
  scan: Scanner,
  write: (outgoing: Outgoing, losses: Losses) => string,
): Format {
  return {
    suffix: name === 'kytea' ? '.full' : '.part',
    framing: { by: 'line' },
    holds: ['pos', 'reading'],
    unspellable: LINE_BREAKS,
    parse([line]) {
      const { text, gaps } = scan(line);
      return text ? { text, gaps, original: { format: name, lines: line } } : null;
    },
    attributes: ([line]) =>
      attributesFrom(taggedWords(scan(line)), ({ tags }) => {
        // KyTea lists further candidates after &.
        const [pos, reading] = splitTags(tags).map(
          (tag) => unescaped(tag.replace(/(?<!\\)&.*/s, '')) || undefined,
        );
        return { pos, reading };
      }),
    writer: ({ losses }) => ({ write: (outgoing) => outgoing.untouched ?? `${write(outgoing, losses)}\n` }),
  };
}

const FULL_RESERVED = /[ /&\\]/g;
const PARTIAL_RESERVED = /[ /&\\|?-]/g;

export const kytea = kyteaFormat('kytea', scanFull, (outgoing, losses) => {
  const tags = tagsOf(outgoing, scanFull, FULL_RESERVED, losses);
  return outgoing.words.map(({ surface }, i) => escaped(surface, FULL_RESERVED) + (tags[i] ?? '')).join(' ');
});

function partialFormat(name: FormatName, scan: Scanner, escapes: boolean): Format {
  return kyteaFormat(name, scan, (outgoing, losses) => {
    const tags = tagsOf(outgoing, scan, PARTIAL_RESERVED, losses);
    let [line, at, word] = ['', 0, 0];
    for (const character of outgoing.sentence.text) {
      const gap = outgoing.gaps.at(at++);
      line += escapes && character < '\x7f' ? escaped(character, PARTIAL_RESERVED) : character;
      if ((gap ?? CUT) === CUT) line += tags[word++] ?? '';
      line += gap === UNKNOWN ? ' ' : (gap ?? '');
    }
    return line;
  });
}

export const kyteaPartial = partialFormat('kytea-partial', scanEither, true);
export const vaporettoPartial = partialFormat('vaporetto-partial', scanVaporetto, false);
