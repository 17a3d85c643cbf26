// Reads the text column of a table. Each row is a document.
import { parse } from 'node:path';
import type { Report } from '../bytes/lines.ts';
import { allRows, bodyTest } from '../tables/body.ts';
import type { CorpusSentence, SourceFile, TableLayout } from '../types.ts';

const labelIn = (cells: string[], column?: number) =>
  (column !== undefined && cells[column]?.trim().replace(/\s+/g, ' ')) || undefined;

/** @param readCell Gives the sentences of one cell. */
export function* readTable(
  file: SourceFile,
  table: TableLayout,
  readCell: (cell: string, line: number) => CorpusSentence[],
  report: Report,
): Generator<CorpusSentence> {
  const isBody = bodyTest(table);
  const stem = [parse(file.name).name, table.sheet].filter(Boolean).join('-');
  let count = 0;
  for (const row of allRows({ ...file, table }, report)) {
    if (!isBody(row)) continue;
    const { cells, line } = row;
    count++;
    const [document = `${stem}-${count}`, genre] = [labelIn(cells, table.id), labelIn(cells, table.genre)];
    const cell = cells[table.text] ?? '';
    for (const sentence of readCell(table.padded ? cell.replace(/^ /, '') : cell, line)) {
      sentence.document = document;
      sentence.row = line;
      if (genre) sentence.genre = genre;
      yield sentence;
    }
  }
}
