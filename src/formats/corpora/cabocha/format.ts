import type { Span } from '../../../text/gaps.ts';
import type { Message } from '../../../text/message.ts';
import { isEos } from '../../common/blocks.ts';
import { countChanges, fitChunks, hasDependencies, HEADLESS, MERGED } from '../../common/chunks.ts';
import { firstSentences, shareOf } from '../../common/evidence.ts';
import {
  BASIC_FIELDS,
  type Format,
  LINE_BREAKS_AND_TABS,
  type OutputSentence,
  quoted,
  type WriterContext,
} from '../../common/format.ts';
import { attributesFrom, markUnits, sentenceOf } from '../../common/tokens.ts';
import { dropPartialUnits, unitStarts } from '../../common/units.ts';
import { refusal, unspellable } from '../../common/unwritable.ts';
import { FEATURE_FIELDS, fieldsOnLine } from '../mecab/features.ts';
import { wordLinesWriter, wordOnLine } from '../mecab/word-lines.ts';
import {
  BUNSETSU_LINE,
  type CabochaBunsetsu,
  type CabochaWord,
  isCommentLine,
  parseLattice,
} from './parse.ts';

const TREE: Message = {
  en: 'These are CaboCha’s trees, which do not show words. Run cabocha with -f1.',
  ja: 'CaboCha の木構造の出力で、切れ目が入っていません。cabocha に -f1 を付けて実行してください。',
};
const NO_BUNSETSU: Message = {
  en: 'Sentences whose bunsetsu are unknown are written with none. `cabocha -I1` can find them.',
  ja: '文節の情報がない文は、文節の行なしで書き出されます。文節は `cabocha -I1` で解析できます。',
};
const NO_HEADS: Message = {
  en: 'Bunsetsu with no known dependencies between them all get the head -1. `cabocha -I2` can parse them.',
  ja: '文節間の係り受けがない文は、係り先をすべて -1 として書き出されます。係り受けは `cabocha -I2` で解析できます。',
};

/** The index of the word that holds a character. */
function wordFinder(words: Span[]): (offset: number) => number {
  const indices = words.flatMap(({ start, end }, i) => Array<number>(end - start).fill(i));
  return (offset) => indices[offset] ?? words.length;
}

/** The bunsetsu lines that stand before each word, by the word's index. */
function bunsetsuLines(bunsetsu: CabochaBunsetsu[], words: Span[]): string[] {
  const wordAt = wordFinder(words);
  const lines: string[] = [];
  for (const [i, { start, head = -1, type, mainWords, score = '' }] of bunsetsu.entries()) {
    const first = wordAt(start);
    const last = wordAt(bunsetsu[i + 1]?.start ?? Infinity) - 1;
    // A boundary that was moved may have taken either word out of the bunsetsu.
    const positionOf = (offset: number) => Math.max(0, Math.min(wordAt(offset), last) - first);
    const positions = mainWords ? ` ${mainWords.map(positionOf).join('/')}` : '';
    lines[first] = `${lines[first] ?? ''}* ${i} ${head}${type}${positions}${score}\n`;
  }
  return lines;
}

/** Each word's last column. A word is in the entity that its first character was in. */
function entityColumns(before: CabochaWord[], words: Span[]): string[] {
  if (!before.some(({ entity }) => entity)) return [];
  const wordAt = wordFinder(before);
  let previous = 'O';
  return words.map(({ start }) => {
    const { entity = 'O', start: oldStart } = before[wordAt(start)];
    const kind = entity.slice(1);
    const continues = previous.slice(1) === kind && (entity[0] === 'I' || oldStart < start);
    previous = kind ? (continues ? 'I' : 'B') + kind : 'O';
    return `\t${previous}`;
  });
}

function write(
  output: OutputSentence,
  { losses }: WriterContext,
  wordLines: ReturnType<typeof wordLinesWriter>,
): string {
  const { sentence, own, source, words, gaps } = output;
  const before = own && parseLattice(own.lines);
  const starts = unitStarts(words, 'bunsetsu');
  const given: CabochaBunsetsu[] = (starts && (before?.bunsetsu ?? source?.bunsetsu())) ?? [];
  const fitted = fitChunks(given, gaps, starts, (start) => ({ start, type: 'D' }));
  const { chunks } = fitted;
  const { merged, headless } = countChanges(fitted);
  losses.add(MERGED, sentence, merged);
  losses.add(HEADLESS, sentence, headless);
  if (!chunks.length && (!own || before?.bunsetsu.length)) losses.add(NO_BUNSETSU, sentence);
  if (!own && chunks.length > 1 && !hasDependencies(chunks)) losses.add(NO_HEADS, sentence);
  const openers = bunsetsuLines(chunks, words);
  const entities = entityColumns(before?.words ?? [], words);
  const lines = wordLines(output, before?.words ?? []).map((line, i) => {
    if (isCommentLine(line)) throw refusal(sentence, unspellable(quoted(words[i].surface)));
    return (openers[i] ?? '') + line + (entities[i] ?? '');
  });
  return `${[...(before?.opening ?? []), ...lines, ...(before?.closing ?? []), 'EOS'].join('\n')}\n`;
}

export const cabocha: Format = {
  recognise(lines) {
    const body = firstSentences(lines).body.filter((line) => !isCommentLine(line));
    if (lines.some(isEos) && body.some((line) => /^[^\t]+-D( +\|)* *$/.test(line))) return { text: TREE };
    const words = body.filter((line) => !BUNSETSU_LINE.test(line));
    return words.length < body.length && shareOf(words, wordOnLine) >= 0.5;
  },
  suffix: '.cabocha',
  framing: { by: 'eos' },
  holds: [...FEATURE_FIELDS, 'bunsetsu'],
  columns: BASIC_FIELDS,
  adapt: dropPartialUnits,
  rich: true,
  unspellable: LINE_BREAKS_AND_TABS,
  parse: (lines) =>
    sentenceOf(
      'cabocha',
      lines,
      parseLattice(lines).words.map((word) => word.surface),
    ),
  attributes(lines) {
    const { words, bunsetsu } = parseLattice(lines);
    const attributes = attributesFrom(words, fieldsOnLine);
    markUnits(attributes, 'bunsetsu', bunsetsu);
    return attributes;
  },
  bunsetsu: (lines) => parseLattice(lines).bunsetsu.map(({ start, head, type }) => ({ start, head, type })),
  writer(context) {
    const wordLines = wordLinesWriter(context);
    return { write: (output) => output.untouched ?? write(output, context, wordLines) };
  },
};
