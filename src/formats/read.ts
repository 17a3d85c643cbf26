import { lengthOf, unknownGaps } from '../text/gaps.ts';
import type { Message } from '../text/message.ts';
import { xmlSentences } from './bccwj/xml-read.ts';
import { type Block, blocksOf, TOO_LONG } from './blocks.ts';
import { docxLines } from './docx.ts';
import { Malformed, SENTENCE_LIMIT } from './format.ts';
import { type Line, LINE_LIMIT, readChunks, splitLines } from './lines.ts';
import { FORMATS } from './registry.ts';
import { cutSentences, hasText, unwrapJoint, wrapWidth } from './sentences.ts';
import { columnProblem, describeTable, tableCells } from './table.ts';
import type { CorpusSentence, FormatName, Problem, ReadOptions, SourceFile } from './types.ts';

type Report = (text: Message, line?: number) => void;

const isTooLong = (text: string) => text.length > SENTENCE_LIMIT && lengthOf(text) > SENTENCE_LIMIT;

/** The opening lines, and all the batches including theirs. */
function peek(batches: Generator<Line[]>): [string[], Generator<Line[]>] {
  const first = batches.next();
  const opening = first.done ? [] : first.value;
  function* all() {
    try {
      yield opening;
      yield* batches;
    } finally {
      batches.return(undefined);
    }
  }
  return [opening.map((line) => (typeof line === 'string' ? line : '')), all()];
}

/** Turns lines of raw text into sentences. */
class RawText {
  private sentences: CorpusSentence[] = [];
  private paragraph = { text: '', line: 0 };
  private previous = '';

  constructor(
    private readonly mode: ReadOptions['sentences'],
    private readonly width: number,
    private readonly report: Report,
  ) {}

  add(text: Line, line: number): void {
    if (typeof text !== 'string' || !hasText(text)) {
      this.endParagraph();
      if (typeof text !== 'string') this.report(text, line);
    } else if (this.mode !== 'unwrap') this.cut(text, line);
    else {
      const joint = this.paragraph.text ? unwrapJoint(this.previous, text, this.width) : null;
      if (joint === null) this.endParagraph();
      this.paragraph.line ||= line;
      this.paragraph.text += (joint ?? '') + text;
      this.previous = text;
      // A paragraph that goes on for ever is cut at the next sentence end.
      if (this.paragraph.text.length > (text.endsWith('。') ? SENTENCE_LIMIT : LINE_LIMIT))
        this.endParagraph();
    }
  }

  endParagraph(): void {
    if (this.paragraph.text) this.cut(this.paragraph.text, this.paragraph.line);
    this.paragraph = { text: '', line: 0 };
  }

  take(): CorpusSentence[] {
    return this.sentences.splice(0);
  }

  private cut(paragraph: string, line: number): void {
    for (const text of this.mode === 'lines' ? [paragraph] : cutSentences(paragraph)) {
      if (isTooLong(text)) this.report(TOO_LONG, line);
      else this.sentences.push({ text });
    }
  }
}

function* readRaw(
  source: Generator<Line[]>,
  options: ReadOptions,
  report: Report,
): Generator<CorpusSentence> {
  const [head, batches] = peek(source);
  const raw = new RawText(options.sentences, options.sentences === 'unwrap' ? wrapWidth(head) : 0, report);
  let number = 0;
  for (const lines of batches) {
    for (const line of lines) raw.add(line, ++number);
    yield* raw.take();
  }
  raw.endParagraph();
  yield* raw.take();
}

function* readTable(
  source: Generator<Line[]>,
  options: ReadOptions,
  report: Report,
): Generator<CorpusSentence> {
  const [head, batches] = peek(source);
  const table = describeTable(head, options.column);
  if (table.chosen === undefined) {
    source.return(undefined);
    if (table.columns.length) report(columnProblem(table, options.column));
    return;
  }
  const raw = new RawText(options.sentences, 0, report);
  for (const { text, line } of tableCells(batches, table)) {
    for (const part of typeof text === 'string' ? text.split('\n') : [text]) raw.add(part, line);
    raw.endParagraph();
    yield* raw.take();
  }
}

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

function* readBlocks(
  source: Generator<Line[]>,
  format: FormatName,
  report: Report,
  filled = false,
): Generator<CorpusSentence> {
  const [head, batches] = FORMATS[format].isVariant ? peek(source) : [[], source];
  const variant = FORMATS[format].isVariant?.(head);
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
    else if (format === 'bccwj-xml') yield* readXml(batches, report);
    else yield* readBlocks(batches, format, report, file.exported === 'filled');
  } catch (error) {
    // A fault that leaves the rest of the file unreadable.
    if (!(error instanceof Malformed)) throw error;
    report(error.text, format === 'docx' ? undefined : error.index + 1);
  }
}
