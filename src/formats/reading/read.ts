import { unknownGaps } from '../../text/gaps.ts';
import { xmlSentences } from '../corpora/bccwj/xml-read.ts';
import { type Block, blocksOf, isTooLong, TOO_LONG } from '../common/blocks.ts';
import { docxLines } from '../prose/docx.ts';
import { Malformed } from '../bytes/malformed.ts';
import { isBlank } from '../common/format.ts';
import { type Line, peek, readChunks, type Report, splitLines } from '../bytes/lines.ts';
import { readRaw, readTable } from './read-raw.ts';
import { FORMATS } from '../corpora/registry.ts';
import { describeTable, openingCells, tableCells } from '../tables/table.ts';
import type { CorpusSentence, FormatName, Problem, ReadOptions, SourceFile } from '../types.ts';

function parseBlock(
  format: FormatName,
  block: Block,
  report: Report,
  variant?: boolean,
): CorpusSentence | null {
  const { lines, line, fault } = block;
  try {
    if (fault) throw new Malformed(fault.text, fault.line - line);
    const sentence = FORMATS[format].parse(lines, variant);
    if (sentence && isTooLong(sentence.text)) throw new Malformed(TOO_LONG);
    return sentence;
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
    report(error.text, line + error.index);
    return null;
  }
}

function* restored(source: Iterable<Line[]>, restore: (line: string) => string): Generator<Line[]> {
  for (const lines of source) yield lines.map((line) => (typeof line === 'string' ? restore(line) : line));
}

function* readBlocks(
  source: Generator<Line[]>,
  format: FormatName,
  report: Report,
  filled = false,
): Generator<CorpusSentence> {
  const { restore, isVariant } = FORMATS[format];
  const lines = restore ? restored(source, restore) : source;
  const [head, batches] = isVariant ? peek(lines) : [[], lines];
  const variant = isVariant?.(head);
  let document: string | undefined;
  for (const block of blocksOf(batches, FORMATS[format].framing)) {
    const sentence = parseBlock(format, block, report, variant);
    if (!sentence) continue;
    // Where the format cannot say which cuts a model made, none counts as gold.
    if (filled && !FORMATS[format].marksFilled)
      [sentence.filled, sentence.gaps] = [sentence.gaps, unknownGaps(sentence.text)];
    // CoNLL-U names a document only at its first sentence.
    if (format === 'conllu' && (document = sentence.document ?? document)) sentence.document = document;
    yield sentence;
  }
}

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

function* readXml(batches: Iterable<Line[]>, report: Report): Generator<CorpusSentence> {
  function* texts() {
    let count = 0;
    for (const lines of batches) {
      for (const [i, line] of lines.entries())
        if (typeof line !== 'string') throw new Malformed(line, count + i);
      count += lines.length;
      yield `${(lines as string[]).join('\n')}\n`;
    }
  }
  for (const { source, line, sample } of xmlSentences(texts())) {
    const sentence = parseBlock('bccwj-xml', { lines: [source], line }, report);
    const genre = sample?.match(/^[A-Z]{2}(?=\w{2}_\d{5}$)/)?.[0];
    if (sentence) yield { ...(sample && { document: sample }), ...(genre && { genre }), ...sentence };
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
    else if (format === 'bccwj-xml') yield* readXml(batches, report);
    else yield* readBlocks(batches, format, report, file.exported === 'filled');
  } catch (error) {
    // A fault that leaves the rest of the file unreadable.
    if (!(error instanceof Malformed)) throw error;
    report(error.text, format === 'docx' ? undefined : error.index + 1);
  }
}
