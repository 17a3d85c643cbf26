// The one reader of dictionaries, for training and for the project's own words.
import { statSync } from 'node:fs';
import { faultOfWord, trimmedWord } from '../../text/dictionary-word.ts';
import { KiremeError, located, type Message } from '../../text/message.ts';
import { problemError, STANDARD_INPUT } from '../bytes/lines.ts';
import { Malformed } from '../bytes/malformed.ts';
import { listFolder } from '../recognition/walk.ts';
import { delimiterOf, ONE_COLUMN } from '../tables/delimited.ts';
import { readTables, type Table } from '../tables/rows.ts';
import type { Encoding } from '../types.ts';
import { findHeader, glossaryLayoutOf, type GlossaryOptions } from './glossary.ts';
import type { Entry, Layout } from './layout.ts';
import { type DictionaryReport, LeftOut } from './report.ts';
import { IME_HEADER, toolLayoutOf } from './tools.ts';

export interface DictionaryOptions extends GlossaryOptions {
  encoding?: Encoding;
  /** Longer words are left out. */
  longest?: number;
}

/** Debian's JUMAN dictionary has a few broken lines. Many more mean that the file is something else. */
const MOST_BROKEN = 0.05;

const NO_FILES: Message = {
  en: 'The folder has no .csv, .tsv, .txt or .xlsx file. Name a word list, or the CSV source of a MeCab dictionary.',
  ja: '.csv、.tsv、.txt、.xlsx のファイルがありません。単語リストか、MeCab 辞書の CSV ソースを指定してください。',
};
const NO_WORDS: Message = {
  en: 'There are no words here. Give a word list, a glossary, or the dictionary of an analyser or an input method.',
  ja: '単語がありません。単語リスト、用語集、形態素解析器や日本語入力の辞書を指定してください。',
};
const BROKEN_BYTES: Message = { en: 'The row is damaged.', ja: '行が壊れています。' };

function filesIn(path: string): string[] {
  if (path === '-' || !statSync(path).isDirectory()) return [path];
  const { files, problems } = listFolder(path);
  if (problems.length) throw problemError(problems[0]);
  const paths = files.map((file) => file.path).filter((file) => /\.(csv|tsv|txt|xlsx)$/i.test(file));
  if (!paths.length) throw new KiremeError(located(path, NO_FILES));
  return paths;
}

const isCsv = (file: string) => /\.csv$/i.test(file);

/** Many rows may have only a word, so a lack of columns proves nothing. In a plain list, 1,000 is one word. */
const delimiterFor = (file: string) => (lines: string[]) => {
  if (IME_HEADER.test(lines[0] ?? '') && !isCsv(file)) return '\t';
  const rows = lines.filter((line) => !/^[!#]/.test(line) && !/^\d{1,3}(,\d{3})+[^,]*$/.test(line));
  const found = delimiterOf(rows);
  return found !== ONE_COLUMN ? found : isCsv(file) ? ',' : '\t';
};

function layoutOf(path: string, { opening, sheet }: Table, options: GlossaryOptions): Layout {
  const isSpreadsheet = sheet !== undefined || isCsv(path);
  const rows = opening.map(({ cells }) => cells);
  const hasHeader = findHeader(opening, isSpreadsheet) >= 0;
  try {
    return toolLayoutOf(rows, hasHeader) ?? glossaryLayoutOf(opening, isSpreadsheet, options);
  } catch (error) {
    throw error instanceof Malformed ? problemError({ path, text: error.text }) : error;
  }
}

function* readFile(file: string, options: DictionaryOptions, take: (entry: Entry, file: string) => void) {
  const path = file === '-' ? STANDARD_INPUT : file;
  let leftOut = new LeftOut();
  let broken: { count: number; first: Error } | undefined;
  const tables = readTables(file === '-' ? null : file, {
    encoding: options.encoding,
    delimiter: delimiterFor(file),
    onProblem(problem) {
      (broken ??= { count: 0, first: problemError(problem) }).count++;
      leftOut.add(BROKEN_BYTES, problem.line);
    },
  });
  for (const table of tables) {
    const layout = layoutOf(path, table, options);
    const { kind, column, header, columns, firstLine = 0 } = layout;
    let words = 0;
    for (const { cells, line } of table.rows) {
      if (line < firstLine || layout.isComment?.(cells[0])) continue;
      const entries = layout.entriesOf(cells);
      if (!Array.isArray(entries)) leftOut.add(entries, line, cells[0]);
      else
        for (const entry of entries) {
          entry.word = trimmedWord(entry.word);
          const fault = faultOfWord(entry.word, options.longest);
          if (fault) leftOut.add(fault, line, entry.word);
          else take(entry, path);
          words += +!fault;
        }
    }
    if (broken && broken.count > (words + broken.count) * MOST_BROKEN) throw broken.first;
    yield { path, sheet: table.sheet, kind, column, header, columns, words, leftOut: leftOut.groups() };
    leftOut = new LeftOut();
  }
}

/** Hands over each word of the files and folders. A path of `-` is standard input. */
export function readEntries(
  paths: readonly string[],
  options: DictionaryOptions,
  take: (entry: Entry, file: string) => void,
): DictionaryReport[] {
  return paths.flatMap((path) => {
    const reports = filesIn(path).flatMap((file) => [...readFile(file, options, take)]);
    if (reports.some(({ words, leftOut }) => words || leftOut.length)) return reports;
    throw new KiremeError(located(path === '-' ? STANDARD_INPUT : path, NO_WORDS));
  });
}
