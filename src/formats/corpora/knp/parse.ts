import { lengthOf, type Span } from '../../../text/gaps.ts';
import { Malformed } from '../../bytes/malformed.ts';
import { idOnLine } from '../../common/blocks.ts';
import { isBlank, quoted } from '../../common/format.ts';
import type { Names } from '../../common/metadata.ts';
import { NUMBERED_LINE, SEVEN_FIELDS, splitSpaced, surfaceOf } from './word-lines.ts';

const DIALECTS = ['kc', 'knp', 'juman', 'knbc'] as const;
export type Dialect = (typeof DIALECTS)[number];

export const isDialect = (format?: string): format is Dialect => DIALECTS.includes(format as Dialect);

/** The mark, the head's number, the dependency's letter and the features. Kyoto Corpus 4.0 numbers the chunk too. */
export const CHUNK_LINE = /^([*+])(?: (?:\d+ )?(-?\d+)([DPIA]))?( +<.*| *)$/s;

export interface WordLine extends Span {
  surface: string;
  line: string;
  /** The lines after it that add no text, such as JUMAN's alternatives. */
  extras?: string[];
}

export interface KnpSentence {
  comments: string[];
  /** Each with the offset of its first character. */
  chunks: { start: number; line: string }[];
  words: WordLine[];
}

const notAWord = (line: string, fields: number, index: number) =>
  new Malformed(
    {
      en: `Expected a word line of ${fields} fields, a chunk line or EOS, but found ${quoted(line)}. Correct or remove the line.`,
      ja: `${fields} 項目の形態素行・文節行・EOS のいずれかのはずですが、${quoted(line)} になっています。この行を直すか削除してください。`,
    },
    index,
  );

const unended = (index: number) =>
  new Malformed(
    {
      en: 'A new sentence starts here, but the one before has no EOS. Add that line.',
      ja: '前の文に EOS がないまま次の文が始まっています。EOS の行を追加してください。',
    },
    index,
  );

function isComment(line: string, numbered: boolean): boolean {
  if (numbered) return !NUMBERED_LINE.test(line) && !splitSpaced(line);
  return line.startsWith('# S-ID:') || !(SEVEN_FIELDS.test(line) && line.includes(' * '));
}

/** Sorts a sentence's lines. The first character does not decide: `*`, `+`, `#` and `@` can all be words. */
export function parseBlock(lines: string[], dialect: Dialect): KnpSentence {
  const numbered = dialect !== 'kc';
  const { comments, chunks, words }: KnpSentence = { comments: [], chunks: [], words: [] };
  let start = 0;
  for (let i = 0; i < lines.length - 1; i++) {
    const line = lines[i];
    const first = line[0];
    if ((first === '*' || first === '+') && CHUNK_LINE.test(line)) {
      chunks.push({ start, line });
      continue;
    }
    if (first === '#' && !words.length && !chunks.length && isComment(line, numbered)) {
      comments.push(line);
      continue;
    }
    if (first === '#' && line.startsWith('# S-ID:') && isComment(line, numbered)) throw unended(i);
    const isAlternative =
      first === '@' && numbered && !NUMBERED_LINE.test(line) && NUMBERED_LINE.test(line.slice(2));
    const surface = isAlternative ? undefined : surfaceOf(line, numbered);
    if (surface) words.push({ surface, line, start, end: (start += lengthOf(surface)) });
    else if (words.length && (isAlternative || /^!!? \d/.test(line)))
      (words[words.length - 1].extras ??= []).push(line);
    else if (!isBlank(line)) throw notAWord(line, numbered ? 11 : 7, i);
  }
  return { comments, chunks, words };
}

export function sentenceIdOf(comments: string[]): string | undefined {
  return comments.map(idOnLine).find(Boolean);
}

/** KWDLC's and the Wikipedia corpus's documents, and KNBC's articles with their topic. */
const KNOWN_DOCUMENT = /^(w\d{6}-\d{10}|wiki\d{8}|KN\d{3}_([A-Za-z]+)_\d+)-/;
/** Stands in the id of an article whose topic is unknown. */
export const NO_TOPIC = 'Doc';
/** The article, and the numbers of the sentence and of its part. */
export const KNBC_ID = /^([^-]+)-\d+-(\d+)-(\d+)$/;

/** What an S-ID says by convention: the document is the id without its last number. */
export function namesOf(id: string, dialect: Dialect): Names {
  const [, document, genre] =
    KNOWN_DOCUMENT.exec(id) ??
    (dialect === 'knbc' ? KNBC_ID.exec(id)?.slice(0, 2) : undefined) ??
    /^(.+)-\d+$/.exec(id) ??
    [];
  return genre && genre !== NO_TOPIC ? { id, document, genre } : document ? { id, document } : { id };
}
