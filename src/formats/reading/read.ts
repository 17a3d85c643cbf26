// Reads a file by its plan.
import { unknownGaps } from '../../text/gaps.ts';
import { type Line, readChunks, type Report, splitLines } from '../bytes/lines.ts';
import { Malformed } from '../bytes/malformed.ts';
import { isBlank } from '../common/format.ts';
import { parseBlock, readCorpus } from '../corpora/read.ts';
import { FORMATS } from '../corpora/registry.ts';
import { docxLines } from '../prose/docx/body.ts';
import { respacer } from '../recognition/detect.ts';
import { fromText } from '../tables/write-delimited.ts';
import {
  type CorpusSentence,
  type FormatName,
  isRawFormat,
  type Problem,
  type SourceFile,
} from '../types.ts';
import { rawCellReader, readRaw } from './read-raw.ts';
import { readTable } from './read-table.ts';

/** The lines of a text file or a Word document, with spaces where another mark divides the words. */
function* linesOf({ path, format, encoding, wordSeparator }: SourceFile): Generator<Line[]> {
  const batches = format === 'docx' ? docxLines(path) : splitLines(readChunks(path), encoding);
  if (!wordSeparator) return yield* batches;
  const respace = respacer(wordSeparator);
  for (const lines of batches) yield lines.map((line) => (typeof line === 'string' ? respace(line) : line));
}

/** Gives the sentences of a table's cell, which has one a line. */
function segmentedCellReader({ wordSeparator, unmarked }: SourceFile, format: FormatName, report: Report) {
  const respace = wordSeparator ? respacer(wordSeparator) : String;
  let variant: boolean | undefined;
  return (cell: string, line: number): CorpusSentence[] => {
    const lines = fromText(cell)
      .split('\n')
      .flatMap((text) => (isBlank(text) ? [] : respace(text)));
    variant ||= FORMATS[format].isVariant?.(lines);
    const sentences = lines.flatMap(
      (text) => parseBlock(format, { lines: [text], line }, report, variant) ?? [],
    );
    // A cell cannot say which cuts a model made, so none counts as gold.
    if (unmarked !== 'cuts') return sentences;
    return sentences.map((sentence) => ({
      ...sentence,
      filled: sentence.gaps,
      gaps: unknownGaps(sentence.text),
    }));
  };
}

/** A file's sentences. One that cannot be read is reported with its line and skipped. */
export function* readSentences(
  file: SourceFile,
  onProblem: (problem: Problem) => void,
): Generator<CorpusSentence> {
  const { path, table, sentences } = file;
  const format = isRawFormat(file.format) ? 'raw' : (file.format as FormatName);
  const report: Report = (text, line) => onProblem({ path, line, text });
  try {
    if (table) {
      const readCell =
        format === 'raw' ? rawCellReader(sentences, report) : segmentedCellReader(file, format, report);
      yield* readTable(file, table, readCell, report);
    } else if (format === 'raw') yield* readRaw(linesOf(file), sentences, report);
    else yield* readCorpus(linesOf(file), format, report, file.unmarked);
  } catch (error) {
    // A fault that leaves the rest of the file unreadable.
    if (!(error instanceof Malformed)) throw error;
    report(error.text, table || file.format === 'docx' ? undefined : error.index + 1);
  }
}
