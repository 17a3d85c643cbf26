// Gives a workbook back with one more column in some of its sheets.
import { Zip, ZipDeflate } from 'fflate';
import type { Message } from '../../text/message.ts';
import { escapeXml } from '../bytes/xml.ts';
import { unzip, type ZipPart } from '../bytes/zip.ts';
import type { TableLayout } from '../types.ts';
import type { Row } from './delimited.ts';
import { XML_LIMIT, workbookParts } from './workbook-parts.ts';

/** The most that Excel lets a cell hold, in UTF-16 units. */
const LONGEST_CELL = 32_767;
const TOO_LONG: Message = {
  en: 'The words of a row are too long for a cell, which holds 32,767 characters, so it is left empty. Use CSV for such text.',
  ja: '語に区切った結果がセルの上限（32,767 文字）を超える行は、空欄にします。長い本文には CSV を使ってください。',
};

export interface SheetWith {
  table: TableLayout;
  /** All its rows, each with what the new column holds in it. */
  rows: Iterable<[Row, string | undefined]>;
}

interface AddedColumn {
  /** From 0. No cell to its right, or in it, holds anything. */
  index: number;
  /** By row number. */
  cells: Map<number, string>;
}

/** A fixed time in the archive makes the same table give the same bytes. */
const SAVED_AT = new Date(2000, 0, 1);
const ROW = /<((?:\w+:)?)row\b([^>]*?)(?:\/>|>([^]*?)<\/\1row>)/g;
const CELL = /<((?:\w+:)?)c\b([^>]*?)(?:\/>|>[^]*?<\/\1c>)/g;

/** A, B, … Z, AA, from 0. */
const lettersOf = (index: number): string =>
  (index < 26 ? '' : lettersOf(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

const attribute = (attributes: string, name: string) =>
  new RegExp(`\\s${name}\\s*=\\s*["']([^"']*)`).exec(attributes)?.[1];

/** Characters that XML cannot hold are spelled _x0001_, and so is the start of such a spelling (ECMA-376, 22.9.2.19). */
const spelled = (text: string) =>
  escapeXml(
    text.replace(
      /[^\t\n -\ufffd]|_(?=x[\da-f]{4}_)/gi,
      (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
    ),
  );

/** A row's cells with one more. An inline string is never taken for a number or a formula. */
function withCell(cells: string, prefix: string, line: number, index: number, text: string): string {
  const letters = lettersOf(index);
  const added = `<${prefix}c r="${letters}${line}" t="inlineStr"><${prefix}is><${prefix}t xml:space="preserve">${spelled(text)}</${prefix}t></${prefix}is></${prefix}c>`;
  // Cells must stay in order, and the place may be taken by an empty one that is only coloured.
  let [end, count] = [0, 0];
  for (const { 0: cell, 2: attributes, index: at } of cells.matchAll(CELL)) {
    const column = attribute(attributes, 'r')?.replace(/\d+/, '') ?? lettersOf(count);
    count++;
    if (column.padStart(3) >= letters.padStart(3))
      return cells.slice(0, at) + added + cells.slice(column === letters ? at + cell.length : at);
    end = at + cell.length;
  }
  return cells.slice(0, end) + added + cells.slice(end);
}

function* sheetWith(part: ZipPart, { index, cells }: AddedColumn): Generator<Uint8Array> {
  const decoder = new TextDecoder();
  let [pending, line] = ['', 0];
  const changed = (xml: string) =>
    Buffer.from(
      xml
        // Some readers stop at the stated extent, and widening it is always safe.
        .replace(
          /(<(?:\w+:)?dimension ref="[A-Z]+\d+)(?::([A-Z]+)(\d+))?/,
          (whole, start: string, last = '', row = '1') =>
            String(last).padStart(3) >= lettersOf(index).padStart(3)
              ? whole
              : `${start}:${lettersOf(index)}${row}`,
        )
        .replace(ROW, (row, prefix: string, attributes: string, content?: string) => {
          line = Number(attribute(attributes, 'r') ?? line + 1);
          const text = cells.get(line);
          if (!text) return row;
          const unspanned = attributes.replace(/\sspans="[^"]*"/, '');
          return `<${prefix}row${unspanned}>${withCell(content ?? '', prefix, line, index, text)}</${prefix}row>`;
        }),
    );
  for (const piece of unzip(part, XML_LIMIT)) {
    const text = decoder.decode(piece, { stream: true });
    const last = [...text.matchAll(/<\/(\w+:)?row>/g)].at(-1);
    const end = last ? last.index + last[0].length : 0;
    if (end) yield changed(pending + text.slice(0, end));
    pending = end ? text.slice(end) : pending + text;
  }
  yield changed(pending);
}

/**
 * Copies a workbook part by part, so that its other sheets, styles and formulas stay as they are. Returns what had to
 * be left out, with the row.
 */
export function writeWorkbookWith(
  path: string,
  changed: SheetWith[],
  sink: (bytes: Uint8Array) => void,
): [Message, string][] {
  const { sheets, all } = workbookParts(path);
  const losses: [Message, string][] = [];
  const columns = new Map<ZipPart | undefined, AddedColumn>();
  for (const { table, rows } of changed) {
    const column: AddedColumn = { index: table.columns.length, cells: new Map() };
    for (const [{ cells, line }, text = ''] of rows) {
      column.index = Math.max(column.index, cells.length);
      if (text.length > LONGEST_CELL) losses.push([TOO_LONG, `${table.sheet}:${line}`]);
      else column.cells.set(line, text);
    }
    columns.set(sheets.find(({ name }) => name === table.sheet)?.part, column);
  }
  const archive = new Zip((error, bytes) => {
    if (error) throw error;
    sink(bytes);
  });
  for (const part of all) {
    const column = columns.get(part);
    const entry = Object.assign(new ZipDeflate(part.name, { level: 3 }), { mtime: SAVED_AT });
    archive.add(entry);
    for (const piece of column ? sheetWith(part, column) : unzip(part)) entry.push(piece);
    entry.push(new Uint8Array(), true);
  }
  archive.end();
  return losses;
}
