// The plan for a CSV, a TSV or a sheet.
import type { Row } from '../tables/delimited.ts';
import { columnCalled, layoutOf, NO_COLUMN, outline, textColumns } from '../tables/layout.ts';
import type { Question, SourceFile, TableLayout } from '../types.ts';
import { canMean, guessInline, isInline, TABLE_NAME } from './detect.ts';
import type { GivenOptions } from './options.ts';

export interface TableReading extends Pick<SourceFile, 'format' | 'wordSeparator'> {
  table: TableLayout;
  question?: Question;
  /** It has no Japanese text, and the user has named none of its columns. */
  isIdle: boolean;
}

function isPadded(rows: Row[]): boolean {
  const later = rows.flatMap(({ cells }) => cells.slice(1).filter(Boolean));
  return later.length > 1 && later.every((cell) => cell.startsWith(' '));
}

/** Whether a table has the column that the user named. */
export const hasColumn = (rows: Row[], column: string, header?: number): boolean =>
  columnCalled(outline(rows, { column, header }).columns, column) !== undefined;

/** @param rows Its opening rows. */
export function planTable(
  rows: Row[],
  name: string,
  place: Pick<TableLayout, 'sheet' | 'delimiter'>,
  given: GivenOptions,
): TableReading {
  const header = given.take('header');
  const column = given.take('column', (named) => hasColumn(rows, named, header));
  const table = outline(rows, { header, column });
  const has = (named: string) => named === NO_COLUMN || columnCalled(table.columns, named) !== undefined;
  const [idColumn, genreColumn] = [given.take('idColumn', has), given.take('genreColumn', has)];
  const { layout, question } = layoutOf(table, { column, idColumn, genreColumn });
  const cells = table.body.flatMap((row) => row.cells[layout.text]?.split('\n') ?? []);
  const guess = guessInline(cells);
  const container = place.sheet === undefined ? 'csv' : 'xlsx';
  // Of a table that is saved as .txt, `raw` asks for the whole lines.
  const isCellFormat = (format: string) =>
    format !== 'raw' ||
    container === 'xlsx' ||
    TABLE_NAME.test(name) ||
    column !== undefined ||
    !!guess.doubt;
  const asked = given.take(
    'format',
    (format) =>
      format === container || (isInline(format) && isCellFormat(format) && canMean(format, guess, cells)),
  );
  const format = asked === undefined ? guess.format : isInline(asked) ? asked : 'raw';
  const doubt = asked === undefined ? guess.doubt : undefined;
  return {
    format: format === 'raw' ? container : format,
    wordSeparator: format === 'words' ? guess.wordSeparator : undefined,
    table: { ...place, ...layout, ...(container === 'csv' && isPadded(rows) && { padded: true }) },
    question: question ?? (doubt && { about: 'format', text: doubt.text }),
    isIdle: !table.body.length || (column === undefined && !textColumns(table).length),
  };
}
