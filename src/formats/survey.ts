import { readFileSync, statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { Split } from '../text/corpus.ts';
import { located, type Message } from '../text/message.ts';
import { SHORT_UNITS } from './bccwj/tsv.ts';
import { type Detection, detectFormat } from './detect.ts';
import { detectEncoding, encodingOfBom, isUtf16 } from './encodings.ts';
import { CHUNK_BYTES, readChunks, splitLines } from './lines.ts';
import { looksWrapped } from './sentences.ts';
import { columnProblem, describeTable } from './table.ts';
import {
  type Encoding,
  ENCODINGS,
  FORMAT_NAMES,
  type ReadOptions,
  type SourceFile,
  type Survey,
} from './types.ts';
import { listFolder, problemOf } from './walk.ts';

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
const ISO_2022: Message = {
  en: 'The file is in ISO-2022-JP (JIS). Save it as UTF-8.',
  ja: '文字コードが ISO-2022-JP (JIS) です。UTF-8 で保存してください。',
};
const BINARY: Message = {
  en: 'This is not a text file. If it is one, save it as UTF-8.',
  ja: 'テキストファイルではありません。テキストであれば UTF-8 で保存してください。',
};
const WRAPPED: Message = {
  en: 'The lines look wrapped in the middle of sentences. Join them with --sentences unwrap.',
  ja: '文の途中で折り返されているようです。折り返しの結合 (--sentences unwrap) を指定できます。',
};
const NUMTRANS: Message = {
  en: "The analysed words differ from the original text, as in BCCWJ's NT data. The original text is read; prefer the OT data.",
  ja: '書字形出現形と原文文字列が異なります（BCCWJ の NT 版など）。原文文字列を読み込みますが、OT 版をお勧めします。',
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
  return head.includes('\x1b$B') ? { text: ISO_2022 } : undefined;
}

/** Up to the last line end, since a chunk may stop inside a character. */
const wholeLines = (chunk: Buffer) =>
  chunk.length < CHUNK_BYTES || chunk.includes(0)
    ? chunk
    : chunk.subarray(0, chunk.lastIndexOf(0x0a) + 1 || chunk.length);

/** A file's opening bytes, which hold a whole line if there is one in reach, and its encoding. */
function readHead(path: string, named?: Encoding): { head: Buffer; encoding: Encoding } {
  let head: Buffer | undefined;
  let pending: Buffer[] = [];
  for (const chunk of readChunks(path)) {
    pending.push(chunk);
    if (chunk.length === CHUNK_BYTES && !chunk.includes(0x0a) && pending.length < 300) continue;
    const bytes = pending.length > 1 ? Buffer.concat(pending) : chunk;
    const lines = chunk.length < CHUNK_BYTES ? bytes : wholeLines(bytes);
    head ??= lines;
    const encoding = named ?? detectEncoding(lines);
    if (encoding) return { head, encoding };
    pending = [bytes.subarray(lines.length)];
  }
  const rest = Buffer.concat(pending);
  return { head: head ?? rest, encoding: named ?? detectEncoding(rest) ?? 'utf-8' };
}

function splitOf(names: string[]): Split | undefined {
  for (const name of names.toReversed()) {
    const found = new Set(name.toLowerCase().match(/(?<![a-z])(train|dev|test|valid|validation)(?![a-z])/g));
    const [word] = found;
    if (found.size === 1) return word.startsWith('valid') ? 'dev' : (word as Split);
  }
  return undefined;
}

/** What one of Kireme's exports says of its files, which spares a guess where a split is tiny. */
function readManifest(path: string): ReadOptions {
  try {
    const { format, encoding } = JSON.parse(readFileSync(path, 'utf8')) as Record<string, unknown>;
    return {
      format: FORMAT_NAMES.find((name) => name === format),
      encoding: ENCODINGS.find((name) => name === encoding),
    };
  } catch {
    return {};
  }
}

class Surveyor {
  readonly result: Survey = { files: [], skipped: [], problems: [], notes: [] };
  private readonly seen = new Set<string>();
  private readonly noted = new Set<string>();

  constructor(private readonly options: ReadOptions) {}

  /** Gives each piece of advice once, for the first file that calls for it. */
  private note(name: string, text: Message): void {
    if (!this.noted.has(text.en)) this.result.notes.push(located(name, text));
    this.noted.add(text.en);
  }

  private check(file: SourceFile, lines: string[]): Message | undefined {
    const { sentences, column } = this.options;
    if (file.format === 'raw' && !sentences && looksWrapped(lines.slice(0, 300)))
      this.note(file.name, WRAPPED);
    if (file.format === 'bccwj') {
      const rows = lines.slice(1).map((line) => line.split('\t'));
      if (rows.some((cells) => cells[SHORT_UNITS.analysed] !== cells[SHORT_UNITS.surface]))
        this.note(file.name, NUMTRANS);
    }
    if (file.format !== 'csv') return undefined;
    const table = describeTable(lines, column);
    this.result.columns ??= table.columns;
    if (table.chosen === undefined) return columnProblem(table, column);
    const [name, line] = [table.columns[table.chosen], table.headerLine];
    this.note(file.name, {
      en: `The text is read from column "${name}", starting on line ${line + 1}.`,
      ja: `「${name}」列の ${line + 1} 行目以降を本文として読み込みます。`,
    });
    return undefined;
  }

  private recognise(
    path: string,
    name: string,
    exported?: ReadOptions,
  ): SourceFile | Exclude<Detection, string> {
    const stats = statSync(path);
    if (!stats.isFile()) return { text: NOT_A_FILE, idle: true };
    if (stats.size > FILE_LIMIT) return { text: TOO_LARGE };
    const { head, encoding } = readHead(path, this.options.encoding ?? exported?.encoding);
    const container = detectContainer(head, name);
    if (typeof container === 'object') return container;
    const file = { path, name, bytes: stats.size, encoding, bom: encodingOfBom(head) !== undefined };
    if (container) return { ...file, format: container, encoding: 'utf-8', newline: '\n' };
    const lines = [...splitLines([head], encoding)]
      .flat()
      .map((line) => (typeof line === 'string' ? line : '\ufffd'));
    const opening = isUtf16(encoding) ? lines.slice(0, 50).join('') : head.toString('latin1', 0, 1024);
    const controls = opening.replace(/[^\0-\b]|[\b]/g, '').length;
    if (controls > 2 || (isUtf16(encoding) && !file.bom && opening.includes('\ufffd')))
      return { text: BINARY, idle: true };
    const readable = lines.filter((line) => line !== '\ufffd');
    // Reading reports the lines that cannot be decoded.
    const detected = readable.length || !lines.length ? detectFormat(readable, name) : 'raw';
    const named = this.options.format ?? exported?.format;
    const isTable = named === 'raw' && detected === 'csv' && /\.[ct]sv$/i.test(name) && this.options.column;
    const isUnreadable = typeof detected === 'object' && (/\.num$/.test(name) || !lines.some(Boolean));
    const format = isTable || isUnreadable ? detected : (named ?? (this.options.column ? 'csv' : detected));
    if (typeof format === 'object') return format;
    const newline =
      /\r\0?\n/.test(head.toString('latin1', 0, head.indexOf(0x0a) + 1 || 1).slice(-3)) ||
      head.includes('\r\0\n')
        ? '\r\n'
        : '\n';
    const source: SourceFile = { ...file, format, newline };
    const problem = this.check(source, lines);
    return problem ? { text: problem } : source;
  }

  /** @param folder The name of the folder that was named, if the file was found in one. */
  private addFile(path: string, name: string, folder?: string, exported?: ReadOptions): void {
    const key = resolve(path);
    if (this.seen.has(key)) return;
    this.seen.add(key);
    try {
      const found = this.recognise(path, name, exported);
      if ('text' in found) {
        this.result[found.idle && folder !== undefined ? 'skipped' : 'problems'].push({
          path,
          text: found.text,
        });
        return;
      }
      // Folders count only when called exactly train, dev or test, since their names are often the user's own.
      const folders = [folder ?? '', ...name.split('/').slice(0, -1)].filter((part) =>
        /^(train|dev|test)$/i.test(part),
      );
      const split = splitOf(folders) ?? splitOf([basename(name)]);
      this.result.files.push(split ? { ...found, split } : found);
    } catch (error) {
      this.result.problems.push(problemOf(path, error));
    }
  }

  add(path: string): void {
    try {
      if (!statSync(path).isDirectory()) return this.addFile(path, basename(path));
      const { files, skipped, problems, ids, manifests } = listFolder(path);
      const { result } = this;
      result.skipped = result.skipped.concat(skipped);
      result.problems = result.problems.concat(problems);
      // KWDLC's release has several sets of lists, and this is the one for its gold annotation.
      if (ids.length) result.ids ??= ids.find((folder) => folder.endsWith('split_for_pas')) ?? ids[0];
      const exports = [...manifests].map(([prefix, manifest]) => ({
        prefix,
        options: readManifest(manifest),
      }));
      const folder = basename(resolve(path));
      for (const file of files) {
        const holder = exports.findLast(
          ({ prefix }) =>
            file.name.startsWith(prefix) && /^(train|dev|test)/.test(file.name.slice(prefix.length)),
        );
        this.addFile(file.path, file.name, folder, holder?.options);
      }
    } catch (error) {
      this.result.problems.push(problemOf(path, error));
    }
  }
}

/** Finds the corpus files among some files and folders, and recognises each from its content. */
export function survey(paths: string[], options: ReadOptions = {}): Survey {
  const surveyor = new Surveyor(options);
  for (const path of paths) surveyor.add(path);
  return surveyor.result;
}
