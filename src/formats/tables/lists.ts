// Small files that a person wrote by hand or saved from a spreadsheet. A path of `-` is standard input.
import { parse } from 'csv-parse/sync';
import { LABEL_LIMIT } from '../../text/corpus.ts';
import type { Message } from '../../text/message.ts';
import { problemError, readLines, STANDARD_INPUT } from '../bytes/lines.ts';

const TEXT_LIMIT = 1_000_000;
const HEADERS = {
  word: /^(words?|terms?|surface|語|単語|用語|見出し語?|表記|表層形?)$/i,
  tag: /^(tags?|pos|品詞|タグ)$/i,
};

const EMPTY: Message = {
  en: 'This is empty, so nothing was changed.',
  ja: '中身が空のため、何も変更していません。',
};
const NOT_TEXT: Message = {
  en: 'This is not a text file of up to a million characters. Save it as plain text or CSV.',
  ja: '100 万文字までのテキストファイルではありません。テキストか CSV で保存してください。',
};
const NOT_AN_ITEM: Message = {
  en: `Expected a word or a tag of up to ${LABEL_LIMIT} characters, on one line. Correct the row.`,
  ja: `改行を含まない ${LABEL_LIMIT} 文字までの語かタグが必要です。この行を直してください。`,
};

const refusal = (path: string, text: Message, line?: number) =>
  problemError({ path: path === '-' ? STANDARD_INPUT : path, line, text });

/** With LF line ends. */
export function readText(path: string): string {
  let text = '';
  for (const line of readLines(path === '-' ? null : path)) {
    text += `${line}\n`;
    if (text.length > TEXT_LIMIT || line.includes('\0')) throw refusal(path, NOT_TEXT);
  }
  if (!text.trim()) throw refusal(path, EMPTY);
  return text;
}

/** The separator that a text has most of, if it has any. */
export const separatorOf = (text: string): string | undefined =>
  ['\t', ',', ';']
    .filter((mark) => text.includes(mark))
    .sort((a, b) => text.split(b).length - text.split(a).length)[0];

const isCsv = (path: string) => /\.csv$/i.test(path);

/** The rows that hold anything. */
function readRows(path: string): { cells: string[]; line: number }[] {
  const text = readText(path).replace(/^sep=.$/m, '');
  const lines = text.split('\n').filter((line) => line.trim());
  const found = separatorOf(text) ?? '\t';
  // In a plain list a comma is part of the word, as in 1,000.
  const isTable = isCsv(path) || lines.filter((line) => line.includes(found)).length > lines.length / 2;
  const delimiter = isTable ? found : '\t';
  return text.split('\n').flatMap((line, i) => {
    if (!line.trim()) return [];
    const [record] = parse(line, { delimiter, relax_quotes: true, skip_records_with_error: true });
    if (!record) throw refusal(path, NOT_AN_ITEM, i + 1);
    const cells = record.map((cell) => cell.trim());
    return cells.some(Boolean) ? { cells, line: i + 1 } : [];
  });
}

/** For each row its word or tag, and then its other cells. That is the column that a header names, or else the first. */
export function readList(path: string, of: keyof typeof HEADERS): string[][] {
  const rows = readRows(path);
  const columnIn = (cells: string[]) => cells.findIndex((cell) => HEADERS[of].test(cell));
  // In a plain list, 単語 is a word like any other. Titles may stand above a header.
  const header = rows
    .slice(0, 10)
    .findIndex(({ cells }, i) => columnIn(cells) >= 0 && (cells.length > 1 || (!i && isCsv(path))));
  const body = rows.slice(header + 1);
  if (!body.length) throw refusal(path, EMPTY);
  const column = header < 0 ? body[0].cells.findIndex(Boolean) : columnIn(rows[header].cells);
  return body.map(({ cells, line }) => {
    if (!cells[column] || cells[column].length > LABEL_LIMIT) throw refusal(path, NOT_AN_ITEM, line);
    return [cells[column], ...cells.filter((cell, i) => cell && i !== column)];
  });
}
