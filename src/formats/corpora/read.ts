// Turns the lines of a file in a known format into sentences.
import { unknownGaps } from '../../text/gaps.ts';
import { type Line, peek, type Report } from '../bytes/lines.ts';
import { Malformed } from '../bytes/malformed.ts';
import { blocksOf, idOnLine, isTooLong, TOO_LONG } from '../common/blocks.ts';
import type { Block } from '../common/format.ts';
import type { CorpusSentence, FormatName, Supplied } from '../types.ts';
import { NO_REGISTER } from './bccwj/columns.ts';
import { xmlSentences } from './bccwj/xml-read.ts';
import { namesOf } from './knp/parse.ts';
import { FORMATS } from './registry.ts';

/** The sentence in a block. One that cannot be read is reported. */
export function parseBlock(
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

/** Where the file does not mark what a model made, nothing of that kind counts as gold. */
function distrust(sentence: CorpusSentence, format: FormatName, supplied: Supplied): void {
  const { attributes } = FORMATS[format];
  if (supplied === 'cuts') {
    [sentence.filled, sentence.gaps] = [sentence.gaps, unknownGaps(sentence.text)];
  } else if (attributes && sentence.original) {
    sentence.supplied = attributes(sentence.original.lines.split('\n'));
    delete sentence.original;
  }
}

function* readBlocks(
  source: Generator<Line[]>,
  format: FormatName,
  report: Report,
  unmarked?: Supplied,
): Generator<CorpusSentence> {
  const { restore, isVariant, variantBlocks, framing, inline } = FORMATS[format];
  const lines = restore ? restored(source, restore) : source;
  const [head, batches] = isVariant ? peek(lines) : [[], lines];
  const variant = isVariant?.(head);
  let document: string | undefined;
  let announced: string | undefined;
  for (const block of variant && variantBlocks ? variantBlocks(batches) : blocksOf(batches, framing)) {
    const id = announced;
    announced = inline && idOnLine(block.lines[0]);
    const sentence = !announced && parseBlock(format, block, report, variant);
    if (!sentence) continue;
    if (id) Object.assign(sentence, namesOf(id, 'knp'));
    if (unmarked) distrust(sentence, format, unmarked);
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
    const hasGenre = genre && genre !== NO_REGISTER;
    if (sentence) yield { ...(sample && { document: sample }), ...(hasGenre && { genre }), ...sentence };
  }
}

/** @param unmarked What a model made in the file, if only its name or its export's manifest says so. */
export const readCorpus = (
  source: Generator<Line[]>,
  format: FormatName,
  report: Report,
  unmarked?: Supplied,
): Generator<CorpusSentence> =>
  format === 'bccwj-xml' ? readXml(source, report) : readBlocks(source, format, report, unmarked);
