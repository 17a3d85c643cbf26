import { type Line, peek, readChunks, type Report, splitLines } from '../bytes/lines.ts';
import { Malformed } from '../bytes/malformed.ts';
import { isBlank } from '../common/format.ts';
import { parseBlock, readCorpus } from '../corpora/read.ts';
import { FORMATS } from '../corpora/registry.ts';
import { docxLines } from '../prose/docx/body.ts';
import { describeTable, openingCells, tableCells } from '../tables/table.ts';
import type { CorpusSentence, FormatName, Problem, ReadOptions, SourceFile } from '../types.ts';
import { readRaw, readTable } from './read-raw.ts';

function* readColumn(
  source: Generator<Line[]>,
  format: FormatName,
  { column }: ReadOptions,
  report: Report,
): Generator<CorpusSentence> {
  const [head, batches] = peek(source);
  const table = describeTable(head, column);
  const variant = FORMATS[format].isVariant?.(openingCells(head, table));
  for (const { text, line } of tableCells(batches, table)) {
    if (typeof text !== 'string') {
      report(text, line);
      continue;
    }
    for (const part of text.split('\n')) {
      const sentence = !isBlank(part) && parseBlock(format, { lines: [part], line }, report, variant);
      if (sentence) yield sentence;
    }
  }
}

/** A file's sentences. One that cannot be read is reported with its line and skipped. */
export function* readSentences(
  file: SourceFile,
  options: ReadOptions,
  onProblem: (problem: Problem) => void,
): Generator<CorpusSentence> {
  const { path, format, encoding } = file;
  const report: Report = (text, line) => onProblem({ path, line, text });
  const batches = format === 'docx' ? docxLines(path) : splitLines(readChunks(path), encoding);
  try {
    if (format === 'raw' || format === 'docx') yield* readRaw(batches, options, report);
    else if (format === 'csv') yield* readTable(batches, options, report);
    else if (file.inColumn) yield* readColumn(batches, format, options, report);
    else yield* readCorpus(batches, format, report, file.exported === 'filled');
  } catch (error) {
    // A fault that leaves the rest of the file unreadable.
    if (!(error instanceof Malformed)) throw error;
    report(error.text, format === 'docx' ? undefined : error.index + 1);
  }
}
