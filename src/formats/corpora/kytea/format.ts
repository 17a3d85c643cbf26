// KyTea's and Vaporetto's formats: 猫/名詞/ねこ が for full annotation, 子-猫/名詞|が|鳴 い た for partial.
import { CUT, type Span, spansOf, UNKNOWN } from '../../../text/gaps.ts';
import { type Format, hasAny, LINE_BREAKS, type Losses, type OutputSentence } from '../../common/format.ts';
import { attributesFrom, finder, moveField, spellableWords } from '../../common/tokens.ts';
import type { FormatName } from '../../types.ts';
import { isFull, partialDialectOf } from './recognise.ts';
import {
  type Annotation,
  scanAnyKytea,
  scanAnyVaporetto,
  scanFull,
  type Scanner,
  splitTags,
  unescaped,
} from './scan.ts';

const HELD = ['pos', 'reading'] as const;

const escaped = (text: string, reserved: RegExp) =>
  text.search(reserved) < 0 ? text : text.replace(reserved, '\\$&');

function taggedWords({ gaps, tags }: Annotation): (Span & { tags: string })[] {
  return spansOf(gaps).flatMap((span) => {
    const written = tags.get(span.end);
    return written === undefined ? [] : [{ ...span, tags: written }];
  });
}

/** Each word's tags as they are to be written. */
function tagsOf(output: OutputSentence, scan: Scanner, reserved: RegExp, losses: Losses): string[] {
  if (output.isBare) return [];
  const { own, gaps } = output;
  const find = finder(own ? taggedWords(scan(own.lines[0])) : []);
  return spellableWords(output, LINE_BREAKS, losses).map((word) => {
    const before = gaps.slice(word.start, word.end - 1).includes(UNKNOWN) ? undefined : find(word)?.tags;
    if (before !== undefined && !hasAny(word.edited, HELD)) return `/${before}`;
    const tags = [word.pos ?? '', word.reading ?? ''].map((tag) => escaped(tag, reserved));
    // Levels beyond the part of speech and the reading stay as they were.
    if (before) tags.push(...splitTags(before).slice(tags.length));
    while (tags.at(-1) === '') tags.pop();
    return tags.length ? `/${tags.join('/')}` : '';
  });
}

function kyteaFormat(
  name: FormatName,
  recognise: Format['recognise'],
  scan: Scanner,
  write: (output: OutputSentence, losses: Losses) => string,
): Format {
  return {
    recognise,
    inline: true,
    suffix: name === 'kytea' ? '.full' : '.part',
    framing: { by: 'line' },
    holds: HELD,
    // KyTea's own readings are the pronunciations of BCCWJ, whose tables have no other.
    adapt(words) {
      for (const word of words) if (!word.reading) moveField(word, 'pronunciation', 'reading');
    },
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
    writer: ({ losses }) => ({ write: (output) => output.untouched ?? `${write(output, losses)}\n` }),
  };
}

const FULL_RESERVED = /[ /&\\]/g;
const PARTIAL_RESERVED = /[ /&\\|?-]/g;

export const kytea = kyteaFormat('kytea', isFull, scanFull, (output, losses) => {
  const tags = tagsOf(output, scanFull, FULL_RESERVED, losses);
  return output.words.map(({ surface }, i) => escaped(surface, FULL_RESERVED) + (tags[i] ?? '')).join(' ');
});

function partialFormat(name: FormatName, scan: Scanner, escapes: boolean): Format {
  return kyteaFormat(
    name,
    (lines) => partialDialectOf(lines) === name,
    scan,
    (output, losses) => {
      const tags = tagsOf(output, scan, PARTIAL_RESERVED, losses);
      let [line, at, word] = ['', 0, 0];
      for (const character of output.sentence.text) {
        const gap = output.gaps.at(at++);
        line += escapes && character < '\x7f' ? escaped(character, PARTIAL_RESERVED) : character;
        if ((gap ?? CUT) === CUT) line += tags[word++] ?? '';
        line += gap === UNKNOWN ? ' ' : (gap ?? '');
      }
      return line;
    },
  );
}

export const kyteaPartial = partialFormat('kytea-partial', scanAnyKytea, true);
export const vaporettoPartial = partialFormat('vaporetto-partial', scanAnyVaporetto, false);
