// Prints a workbook's rows for `readWorkbook`, as a line of JSON for each batch.
import { readFileSync } from 'node:fs';
import { type CellValue, streamXlsxRows } from 'hucre/xlsx';
import { toStandardOutput } from '../../descriptors.ts';
import { dieWithParent } from '../../processes.ts';
import { Malformed } from '../bytes/malformed.ts';
import { DAMAGED, unzip, type ZipPart } from '../bytes/zip.ts';
import { RUN_LIMIT, RUN_TOO_LONG } from '../bytes/zipped-xml.ts';
import { hasCells, type Row } from './delimited.ts';
import { type Printed, TOO_LARGE } from './workbook.ts';
import { SHEET_LIMIT, WHOLE_PART_LIMIT, workbookParts } from './workbook-parts.ts';

dieWithParent();

const BATCH = 2000;
/** Empty cells count up to a row's last one, so a tiny sheet could otherwise ask for any amount of memory. */
const CELL_LIMIT = 30_000_000;
const TAG_START = 0x3c;

const print = (printed: Printed) => toStandardOutput(Buffer.from(`${JSON.stringify(printed)}\n`));

/** The library believes a part's stated size, and holds each text whole. */
function checkSize(part: ZipPart, limit: number): void {
  let sinceTag = 0;
  for (const piece of unzip(part, limit)) {
    const tag = piece.lastIndexOf(TAG_START);
    sinceTag = tag < 0 ? sinceTag + piece.length : piece.length - tag;
    if (sinceTag > 3 * RUN_LIMIT) throw new Malformed(RUN_TOO_LONG);
  }
}

function textOf(value: CellValue): string {
  if (typeof value === 'string') return value.replace(/\r\n?/g, '\n');
  // A spreadsheet shows 15 digits, which hides the rounding of 0.1 + 0.2.
  if (typeof value === 'number') return String(Number(value.toPrecision(15)));
  if (!(value instanceof Date)) return String(value ?? '').toUpperCase();
  const [day = '', time = ''] = new Date(Math.round(+value / 1000) * 1000).toJSON()?.split(/[T.]/) ?? [];
  return day < '1900' ? time : time === '00:00:00' ? day : `${day} ${time}`;
}

async function printSheets(path: string): Promise<void> {
  const { sheets, shared } = workbookParts(path);
  for (const part of shared) checkSize(part, WHOLE_PART_LIMIT);
  for (const { part } of sheets) checkSize(part, SHEET_LIMIT);
  const bytes = readFileSync(path);
  let cells = 0;
  for (const { name, hidden } of sheets) {
    print({ sheet: { name, hidden } });
    const rows: Row[] = [];
    for await (const { index, values } of streamXlsxRows(bytes, { sheet: name })) {
      if ((cells += values.length) > CELL_LIMIT) throw new Malformed(TOO_LARGE);
      const row = { cells: values.map(textOf), line: index + 1 };
      // Cells that are only coloured or ruled are no part of the table.
      while (row.cells.at(-1) === '') row.cells.pop();
      if (hasCells(row) && rows.push(row) === BATCH) print({ rows: rows.splice(0) });
    }
    print({ rows });
  }
}

try {
  await printSheets(process.argv[2]);
} catch (error) {
  print({ fault: error instanceof Malformed ? error.text : DAMAGED });
}
