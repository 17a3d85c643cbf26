// A column of text in a CSV or TSV, as spreadsheets save them.
import { CsvError, parse } from 'csv-parse/sync';
import type { Message } from '../../text/message.ts';
import { Malformed } from '../bytes/malformed.ts';
import { type Line, LINE_LIMIT } from '../bytes/lines.ts';

export interface Table {
  delimiter: string;
  /** The header's names, or else numbers from 1. */
  columns: string[];
  /** The line on which the header ends, or 0. */
  headerLine: number;
  /** The column to read, from 0, if it was named or is the only one with Japanese text. */
  chosen?: number;
}

interface Row {
  cells: string[];
  /** Its last line. */
  line: number;
}

const OPENING = 200;
const JAPANESE = /[\u3041-\u30ff\u3400-\u9fff\uff66-\uff9f]/;
const USUAL_HEADER =
  /^(text|sentences?|body|content|comment|本文|文|文章|例文|テキスト|内容|コメント|回答|自由記述)$/i;

function parseRows(lines: string[], delimiter: string, firstLine: number): Row[] {
  const options = { delimiter, record_delimiter: '\n', relax_quotes: true, relax_column_count: true };
  let line = firstLine - 1;
  return parse(`${lines.join('\n')}\n`, options).map((cells) => {
    for (const cell of cells) if (cell.includes('\n')) line += cell.split('\n').length - 1;
    return { cells, line: ++line };
  });
}

/** The rows of a file's opening lines, which may stop inside a quoted cell. */
function openingRows(head: string[], delimiter: string): Row[] {
  for (const lines of [head, [...head, '"']]) {
    try {
      return parseRows(lines, delimiter, 1).filter(({ cells }) => cells.some((cell) => cell.trim()));
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
    }
  }
  return [];
}

const filled = ({ cells }: Row) => cells.filter((cell) => cell.trim()).length;

/** The delimiter that gives the most rows one same number of cells above one. */
function delimiterOf(head: string[]): string {
  const named = /^sep=(.)$/.exec(head[0] ?? '')?.[1];
  const regularity = (delimiter: string) => {
    const counts = new Map<number, number>();
    const rows = openingRows(head, delimiter);
    for (const { cells } of rows)
      if (cells.length > 1) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
    return Math.max(0, ...counts.values()) / (rows.length || 1);
  };
  const [best] = ['\t', ',', ';', '|']
    .map((delimiter) => ({ delimiter, score: regularity(delimiter) }))
    .sort((a, b) => b.score - a.score);
  // One column is read whole, even if a few of its cells have a comma.
  return named ?? (best.score > 0.4 ? best.delimiter : '\0');
}

/** A header has short names, and either a usual one or one that is unlike the cells below it. */
function isHeader({ cells }: Row, below: Row[]): boolean {
  if (cells.some((cell) => cell.length > 60 || /。|^[\d.]+$/.test(cell))) return false;
  return cells.some((name, i) => {
    const values = below.map((row) => row.cells[i]).filter(Boolean);
    const all = (pattern: RegExp) =>
      !pattern.test(name) && values.length > 0 && values.every((value) => pattern.test(value));
    return (
      USUAL_HEADER.test(name.trim()) ||
      (name &&
        (all(/\d/) || (!JAPANESE.test(name) && all(JAPANESE)) || (cells.length > 1 && all(/[。！？]/))))
    );
  });
}

export function describeTable(lines: string[], column?: string): Table {
  const head = lines.slice(0, OPENING);
  const delimiter = delimiterOf(head);
  const rows = openingRows(head, delimiter);
  const width = Math.max(0, ...rows.map(({ cells }) => cells.length));
  const indexIn = (row?: Row) =>
    row?.cells.findIndex((cell) => cell.trim().toLowerCase() === column?.trim().toLowerCase()) ?? -1;
  const isNumber = /^\d+$/.test(column ?? '');
  // Title rows above the header have fewer cells.
  const first = rows.findIndex(
    (row) => filled(row) >= Math.min(2, Math.max(...rows.map(filled))) && !row.cells[0].startsWith('sep='),
  );
  const named = isNumber ? -1 : rows.slice(0, 20).findIndex((row) => indexIn(row) >= 0);
  const at = named >= 0 ? named : first >= 0 && isHeader(rows[first], rows.slice(first + 1)) ? first : -1;
  const header = at < 0 ? undefined : rows[at];
  const columns = Array.from({ length: width }, (_, i) => header?.cells[i]?.trim() || String(i + 1));
  const withText = columns.flatMap((_, i) =>
    rows.slice(at + 1).some(({ cells }) => JAPANESE.test(cells[i] ?? '')) ? [i] : [],
  );
  const guessed = width === 1 ? 0 : withText.length === 1 ? withText[0] : -1;
  const chosen = column === undefined ? guessed : isNumber ? Number(column) - 1 : indexIn(header);
  return {
    delimiter,
    columns,
    headerLine: header?.line ?? 0,
    chosen: chosen >= 0 && chosen < width ? chosen : undefined,
  };
}

/** The chosen column's lines among a file's opening lines. */
export const openingCells = (lines: string[], { delimiter, headerLine, chosen = 0 }: Table): string[] =>
  openingRows(lines.slice(0, OPENING), delimiter).flatMap(({ cells, line }) =>
    line > headerLine ? (cells[chosen] ?? '').split('\n') : [],
  );

export function columnProblem({ columns }: Table, column?: string): Message {
  const list = columns.slice(0, 30).join(', ');
  return column === undefined
    ? {
        en: `Choose the column that holds the text (--column): ${list}.`,
        ja: `本文の列 (--column) を指定してください: ${list}`,
      }
    : {
        en: `There is no column "${column}". Give --column one of: ${list}.`,
        ja: `「${column}」という列はありません。列 (--column) は次から選んでください: ${list}`,
      };
}

const UNCLOSED: Message = {
  en: 'A quotation mark that opens a cell on or after this line is never closed. Close it, or save the file again from the spreadsheet.',
  ja: 'この行以降に、閉じられていない引用符 (") があります。閉じるか、表計算ソフトで保存し直してください。',
};

/** The chosen column's cells, with their lines. A line that cannot be decoded is passed on. */
export function* tableCells(
  batches: Iterable<Line[]>,
  table: Table,
): Generator<{ text: Line; line: number }> {
  let pending: string[] = [];
  let [line, size, retryAt] = [1, 0, 0];
  function* flush(last: boolean) {
    try {
      for (const { cells, line: end } of parseRows(pending, table.delimiter, line)) {
        if (end > table.headerLine) yield { text: cells[table.chosen ?? 0] ?? '', line: end };
      }
      [line, pending, size, retryAt] = [line + pending.length, [], 0, 0];
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      if (last || size > LINE_LIMIT) throw new Malformed(UNCLOSED, line - 1 + Number(error.records ?? 0));
      // The batch stopped inside a cell. Doubling the wait keeps the retries linear.
      retryAt = size * 2;
    }
  }
  for (const lines of batches) {
    for (const text of lines) {
      if (typeof text !== 'string') yield { text, line: line + pending.length };
      pending.push(typeof text === 'string' ? text : '');
      size += pending[pending.length - 1].length + 1;
    }
    if (size >= retryAt) yield* flush(false);
  }
  if (pending.length) yield* flush(true);
}
