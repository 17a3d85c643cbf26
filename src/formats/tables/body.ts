// The rows of a table whose layout is settled.
import type { Message } from '../../text/message.ts';
import { readChunks, type Report, splitLines } from '../bytes/lines.ts';
import type { Encoding, TableLayout } from '../types.ts';
import { delimitedRows, hasCells, isFilled, type Row } from './delimited.ts';
import { readWorkbook } from './workbook.ts';

export interface TableFile {
  path: string;
  encoding: Encoding;
  table: TableLayout;
}

const tooWide = (width: number): Message => ({
  en: `The row has more cells than the table's ${width} columns, so its text may be cut short. Put quotation marks around a cell that holds the separator.`,
  ja: `表の列数（${width}）よりセルが多く、本文が途中で切れるおそれがあります。区切り文字を含むセルは引用符 (") で囲んでください。`,
});

const STRAY: Message = {
  en: 'The row has a sentence but ends before the column of text, so it may be the rest of the row above. Put quotation marks around a cell that has a line break.',
  ja: '本文の列より手前で終わる行に文があり、前の行の続きかもしれません。改行を含むセルは引用符 (") で囲んでください。',
};

/** Every row that can be read, from the first line on. */
export function* allRows({ path, encoding, table }: TableFile, report: Report): Generator<Row> {
  const { sheet, delimiter, columns, headerLine } = table;
  if (delimiter === undefined)
    return yield* readWorkbook(path).find(({ name }) => name === sheet)?.rows ?? [];
  for (const row of delimitedRows(splitLines(readChunks(path), encoding), delimiter, report)) {
    const { cells, line } = row;
    if (
      line > headerLine &&
      cells.length > columns.length &&
      cells.slice(columns.length).some((cell) => isFilled(cell))
    )
      report(tooWide(columns.length), line);
    else if (line > headerLine && cells.length <= table.text && cells[0].includes('。')) report(STRAY, line);
    else yield row;
  }
}

/** Tells the rows below the header from the others. Tables that were pasted together repeat their header. */
export function bodyTest({ headerLine }: TableLayout): (row: Row) => boolean {
  let header: string[] | undefined;
  return (row) => {
    if (row.line === headerLine) header = row.cells;
    const repeats = header && header.length > 1 && header.every((name, i) => name === row.cells[i]);
    return row.line > headerLine && !repeats && hasCells(row);
  };
}
