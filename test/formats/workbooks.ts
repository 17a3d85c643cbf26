import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { escapeXml } from '../../src/formats/bytes/xml.ts';

/** Four sheets that LibreOffice wrote: answers under a title, one more column of them, a sum, and a hidden draft. */
export const LIBREOFFICE = readFileSync(new URL('fixtures/libreoffice.xlsx', import.meta.url));

const MAIN = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const relations = (targets: Record<string, string>) =>
  `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${Object.entries(
    targets,
  )
    .map(([type, target]) => `<Relationship Id="${type}" Type="${RELATIONS}/${type}" Target="${target}"/>`)
    .join('')}</Relationships>`;

/** A workbook of one sheet, from the XML of its rows and of its shared strings. */
export function workbookOf(rows: string, strings = ''): Buffer {
  const parts = {
    '[Content_Types].xml': '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>',
    '_rels/.rels': relations({ officeDocument: 'xl/workbook.xml' }),
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><sheets><sheet name="表" sheetId="1" r:id="worksheet"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relations({
      worksheet: 'worksheets/sheet1.xml',
      sharedStrings: 'sharedStrings.xml',
    }),
    'xl/worksheets/sheet1.xml': `<worksheet xmlns="${MAIN}"><sheetData>${rows}</sheetData></worksheet>`,
    'xl/sharedStrings.xml': `<sst xmlns="${MAIN}">${strings}</sst>`,
  };
  const entries = Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)] as const);
  return Buffer.from(zipSync(Object.fromEntries(entries), { level: 1 }));
}

/** A workbook that keeps its texts in the table of shared strings, as spreadsheets do. */
export function workbook(rows: string[][]): Buffer {
  const strings = new Map<string, number>();
  const cell = (text: string, column: number, row: number) => {
    if (!strings.has(text)) strings.set(text, strings.size);
    return text && `<c r="${String.fromCharCode(65 + column)}${row}" t="s"><v>${strings.get(text)}</v></c>`;
  };
  const xml = rows.map(
    (cells, i) => `<row r="${i + 1}">${cells.map((text, j) => cell(text, j, i + 1)).join('')}</row>`,
  );
  const shared = [...strings.keys()].map((text) => `<si><t xml:space="preserve">${escapeXml(text)}</t></si>`);
  return workbookOf(xml.join(''), shared.join(''));
}
