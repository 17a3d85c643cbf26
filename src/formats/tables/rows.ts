// The rows of any table: a CSV, a TSV, a plain list or a workbook.
import { statSync } from 'node:fs';
import { containerOf } from '../bytes/containers.ts';
import {
  peek,
  problemError,
  readChunks,
  readTextChunks,
  type Report,
  splitLines,
  STANDARD_INPUT,
} from '../bytes/lines.ts';
import { Malformed } from '../bytes/malformed.ts';
import type { Encoding, Problem } from '../types.ts';
import { delimitedRows, delimiterOf, hasCells, OPENING, openingRows, type Row } from './delimited.ts';
import { readWorkbook } from './workbook.ts';

export interface Table {
  /** Set for a workbook, and `delimiter` for any other table. */
  sheet?: string;
  delimiter?: string;
  /** Its first rows, to tell what the columns hold. */
  opening: Row[];
  /** All the rows that hold anything, the opening ones included. They can be gone through once. */
  rows: Iterable<Row>;
}

export interface TableOptions {
  /** Recognised from the bytes when absent. */
  encoding?: Encoding;
  /** Chooses the delimiter from the opening lines, in place of `delimiterOf`. */
  delimiter?: (lines: string[]) => string;
  /** Takes each row that cannot be read, which is then left out. Without it, such a row throws. */
  onProblem?: (problem: Problem) => void;
}

function* filled(rows: Iterable<Row>): Generator<Row> {
  for (const row of rows) if (hasCells(row)) yield row;
}

function isWorkbook(path: string): boolean {
  // A pipe can be read only once.
  const [head] = statSync(path).isFile() ? readChunks(path) : [];
  return head !== undefined && containerOf(head, path) === 'xlsx';
}

function* sheetsOf(path: string): Generator<Table> {
  for (const { name, hidden, rows } of readWorkbook(path))
    if (!hidden && rows.length) yield { sheet: name, opening: rows.slice(0, OPENING), rows };
}

/** A workbook's visible sheets, or the one table of a text file, or of standard input for null. */
export function* readTables(path: string | null, options: TableOptions = {}): Generator<Table> {
  const label = path ?? STANDARD_INPUT;
  const report: Report = (text, line) => {
    if (!options.onProblem) throw problemError({ path: label, line, text });
    options.onProblem({ path: label, line, text });
  };
  const source = splitLines(readTextChunks(path), options.encoding);
  try {
    if (path !== null && isWorkbook(path)) return yield* sheetsOf(path);
    const [lines, batches] = peek(source);
    const delimiter = (options.delimiter ?? delimiterOf)(lines);
    const rows = filled(delimitedRows(batches, delimiter, report));
    yield { delimiter, opening: openingRows(lines, delimiter), rows };
  } catch (error) {
    throw error instanceof Malformed ? problemError({ path: label, text: error.text }) : error;
  } finally {
    source.return(undefined);
  }
}
