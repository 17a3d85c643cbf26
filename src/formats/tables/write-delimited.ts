// Gives the rows of a table back as CSV or TSV, with one more column.
import type { TableLayout } from '../types.ts';
import { hasCells, ONE_COLUMN, type Row } from './delimited.ts';

const FORMULA = /^[=+\-@]/;

/** A spreadsheet takes a cell that starts with = + - or @ for a formula, unless an apostrophe stands before it. */
export const asText = (cell: string): string => (FORMULA.test(cell) ? `'${cell}` : cell);

/** Undoes `asText`. */
export const fromText = (cell: string): string =>
  cell[0] === "'" && FORMULA.test(cell.slice(1)) ? cell.slice(1) : cell;

/** What the new column holds in a row: its words if it is below the header, its own name in a header, and nothing in a title. */
export function addedTo(
  { line }: Row,
  { columns, headerLine }: TableLayout,
  words?: string,
): string | undefined {
  if (words !== undefined || line < headerLine) return words;
  let name = 'words';
  for (let copy = 2; columns.includes(name); copy++) name = `words${copy}`;
  return name;
}

const quoted = (cell: string, delimiter: string) =>
  /["\n\r]/.test(cell) || cell.includes(delimiter) ? `"${cell.replaceAll('"', '""')}"` : cell;

/** A row's line. One from a CSV or TSV keeps its spelling, and one from a sheet becomes CSV. */
export function lineWith(
  row: Row,
  added: string | undefined,
  { columns, delimiter = ',' }: TableLayout,
): string {
  const { cells, source } = row;
  if (source !== undefined && !hasCells(row)) return `${source}\n`;
  const between = delimiter === ONE_COLUMN ? ',' : delimiter;
  // What is text in a sheet must not become a formula in the CSV.
  const spell = (cell: string) =>
    quoted(source === undefined && !(Number(cell) < 0) ? asText(cell) : cell, between);
  const isRespelled = source === undefined || delimiter === ONE_COLUMN || cells.length > columns.length;
  const own = isRespelled
    ? cells
        .slice(0, added === undefined ? undefined : columns.length)
        .map(spell)
        .join(between)
    : source;
  if (added === undefined) return `${own}\n`;
  return `${own}${between.repeat(Math.max(0, columns.length - cells.length) + 1)}${quoted(asText(added), between)}\n`;
}
