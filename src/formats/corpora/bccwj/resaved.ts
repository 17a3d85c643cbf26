// A BCCWJ table that has been through a spreadsheet: another separator, quoted cells, or empty ones at the end.
import { CsvError, parse } from 'csv-parse/sync';
import { lengthOf } from '../../../text/gaps.ts';
import { type Columns, FIRST_HEADING, isRow, STEP } from './columns.ts';

function unquoted(line: string, delimiter: string): string[] {
  if (!line.includes('"')) return line.split(delimiter);
  try {
    return parse(line, { delimiter, relax_quotes: true })[0];
  } catch (error) {
    if (error instanceof CsvError) return [line];
    throw error;
  }
}

const trimmed = (cells: string[], size: number) =>
  cells.slice(0, Math.max(size, cells.findLastIndex(Boolean) + 1));

const fitsOffsets = (cells: string[], { surface, start }: Columns) =>
  lengthOf(cells[surface]) * STEP === Number(cells[start + 1]) - Number(cells[start]);

/** Gives a function that spells a line as BCCWJ does. One that is no row in any spelling stays as it is. */
export function rowRestorer(columns: Columns): (line: string) => string {
  const { size } = columns;
  const plain = new RegExp(`^(?:[^\t"]*\t){${size - 1}}[^\t"]*$`);
  return (line) => {
    if (plain.test(line)) return line;
    const literal = trimmed(line.split('\t'), size);
    if (isRow(literal, columns)) {
      // Between tabs, "," may be a quoted comma or a word of three characters. The offsets tell which.
      const cells = trimmed(unquoted(line, '\t'), size);
      const isQuoted = isRow(cells, columns) && fitsOffsets(cells, columns) && !fitsOffsets(literal, columns);
      return (isQuoted ? cells : literal).join('\t');
    }
    for (const delimiter of '\t,;') {
      if (line.split(delimiter).length < size) continue;
      const cells = trimmed(unquoted(line, delimiter), size);
      if (isRow(cells, columns) || cells[0] === FIRST_HEADING || !cells.some(Boolean))
        return cells.join('\t');
    }
    return line;
  };
}
