import { isBlank } from '../../formats/common/format.ts';
import type { Sink } from '../../formats/writing/output.ts';
import { FORMATS } from '../../formats/corpora/registry.ts';
import type { CorpusSentence, FormatName } from '../../formats/types.ts';
import { writeStream } from '../../formats/writing/write.ts';
import type { Model } from '../../model/types.ts';
import type { WordAttributes } from '../../text/corpus.ts';
import type { Message } from '../../text/message.ts';
import type { Batch, Written } from './batch.ts';

/** Tagging takes longer than cutting, so a format that reads well without tags gets them only when asked. */
const getsTags = (format: FormatName, asked?: boolean): boolean =>
  FORMATS[format].holds.includes('pos') && (asked ?? !/^(jsonl|kytea|vaporetto)/.test(format));

/** They are tagged as they are taken, so that a sentence's words are soon garbage, which is cheap to collect. */
export function* sentencesOf(
  model: Model,
  { lines, offset }: Batch,
  format: FormatName,
  tags?: boolean,
): Generator<CorpusSentence> {
  const { marksFilled, holds } = FORMATS[format];
  const conjugates = holds.includes('conjugationForm');
  const held = ({ start, end, pos, conjugationType, conjugationForm }: WordAttributes): WordAttributes =>
    conjugates ? { start, end, pos, conjugationType, conjugationForm } : { start, end, pos };
  const withTags = model.hasTags && getsTags(format, tags);
  for (const [i, gaps] of model.cutAll(lines).entries()) {
    const [id, text] = [String(offset + i + 1), lines[i]];
    const attributes = withTags
      ? model
          .tag(text, gaps)
          .filter(({ pos }) => pos)
          .map(held)
      : undefined;
    // A model's cuts are not gold, and a format that can say so does.
    yield marksFilled ? { id, text, filled: gaps, attributes } : { id, text, gaps, attributes };
  }
}

/** A blank line stays one, where the format has a way to say so. */
export function writeBatch(sentences: Iterator<CorpusSentence>, format: FormatName): Written {
  const blank = Buffer.from(FORMATS[format].framing.by === 'line' ? '\n' : format === 'mecab' ? 'EOS\n' : '');
  const chunks: Uint8Array[] = [];
  const losses: Message[] = [];
  let next = sentences.next();
  function* untilBlank(): Generator<CorpusSentence> {
    for (; !next.done && (format === 'jsonl' || !isBlank(next.value.text)); next = sentences.next())
      yield next.value;
  }
  for (; !next.done; next = sentences.next()) {
    losses.push(
      ...writeStream(untilBlank(), { format }, (bytes) => chunks.push(bytes)).losses.map(({ text }) => text),
    );
    if (!next.done) chunks.push(blank);
  }
  return { bytes: Buffer.concat(chunks), losses };
}

/** For a format with one writer. Returns what it could not hold. */
export function writeWhole(batches: Iterable<CorpusSentence[]>, format: FormatName, sink: Sink): Message[] {
  function* sentences(): Generator<CorpusSentence> {
    for (const batch of batches) yield* batch.filter(({ text }) => !isBlank(text));
  }
  return writeStream(sentences(), { format }, sink).losses.map(({ text }) => text);
}
