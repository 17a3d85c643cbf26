import { FIELD_NAMES, type Split, SPLITS, type WordAttributes } from '../../text/corpus.ts';
import { gapsOf, isComplete, lengthOf, overlay, wordsOf } from '../../text/gaps.ts';
import { overlayFields } from '../../text/gold-fields.ts';
import type { Message } from '../../text/message.ts';
import { Malformed } from '../bytes/malformed.ts';
import { shareOf } from '../common/evidence.ts';
import { fieldTest, goldFieldsOf } from '../common/field-marks.ts';
import { defined, type Format, type OutputSentence } from '../common/format.ts';
import { isFilled } from '../common/metadata.ts';
import { pickFields } from '../common/tokens.ts';
import { type CorpusSentence, FORMAT_NAMES, type FormatName, type Original } from '../types.ts';

type JsonObject = Record<string, unknown>;

const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isText = (value: unknown): value is string => typeof value === 'string' && value.isWellFormed();
const isName = (value: unknown): value is string | number => isText(value) || typeof value === 'number';
const isSplit = (value: unknown): value is Split => SPLITS.includes(value as Split);
const isWords = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((word) => isText(word) && word);
const isOriginal = (value: unknown): value is Original =>
  isObject(value) && FORMAT_NAMES.includes(value.format as FormatName) && isText(value.lines);
const isAttributes = (value: unknown): value is WordAttributes[] =>
  Array.isArray(value) &&
  value.every(
    (word) =>
      isObject(word) &&
      Number.isInteger(word.start) &&
      Number.isInteger(word.end) &&
      FIELD_NAMES.every((field) => word[field] === undefined || isText(word[field])),
  );

const wrong = (key: string, en: string, ja: string) =>
  new Malformed({
    en: `"${key}" must be ${en}. Correct the line.`,
    ja: `"${key}" は${ja}でなければなりません。この行を直してください。`,
  });

function parseObject(line: string): JsonObject {
  try {
    const record: unknown = JSON.parse(line);
    if (isObject(record)) return record;
  } catch {
    // Reported below, in the user's terms.
  }
  throw new Malformed({
    en: 'The line is not a JSON object. Give each sentence one line, such as {"text": "猫だ", "words": ["猫", "だ"]}.',
    ja: 'JSON のオブジェクトではありません。{"text": "猫だ", "words": ["猫", "だ"]} のように 1 文を 1 行で書いてください。',
  });
}

/** The words as written. Analysers drop spaces, so those that only `text` has become words of their own. */
function alignWords(text: string, words: string[]): string[] {
  if (words.join('') === text) return words;
  const aligned: string[] = [];
  let at = 0;
  for (const word of [...words, '']) {
    const start = at;
    while (/\s/.test(text[at] ?? '') && !(word && text.startsWith(word, at))) at++;
    aligned.push(text.slice(start, at), word);
    at += word.length;
  }
  if (aligned.join('') === text) return aligned.filter(Boolean);
  throw wrong('words', 'an array that joins to "text"', '、つなげると "text" になる配列');
}

const USED_KEYS = [
  'text',
  'words',
  'gaps',
  'gold',
  'goldFields',
  'id',
  'uid',
  'document',
  'genre',
  'split',
  'attributes',
  'original',
];

/** Other tools call the words `tokens` and the like. Any array of strings that spells the text is they. */
function wordsKeyOf(record: JsonObject): string | undefined {
  if (record.words !== undefined && record.words !== null) return 'words';
  if (record.text === undefined) return isWords(record.tokens) ? 'tokens' : undefined;
  const bare = (text: unknown) => String(text).replace(/\s/g, '');
  return Object.keys(record).find((key) => {
    const value = record[key];
    return (
      isWords(value) &&
      (key === 'tokens' ||
        (value.length > 1 && !/sent|line|para|char/i.test(key) && bare(value.join('')) === bare(record.text)))
    );
  });
}

/** Which key holds the words in some opening lines, and the keys that nothing is read from. */
export function keysOf(lines: string[]): { words?: string; others: string[] } {
  const records = lines.slice(0, 50).flatMap((line) => {
    try {
      return [parseObject(line)];
    } catch {
      // Reading reports it.
      return [];
    }
  });
  const words = records.map(wordsKeyOf).find(Boolean);
  const keys = new Set(records.flatMap((record) => Object.keys(record)));
  return { words, others: [...keys].filter((key) => key !== words && !USED_KEYS.includes(key)).slice(0, 30) };
}

function parseGaps(
  record: JsonObject,
  text: string,
  words?: string[],
): Pick<CorpusSentence, 'gaps' | 'filled'> {
  const { gaps } = record;
  const cuts = words && gapsOf(alignWords(text, words));
  if (gaps === null || (gaps === undefined && record.gold !== false))
    return { gaps: gaps === null ? undefined : cuts };
  const marks = gaps ?? '?'.repeat(lengthOf(text) - 1);
  if (!isText(marks) || marks.length !== lengthOf(text) - 1 || /[^|?-]/.test(marks)) {
    throw wrong(
      'gaps',
      'one of | - ? for each gap between characters',
      '、文字の間ごとに | - ? のどれかを並べた文字列',
    );
  }
  if (cuts && overlay(marks, cuts) !== cuts)
    throw wrong('gaps', 'in agreement with "words"', ' "words" と矛盾しない内容');
  return {
    gaps: marks,
    filled: record.gold === false && (!isComplete(marks) || !record.goldFields) ? cuts : undefined,
  };
}

