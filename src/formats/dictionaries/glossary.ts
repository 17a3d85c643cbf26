// Word lists and glossaries: tables that people make themselves, with or without a title and a header.
import { LABEL_LIMIT } from '../../text/corpus.ts';
import type { Message } from '../../text/message.ts';
import { Malformed } from '../bytes/malformed.ts';
import { isFilled, type Row } from '../tables/delimited.ts';
import { HIRAGANA, KANA, type Layout, mostly, PART_OF_SPEECH, statedFields } from './layout.ts';

const HEADINGS = {
  word: /^(words?|terms?|surface|headword|entry|japanese|ja|語|語句|語彙|単語|用語名?|(専門|社内|業界|技術|医学|医療)用語|登録語|見出し語?|表記|表層形?|(正式)?名称|日本語|和名|和訳|訳語|キーワード|keywords?|(病|疾患|品|商品|製品|薬品|薬剤)名)$/i,
  reading:
    /^(readings?|yomi|kana|furigana|読み(方|仮名|がな)?|よみ(かた|がな)?|ヨミ(ガナ)?|ルビ|ふりがな|フリガナ|かな|カナ)$/i,
  lemma: /^(lemma|base ?form|原形|原型|基本形|辞書形|語彙素)$/i,
  pos: /^(tags?|pos|part of speech|品詞名?|タグ)$/i,
  other:
    /^(no\.?|№|#|id|番号|項番|連番|通し番号|コード|備考|メモ|説明|解説|内容|意味|定義|[大中小]?分類|分野|区分|種別|索引|出典|カテゴリー?|英語|英訳|english|en|notes?|comments?|description|definition|category)$/i,
};
type Heading = keyof typeof HEADINGS;

/** Titles may stand above a header. */
const TITLE_ROWS = 10;
const NUMBERING = /^[A-Za-z]{0,3}[-_]?\p{Nd}[\p{Nd}\s.,:/-]*$/u;
const JAPANESE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
const KANJI = /\p{sc=Han}/u;
const ENGLISH = /^[a-z][a-z '-]*$/;
/** As in 咳嗽（がいそう）. */
const WITH_READING = /^(?=.*\p{sc=Han})([^(（]+?) ?[(（]([\p{sc=Hiragana}ー]+)[)）]\s*$/u;
const BULLET = /^\s*[・●○■□◆◇]\s*(?=\S)/;
/** The heading of a section, or the rule under a header in Markdown. */
const DIVIDER = /^\s*(【.+】|:?-{3,}:?)\s*$/;

const LIST: Message = { en: 'a word list', ja: '単語リスト' };
const GLOSSARY: Message = { en: 'a glossary', ja: '用語集' };
const REPEATED_HEADER: Message = { en: 'It repeats the header.', ja: '見出し行の繰り返しです。' };
const TITLE: Message = { en: 'It looks like a title.', ja: '表題とみなしました。' };

const filledIn = ({ cells }: Row) => cells.filter((cell) => isFilled(cell));

/** A heading may carry a remark, as in 読み（ひらがな）. */
function headingOf(cell: string): Heading | undefined {
  const name = cell
    .normalize('NFKC')
    .replace(/\(.*\)|[*※]/g, '')
    .trim();
  return (Object.keys(HEADINGS) as Heading[]).find((heading) => HEADINGS[heading].test(name));
}

/** The index of the header among `rows`, or -1. */
export function findHeader(rows: Row[], isSpreadsheet: boolean): number {
  const titles = rows.slice(0, TITLE_ROWS);
  // In a plain list, 単語 is a word like any other.
  if (rows.every((row) => filledIn(row).length === 1))
    return isSpreadsheet ? titles.slice(0, 3).findIndex((row) => headingOf(filledIn(row)[0]) === 'word') : -1;
  const wide = titles.filter((row) => filledIn(row).length > 1);
  const namesIn = (row: Row) => filledIn(row).filter(headingOf).length;
  const isHeader = (row: Row, i: number) => {
    const below = rows.slice(rows.indexOf(row) + 1);
    // 地名 is a tag above other tags, and a heading above 東京.
    const isLikeBelow = (pattern: RegExp) =>
      row.cells.some((cell, column) => {
        if (!pattern.test(cell.trim()) || headingOf(cell)) return false;
        const cells = below.map(({ cells }) => cells[column]?.trim()).filter(Boolean);
        return !below.length || mostly(cells, (other) => pattern.test(other));
      });
    if (!namesIn(row) || isLikeBelow(PART_OF_SPEECH)) return false;
    // One familiar name may well be a word, as in 意味,いみ.
    return namesIn(row) > 1 || (!i && headingOf(filledIn(row)[0]) !== 'other' && !isLikeBelow(KANA));
  };
  // A row such as 名称,社内用語集 may describe the table above its header.
  const [header] = wide.filter(isHeader).sort((a, b) => namesIn(b) - namesIn(a));
  if (header) return rows.indexOf(header);
  // Whatever its names, a row with words above a column of numbers is a header.
  const first = rows.indexOf(wide[0]);
  const below = rows.slice(first + 1);
  const headsNumbers = (cell: string, i: number) =>
    isFilled(cell) && !NUMBERING.test(cell) && below.every(({ cells }) => NUMBERING.test(cells[i] ?? ''));
  return first >= 0 && below.length && wide[0].cells.some(headsNumbers) ? first : -1;
}

/** Tells the columns apart by their headings, and failing that by what they hold. */
function findColumns(header: string[], body: Row[], asked?: number) {
  const width = Math.max(header.length, ...body.map(({ cells }) => cells.length));
  const columns = Array.from({ length: width }, (_, index) => {
    const cells = body.map((row) => row.cells[index]?.trim()).filter(Boolean);
    const are = (pattern: RegExp) => mostly(cells, (cell) => pattern.test(cell));
    const repeats = new Set(cells).size <= cells.length / 2;
    return { index, heading: headingOf(header[index] ?? ''), filled: cells.length, repeats, are };
  });
  const headed = (heading: Heading) => columns.filter((column) => column.heading === heading);
  const unheaded = columns.filter(({ heading, filled }) => !heading && filled);
  const pos = headed('pos')[0] ?? unheaded.slice(1).find(({ are }) => are(PART_OF_SPEECH));
  const texts = unheaded.filter((column) => column !== pos && !column.are(NUMBERING));
  const full = texts.filter(({ filled }) => filled > body.length / 2);
  // A reading, a category or the English may stand before the word.
  const [first] = full;
  const varied = full.filter(({ repeats }) => !repeats);
  const spelled = first?.are(HIRAGANA)
    ? [...varied, ...full].find(({ are }) => are(JAPANESE) && !are(HIRAGANA))
    : first?.repeats
      ? varied.find(({ are }) => are(JAPANESE) && !are(HIRAGANA))
      : first?.are(ENGLISH) && varied.find(({ are }) => are(KANJI) && !are(/\p{sc=Hiragana}/u));
  const named = headed('word');
  const ranked = [
    ...named.filter(({ are }) => are(JAPANESE)),
    ...named,
    ...(spelled ? [spelled] : []),
    ...full,
  ];
  const unnumbered = columns.filter(({ filled, are }) => filled && !are(NUMBERING));
  const word = asked ?? [...ranked, ...texts, ...unnumbered, ...unheaded][0]?.index ?? 0;
  // Under a heading of its own, a column of kana may be anything.
  const reading =
    headed('reading')[0] ?? texts.find(({ index, are }) => index !== word && !header[index] && are(KANA));
  return { word, reading: reading?.index, lemma: headed('lemma')[0]?.index, pos: pos?.index };
}

export interface GlossaryOptions {
  /** The column of the words: its heading, or its number from 1. Other tools' files have their own. */
  column?: string;
  /** A cell that is one of these is its row's tag, in whichever column it stands. */
  tags?: ReadonlySet<string>;
}

function columnAsked(column: string, columns: string[], header: string[] = []): number {
  const index = header.includes(column) ? header.indexOf(column) : Number(column) - 1;
  if (index in columns) return index;
  const names = columns.map((name, i) => `${i + 1} (${name})`).join(', ');
  throw new Malformed({
    en: `There is no column ${column}. Choose one of: ${names}.`,
    ja: `列 ${column} はありません。${names} から選んでください。`,
  });
}

export function glossaryLayoutOf(
  rows: Row[],
  isSpreadsheet: boolean,
  { column, tags }: GlossaryOptions,
): Layout {
  const at = findHeader(rows, isSpreadsheet);
  const header = rows[at]?.cells.map((cell) => cell.trim());
  const body = rows.slice(at + 1);
  const columns =
    header ?? body.reduce<string[]>((most, { cells }) => (cells.length > most.length ? cells : most), []);
  const isTable = columns.length > 1;
  const asked = isTable && column !== undefined ? columnAsked(column, columns, header) : undefined;
  const { word, reading = -1, lemma = -1, pos = -1 } = findColumns(header ?? [], body, asked);
  // With no header to mark it, a title is a lone cell that a blank row parts from a table of fuller rows.
  const [top, ...rest] = body;
  const hasTitle =
    !header &&
    rest.length > 0 &&
    rest[0].line > top.line + 1 &&
    filledIn(top).length === 1 &&
    rest.every((row) => filledIn(row).length > 1);
  const tagIn = (cells: string[]) => cells.find((cell, i) => i !== word && tags?.has(cell.trim()));
  const hasBullets = mostly(body, ({ cells }) => BULLET.test(cells[word] ?? ''));
  return {
    kind: isTable ? GLOSSARY : LIST,
    column: word,
    header,
    columns: isTable ? columns : undefined,
    firstLine: header && rows[at].line + 1,
    isComment: (cell) => /^(#|\/\/) /.test(cell),
    entriesOf(cells) {
      if (isTable && header?.every((name, i) => name === (cells[i]?.trim() ?? ''))) return REPEATED_HEADER;
      if (hasTitle && cells.join() === top.cells.join()) return TITLE;
      const cell = cells[word] ?? '';
      if (isTable && DIVIDER.test(cell) && cells.every((other) => !isFilled(other) || DIVIDER.test(other)))
        return TITLE;
      const written = hasBullets ? cell.replace(BULLET, '') : cell;
      const [, surface = written, ruby] = (written.length <= LABEL_LIMIT && WITH_READING.exec(written)) || [];
      const fields = () =>
        statedFields({
          reading: cells[reading] || ruby,
          lemma: cells[lemma],
          pos: cells[pos] ?? tagIn(cells),
        });
      return [{ word: surface, fields }];
    },
  };
}
