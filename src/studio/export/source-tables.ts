// Gives an imported CSV, TSV or workbook back whole, with a column of words.
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withMark } from '../../formats/common/name-marks.ts';
import { allRows, bodyTest, type TableFile } from '../../formats/tables/body.ts';
import type { Row } from '../../formats/tables/delimited.ts';
import { addedTo, lineWith } from '../../formats/tables/write-delimited.ts';
import type { CorpusSentence, Encoding, TableLayout } from '../../formats/types.ts';
import { Output, type FileShape } from '../../formats/writing/output.ts';
import { writeWorkbookWith } from '../../formats/tables/write-workbook.ts';
import type { StoredFile } from '../../project/documents.ts';
import type { Project } from '../../project/project.ts';
import { findSentence, type Sentence } from '../../project/sentences.ts';
import { successorsOf } from '../../project/successions.ts';
import { bytesOfFile, type StoredRow } from '../../project/tables.ts';
import { scratchFolder } from '../../scratch.ts';
import { isComplete, wordsOf } from '../../text/gaps.ts';
import type { Message } from '../../text/message.ts';
import type { Ledger } from './ledger.ts';

export interface StoredTable {
  layout: TableLayout;
  rows: StoredRow[];
}

/** Gives a sentence as it leaves. */
type Lookup = (sentence: Sentence) => CorpusSentence;

const UNFINISHED_ROWS: Message = {
  en: 'Rows with an unfinished sentence have no words. Finish them, or let the model fill in the rest.',
  ja: '未完了の文がある行には、語を書き出しません。文を確定するか、残りをモデルで補ってください。',
  cli: 'Rows with an unfinished sentence have no words. Finish them, or let the model decide them with --fill model.',
};

/** What has become of some imported sentences, after splits, joins and exclusions. */
function standing(project: Project, ids: number[]): Sentence[] {
  const found = ids.flatMap((id) => {
    const sentence = findSentence(project, id);
    if (sentence?.state === 'retired') return standing(project, successorsOf(project, id));
    return sentence?.state === 'active' ? [sentence] : [];
  });
  return [...new Map(found.map((sentence) => [sentence.id, sentence])).values()];
}

/** The words of a cell's sentences, with its line breaks. */
function wordsIn(cell: string, sentences: CorpusSentence[]): string {
  let [words, end] = ['', 0];
  for (const { text, gaps, filled } of sentences) {
    const start = cell.indexOf(text, end);
    // A cell that came divided into words does not spell its sentences, and has one a line.
    if (words) words += start < 0 || cell.slice(end, start).includes('\n') ? '\n' : ' ';
    words += wordsOf({ text, gaps: (filled ?? gaps)! })
      .join(' ')
      .split(/[ \t]+/)
      .filter(Boolean)
      .join(' ');
    if (start >= 0) end = start + text.length;
  }
  return words;
}

/** For each row with text, its sentences if all their words are known. */
function finishedRows(project: Project, { rows }: StoredTable, lookUp: Lookup, ledger: Ledger, name: string) {
  const finished = new Map<number, CorpusSentence[]>();
  for (const [line, ...ids] of rows) {
    const sentences = standing(project, ids).map(lookUp);
    if (
      sentences.every(({ gaps, filled }) => filled !== undefined || (gaps !== undefined && isComplete(gaps)))
    )
      finished.set(line, sentences);
    else ledger.lose(UNFINISHED_ROWS, `${name}:${line}`);
  }
  return finished;
}

/** Each row with what the new column holds in it. */
function* withWords(
  file: TableFile,
  finished: Map<number, CorpusSentence[]>,
): Generator<[Row, string | undefined]> {
  const { table } = file;
  const isBody = bodyTest(table);
  // The import has reported the rows that cannot be read, and the export does so again.
  for (const row of allRows(file, () => {})) {
    const words = isBody(row)
      ? wordsIn(row.cells[table.text] ?? '', finished.get(row.line) ?? [])
      : undefined;
    yield [row, addedTo(row, table, words)];
  }
}

export function writeTables(
  project: Project,
  ledger: Ledger,
  { id, encoding }: StoredFile,
  tables: StoredTable[],
  shape: FileShape,
  lookUp: Lookup,
): void {
  const finished = tables.map((table) => finishedRows(project, table, lookUp, ledger, shape.name));
  const scratch = scratchFolder();
  const output = new Output(ledger.folder, shape);
  try {
    const path = join(scratch.path, 'table');
    writeFileSync(path, '');
    for (const bytes of bytesOfFile(project, id)) appendFileSync(path, bytes);
    const sheets = tables.map(({ layout: table }, i) => ({
      table,
      rows: withWords({ path, encoding: encoding as Encoding, table }, finished[i]),
    }));
    const [{ table, rows }] = sheets;
    if (table.sheet !== undefined) {
      for (const [text, example] of writeWorkbookWith(path, sheets, (bytes) => output.writeBytes(bytes)))
        ledger.lose(text, example);
    } else {
      for (const [row, words] of rows) {
        const text = lineWith(row, words, table);
        output.write(text, { text, id: `${shape.name}:${row.line}` });
      }
    }
    const isFilled = finished.some((rows) =>
      [...rows.values()].flat().some(({ filled }) => filled !== undefined),
    );
    ledger.add({ files: [output.finish(isFilled ? withMark(shape.name, 'cuts') : undefined)], losses: [] });
  } finally {
    output.close();
    scratch.remove();
  }
}
