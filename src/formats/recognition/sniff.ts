// Recognises one file from its opening bytes.
import { statSync } from 'node:fs';
import type { Message } from '../../text/message.ts';
import { readHead, UNDECODED } from '../bytes/head.ts';
import type { Unreadable } from '../common/format.ts';
import { describeTable, openingCells } from '../tables/table.ts';
import type { InputFormatName, ReadOptions, SourceFile } from '../types.ts';
import { detectFormat, type Detection } from './detect.ts';

/** The largest file, in bytes. */
export const FILE_LIMIT = 8 * 2 ** 30;

const TOO_LARGE: Message = {
  en: `The file is larger than ${FILE_LIMIT / 2 ** 30} GB. Divide it into smaller files.`,
  ja: `ファイルが ${FILE_LIMIT / 2 ** 30} GB を超えています。小さく分けてください。`,
};
const NOT_A_FILE: Message = {
  en: 'This is a pipe or a device. Save its text to a file first.',
  ja: 'パイプかデバイスです。内容をいったんファイルに保存してください。',
};
const PDF: Message = {
  en: 'A PDF does not keep its text in reading order. Export it as text or .docx, or run pdftotext on it, and read the result with --sentences unwrap.',
  ja: 'PDF は本文を読む順序で保持していません。テキストか .docx に書き出すか pdftotext で変換し、折り返しの結合 (--sentences unwrap) を指定して読み込んでください。',
};
const OFFICE: Message = {
  en: 'This kind of Office file cannot be read. Save a spreadsheet as CSV, and a document as .docx.',
  ja: 'この種類の Office ファイルは読めません。表は CSV で、文書は .docx で保存してください。',
};
const ARCHIVE: Message = {
  en: 'This is a compressed file. Unpack it first.',
  ja: '圧縮ファイルです。先に展開してください。',
};
const BINARY: Message = {
  en: 'This is not a text file. If it is one, save it as UTF-8.',
  ja: 'テキストファイルではありません。テキストであれば UTF-8 で保存してください。',
};
function detectContainer(head: Buffer, name: string): Detection | undefined {
  const magic = head.toString('latin1', 0, 8);
  if (magic.startsWith('%PDF-')) return { text: PDF };
  if (magic.startsWith('PK\x03\x04')) {
    if (/\.docx$/i.test(name) || head.includes('word/document')) return 'docx';
    return { text: /\.(xls[xm]|pptx|od[ts])$/i.test(name) ? OFFICE : ARCHIVE };
  }
  if (magic.startsWith('\xd0\xcf\x11\xe0') || magic.startsWith('{\\rtf')) return { text: OFFICE };
  if (
    ['\x1f\x8b', '\xfd7zXZ', '7z\xbc\xaf', '\x28\xb5\x2f\xfd'].some((start) => magic.startsWith(start)) ||
    /^BZh\d1AY/.test(magic)
  )
    return { text: ARCHIVE };
  return undefined;
}

function chooseFormat(lines: string[], name: string, { format, column }: ReadOptions): Detection {
  const readable = lines.filter((line) => line !== UNDECODED);
  // Reading will report the lines that cannot be decoded.
  if (lines.length && !readable.length) return format ?? 'raw';
  const detected = detectFormat(readable, name);
  // No choice of format makes an empty file or a .num file readable.
  if (typeof detected === 'object' && (name.endsWith('.num') || !lines.some(Boolean))) return detected;
  if (column === undefined || (format ?? 'raw') !== 'raw') return format ?? detected;
  const isPlain = detected === 'raw' || detected === 'words' || typeof detected === 'object';
  const table = isPlain && describeTable(lines, column);
  return detected === 'csv' || (table && table.columns.length > 1 && table.chosen !== undefined)
    ? 'csv'
    : (format ?? detected);
}

const IN_A_CELL: Detection[] = ['words', 'kytea', 'kytea-partial', 'vaporetto-partial'];

/** The format of a table's column, if that holds segmented sentences. */
function columnFormat(
  lines: string[],
  name: string,
  chosen: InputFormatName,
  { format, column }: ReadOptions,
): InputFormatName | undefined {
  if (IN_A_CELL.includes(chosen)) {
    const table = column === undefined ? undefined : describeTable(lines, column);
    const isTable = /\.csv$/i.test(name) || (table && table.columns.length > 1 && table.chosen !== undefined);
    return isTable ? chosen : undefined;
  }
  if (chosen !== 'csv' || format) return undefined;
  const found = detectFormat(openingCells(lines, describeTable(lines, column)), '');
  return typeof found === 'string' && IN_A_CELL.includes(found) ? found : undefined;
}

/** A file and its opening lines, or why it cannot be read. */
export function sniff(
  path: string,
  name: string,
  options: ReadOptions,
): { file: SourceFile; lines: string[] } | Unreadable {
  const stats = statSync(path);
  if (!stats.isFile()) return { text: NOT_A_FILE, idle: true };
  if (stats.size > FILE_LIMIT) return { text: TOO_LARGE };
  const { bytes: head, lines, encoding, bom, newline, isBinary } = readHead(path, options.encoding);
  const container = detectContainer(head, name);
  if (typeof container === 'object') return container;
  const bytes = stats.size;
  if (container)
    return {
      file: { path, name, bytes, format: container, encoding: 'utf-8', bom: false, newline: '\n' },
      lines: [],
    };
  if (isBinary) return { text: BINARY, idle: true };
  const chosen = chooseFormat(lines, name, options);
  if (typeof chosen === 'object') return chosen;
  const inColumn = columnFormat(lines, name, chosen, options);
  const format = inColumn ?? chosen;
  return {
    file: {
      path,
      name,
      bytes,
      format,
      encoding,
      bom,
      newline,
      ...(inColumn && { inColumn: true }),
    },
    lines,
  };
}