/** Where some attributes are a model's, `goldFields` lists the others. */
function sortAttributes(
  attributes?: WordAttributes[],
  goldFields?: string,
): Pick<CorpusSentence, 'attributes' | 'supplied'> {
  if (!attributes || goldFields === undefined) return { attributes };
  const isGold = fieldTest(goldFields);
  // An empty value clears that of `original`, and is never a model's.
  const gold = pickFields(attributes, (word, field) => word[field] === '' || isGold(word, field));
  const supplied = pickFields(attributes, (word, field) => word[field] !== '' && !isGold(word, field));
  return { attributes: gold.length ? gold : undefined, supplied };
}

function parse([line]: string[]): CorpusSentence | null {
  if (!line.trim()) return null;
  const record = parseObject(line);
  const get = <T>(key: string, is: (value: unknown) => value is T, en: string, ja: string): T | undefined => {
    const value = record[key] ?? undefined;
    if (value === undefined || is(value)) return value;
    throw wrong(key, en, ja);
  };
  const name = (key: string) =>
    get(key, isName, 'a string or a number', '文字列か数')?.toString() || undefined;
  const words = get(
    wordsKeyOf(record) ?? 'words',
    isWords,
    'an array of strings, none empty',
    '、空でない文字列の配列',
  );
  const text = get('text', isText, 'a string of whole characters', '正しい文字列') ?? words?.join('');
  if (text === undefined) throw wrong('text', "the sentence's text", '文のテキスト');
  if (!text && !words?.length) return null;
  const sentence: CorpusSentence = defined({
    text,
    ...parseGaps(record, text, words),
    id: name('id'),
    uid: isText(record.uid) && /^[\da-f]{12}-\d+$/.test(record.uid) ? record.uid : undefined,
    document: name('document'),
    genre: name('genre'),
    split:
      record.split === 'validation'
        ? 'dev'
        : get('split', isSplit, 'train, dev or test', ' train・dev・test のどれか'),
    ...sortAttributes(
      get('attributes', isAttributes, 'an array of {start, end, …}', ' {start, end, …} の配列'),
      get('goldFields', isText, 'a list of fields', '項目名を並べた文字列'),
    ),
    original: get('original', isOriginal, '{format, lines}', ' {format, lines}'),
  });
  // Another tool's line may have keys and spacing of its own.
  const ours =
    sentence.original ??
    (sentence.document && (sentence.supplied ?? line === JSON.stringify(recordOf(sentence))));
  return ours ? sentence : { ...sentence, original: { format: 'jsonl', lines: line } };
}

function recordOf(sentence: CorpusSentence, goldFields?: string): JsonObject {
  const { id, uid, text, gaps, filled, document, genre, split, attributes, original } = sentence;
  const cuts = filled === undefined ? gaps : overlay(gaps ?? filled, filled);
  return {
    id,
    uid,
    text,
    words: cuts === undefined ? [text] : wordsOf({ text, gaps: cuts }),
    gaps: gaps === undefined && !filled ? null : goldFields || (gaps && !isComplete(gaps)) ? gaps : undefined,
    gold: goldFields || isFilled(sentence) ? false : undefined,
    goldFields,
    document,
    genre,
    split,
    attributes: attributes?.length ? attributes : undefined,
    original: original?.format === 'jsonl' ? undefined : original,
  };
}

/** Every field of every word, so that a reader need not parse `original`. */
function allAttributes(output: OutputSentence): WordAttributes[] | undefined {
  const { sentence, source } = output;
  if (!sentence.supplied?.length && (!source || source.format === 'jsonl')) return sentence.attributes;
  return overlayFields(
    pickFields(output.words, () => true),
    sentence.attributes ?? [],
  );
}

function isUnchanged({ sentence, own }: OutputSentence): boolean {
  const annotation = ({ gaps, filled, attributes = [], supplied = [] }: CorpusSentence) =>
    JSON.stringify([gaps, filled, attributes, supplied]);
  return own !== undefined && annotation(own.parsed) === annotation(sentence);
}

const JSON_DOCUMENT: Message = {
  en: 'This is one JSON document. Write one object a line (JSON Lines), each with "text".',
  ja: '全体が 1 つの JSON になっています。"text" を持つオブジェクトを 1 行に 1 つずつ書いてください (JSON Lines)。',
};

export const jsonl: Format = {
  recognise: (lines) =>
    /^\s*(\[\s*\{|\{\s*\n)\s*"/.test(lines.slice(0, 3).join('\n'))
      ? { text: JSON_DOCUMENT }
      : shareOf(lines, (line) => /^\s*\{\s*"/.test(line)) >= 0.5,
  suffix: '.jsonl',
  framing: { by: 'line' },
  holds: FIELD_NAMES,
  marksFilled: true,
  parse,
  attributes: (lines) => parse(lines)?.attributes ?? [],
  writer({ ownLayout }) {
    let count = 0;
    return {
      write(output) {
        const { sentence, own } = output;
        count++;
        if (!ownLayout && isUnchanged(output)) return `${sentence.original?.lines}\n`;
        const record = recordOf(
          {
            ...sentence,
            id: sentence.alias ?? sentence.id ?? String(count),
            attributes: allAttributes(output),
          },
          goldFieldsOf(output),
        );
        const before = own ? parseObject(own.lines[0]) : {};
        const wordsKey = wordsKeyOf(before);
        for (const [key, value] of Object.entries(before)) {
          if (key === wordsKey) record[key] = record.words;
          else if (!(key in record) || key === 'uid' || (key === 'id' && String(value) === record.id))
            record[key] = value;
          else if (key === 'attributes') record.attributes ??= [];
        }
        return `${JSON.stringify(record)}\n`;
      },
    };
  },
};
