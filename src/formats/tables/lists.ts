// Small files that a person wrote by hand or saved from a spreadsheet. A path of `-` is standard input.
import { LABEL_LIMIT } from '../../text/corpus.ts';
import type { Message } from '../../text/message.ts';
import { problemError, readLines, STANDARD_INPUT } from '../bytes/lines.ts';
import { isFilled } from './delimited.ts';
import { readTables } from './rows.ts';

const TEXT_LIMIT = 1_000_000;
const TAG_LIMIT = 100_000;
const TAG_HEADER = /^(tags?|pos|品詞|タグ)$/i;

const EMPTY: Message = {
  en: 'This is empty, so nothing was changed.',
  ja: '中身が空のため、何も変更していません。',
};
const NOT_TEXT: Message = {
  en: 'This is not a text file of up to a million characters. Save it as plain text or CSV.',
  ja: '100 万文字までのテキストファイルではありません。テキストか CSV で保存してください。',
};
const TOO_MANY: Message = {
  en: 'This has more than 100,000 rows, and so is no list of tags. Check the path.',
  ja: '10 万行を超えており、品詞の一覧ではありません。パスを確認してください。',
};
const NOT_A_TAG: Message = {
  en: `Expected a tag of up to ${LABEL_LIMIT} characters, on one line. Correct the row.`,
  ja: `改行を含まない ${LABEL_LIMIT} 文字までのタグが必要です。この行を直してください。`,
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

/** The column that a header names, or else the first, of a list, a CSV or each sheet of a workbook. */
export function readTags(path: string): string[] {
  const tags: string[] = [];
  for (const { sheet, opening, rows } of readTables(path === '-' ? null : path)) {
    const columnIn = (cells: string[]) => cells.findIndex((cell) => TAG_HEADER.test(cell.trim()));
    const isTable = sheet !== undefined || /\.csv$/i.test(path);
    // In a plain list, 品詞 is a tag like any other. Titles may stand above a header.
    const header = opening
      .slice(0, 10)
      .find(({ cells }, i) => columnIn(cells) >= 0 && (cells.length > 1 || (!i && isTable)));
    const column = header
      ? columnIn(header.cells)
      : (opening.at(0)?.cells.findIndex((cell) => isFilled(cell)) ?? 0);
    for (const { cells, line } of rows) {
      if (header && line <= header.line) continue;
      const tag = cells.at(column)?.trim();
      if (!tag || tag.length > LABEL_LIMIT || /[\0\n]/.test(tag)) throw refusal(path, NOT_A_TAG, line);
      if (tags.push(tag) > TAG_LIMIT) throw refusal(path, TOO_MANY);
    }
  }
  if (!tags.length) throw refusal(path, EMPTY);
  return tags;
}
