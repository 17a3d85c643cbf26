// Prints a workbook's rows for `readWorkbook`, as a line of JSON for each batch.
import readXlsxFile from 'read-excel-file/node';
import { toStandardOutput } from '../../descriptors.ts';
import { dieWithParent } from '../../processes.ts';
import type { Message } from '../../text/message.ts';
import { Malformed } from '../bytes/malformed.ts';
import { DAMAGED, unzip, type ZipPart } from '../bytes/zip.ts';
import { RUN_LIMIT, RUN_TOO_LONG } from '../bytes/zipped-xml.ts';
import { hasCells, type Row } from './delimited.ts';
import { type Printed, TOO_LARGE } from './workbook.ts';
import { workbookParts, XML_LIMIT } from './workbook-parts.ts';

dieWithParent();

const BATCH = 2000;
const TAG_START = 0x3c;
const CELL_LIMIT = 30_000_000;
const FILLED_CELL = /[<:]c r="([A-Z]{1,3})(\d+)"[^<>/]*><(?!\/)/g;

const print = (printed: Printed) => toStandardOutput(Buffer.from(`${JSON.stringify(printed)}\n`));

const tooSpread = (sheet: string, column: string, row: number): Message => ({
  en: `Sheet "${sheet}" has cells as far as column ${column} and row ${row}, which is too large to read. Delete any stray cells there, or save the sheet as CSV.`,
  ja: `シート「${sheet}」は ${column} 列と ${row} 行目までセルがあり、大きすぎて読み込めません。離れた場所の不要なセルを削除するか、シートを CSV で保存してください。`,
});

/** The library fills the whole rectangle up to a sheet's furthest cells, however few they are. */
function extentChecker(sheet: string): (piece: Uint8Array) => void {
  let [column, width, height] = ['', 0, 0];
  return ({ buffer, byteOffset, length }) => {
    for (const [, letters, row] of Buffer.from(buffer, byteOffset, length)
      .toString('latin1')
      .matchAll(FILLED_CELL)) {
      height = Math.max(height, Number(row));
      if (letters.length < column.length || (letters.length === column.length && letters <= column)) continue;
      column = letters;
      width = [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);
    }
    if (width * height > CELL_LIMIT) throw new Malformed(tooSpread(sheet, column, height));
  };
}

/** The library sets no bound on what it unpacks, and holds each text whole. */
function checkSize(part: ZipPart, sheet?: string): void {
  const checkExtent = sheet === undefined ? undefined : extentChecker(sheet);
  let sinceTag = 0;
  for (const piece of unzip(part, XML_LIMIT)) {
    checkExtent?.(piece);
    const tag = piece.lastIndexOf(TAG_START);
    sinceTag = tag < 0 ? sinceTag + piece.length : piece.length - tag;
    if (sinceTag > 3 * RUN_LIMIT) throw new Malformed(RUN_TOO_LONG);
  }
}

function textOf(value: unknown): string {
  if (typeof value === 'string') return value.replace(/\r\n?/g, '\n');
  // A spreadsheet shows 15 digits, which hides the rounding of 0.1 + 0.2. A whole number may be an id.
  if (typeof value === 'number')
    return String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  if (!(value instanceof Date)) return '';
  const [day = '', time = ''] = new Date(Math.round(+value / 1000) * 1000).toJSON()?.split(/[T.]/) ?? [];
  return day < '1900' ? time : time === '00:00:00' ? day : `${day} ${time}`;
}

async function printSheets(path: string): Promise<void> {
  const { sheets, all } = workbookParts(path);
  const unpacked = all.filter(({ name }) => /\.(xml|rels)$/.test(name)).sort((a, b) => b.bytes - a.bytes);
  let bytes = 0;
  for (const part of unpacked) {
    if (bytes && bytes + part.bytes > XML_LIMIT) throw new Malformed(TOO_LARGE);
    checkSize(part, sheets.find((sheet) => sheet.part === part)?.name);
    bytes += part.bytes;
  }
  const read = await readXlsxFile(path, { trim: false });
  for (const { name, hidden } of sheets) {
    print({ sheet: { name, hidden } });
    const rows: Row[] = [];
    for (const [index, values] of read.find(({ sheet }) => sheet === name)!.data.entries()) {
      const row = { cells: values.map(textOf), line: index + 1 };
      // The library pads each row to the widest.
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
