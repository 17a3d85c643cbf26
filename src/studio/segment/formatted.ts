import { isBlank } from '../../formats/common/format.ts';
import { refusal, UNSPELLABLE_ATTRIBUTE } from '../../formats/common/unwritable.ts';
import { FORMATS } from '../../formats/corpora/registry.ts';
import type { CorpusSentence, FormatName } from '../../formats/types.ts';
import type { Sink } from '../../formats/writing/output.ts';
import { writeStream } from '../../formats/writing/write.ts';
import type { Engine } from '../../model/engine.ts';
import { LineWriter } from '../../model/line-writer.ts';
import type { TaggedWord } from '../../model/types.ts';
import type { FieldName, WordAttributes } from '../../text/corpus.ts';
import type { Message } from '../../text/message.ts';
import type { Batch, Segmenter, Written } from './batch.ts';

export interface Target {
  format: FormatName;
  tags?: boolean;
}

/** In UTF-16 units. A format's own writer holds several objects for each word of a sentence. */
const LONGEST_TAGGED = 200_000;
const TOO_LONG: Message = {
  en: 'The line is too long to be written with its fields in this format. Break it into lines of under 200,000 characters.',
  ja: 'この形式で品詞などを付けて書き出すには、行が長すぎます。改行を入れて 20 万文字未満にしてください。',
};

/** Fields take longer than cuts, so a format that reads well without them gets them only when asked. */
function fieldsFor({ fields }: Engine, { format, tags }: Target): FieldName[] {
  const isWanted = tags ?? !/^(jsonl|kytea|vaporetto)/.test(format);
  return isWanted ? fields.filter((field) => FORMATS[format].holds.includes(field)) : [];
}

function attributesOf(words: TaggedWord[], fields: FieldName[]): WordAttributes[] {
  const attributes: WordAttributes[] = [];
  for (const word of words) {
    let held: WordAttributes | undefined;
    for (const field of fields)
      if (word[field] !== undefined) (held ??= { start: word.start, end: word.end })[field] = word[field];
    if (held) attributes.push(held);
  }
  return attributes;
}

/** They are tagged as they are taken, so that a sentence's words are soon garbage, which is cheap to collect. */
export function* sentencesOf(
  engine: Engine,
  { lines, offset }: Batch,
  target: Target,
): Generator<CorpusSentence> {
  const { marksFilled } = FORMATS[target.format];
  const fields = fieldsFor(engine, target);
  for (const [i, gaps] of engine.cutAll(lines).entries()) {
    const [id, text] = [String(offset + i + 1), lines[i]];
    if (fields.length && text.length > LONGEST_TAGGED) throw refusal({ id, text }, TOO_LONG);
    const attributes = fields.length ? attributesOf(engine.tag(text, gaps), fields) : undefined;
    // A model's cuts are not gold, and a format that can say so does.
    yield marksFilled ? { id, text, filled: gaps, attributes } : { id, text, gaps, attributes };
  }
}

/** A blank line stays one, where the format has a way to say so. */
const blankIn = (format: FormatName): string =>
  FORMATS[format].framing.by === 'line' ? '\n' : format === 'mecab' ? 'EOS\n' : '';

/** Writes a batch with the format's own writer. */
export function* byWriter(engine: Engine, batch: Batch, target: Target): Generator<Written> {
  const { format } = target;
  const options = { format, standard: engine.info.standard, fields: fieldsFor(engine, target) };
  const sentences = sentencesOf(engine, batch, target);
  let next = sentences.next();
  function* untilBlank(): Generator<CorpusSentence> {
    for (; !next.done && (format === 'jsonl' || !isBlank(next.value.text)); next = sentences.next())
      yield next.value;
  }
  for (; !next.done; next = sentences.next()) {
    const chunks: Uint8Array[] = [];
    const { losses } = writeStream(untilBlank(), options, (bytes) => chunks.push(bytes));
    if (!next.done) chunks.push(Buffer.from(blankIn(format)));
    yield { bytes: Buffer.concat(chunks), losses: losses.map(({ text }) => text) };
  }
}

/** The engine writes a format that has a template, and leaves only the awkward lines to the format's writer. */
export function formatter(engine: Engine, target: Target): Segmenter {
  const fields = fieldsFor(engine, target);
  const template = FORMATS[target.format].template?.(engine.info.standard, fields);
  if (!template) return (batch) => byWriter(engine, batch, target);
  const writer = new LineWriter(engine, template, {
    blank: blankIn(target.format),
    withFields: fields.length > 0,
  });
  return function* ({ lines, offset }) {
    const awkward = lines.map((line) => template.isAwkward(line));
    for (let start = 0, end = 0; start < lines.length; start = end) {
      while (awkward[end] === awkward[start]) end++;
      const run = { lines: lines.slice(start, end), offset: offset + start };
      if (awkward[start]) yield* byWriter(engine, run, target);
      else for (const bytes of writer.write(run.lines, run.offset + 1)) yield { bytes, losses: [] };
    }
    if (writer.dropped) yield { bytes: new Uint8Array(), losses: [UNSPELLABLE_ATTRIBUTE] };
  };
}

/** For a format with one writer. Returns what it could not hold. */
export function writeWhole(batches: Iterable<CorpusSentence[]>, format: FormatName, sink: Sink): Message[] {
  function* sentences(): Generator<CorpusSentence> {
    for (const batch of batches) yield* batch.filter(({ text }) => !isBlank(text));
  }
  return writeStream(sentences(), { format }, sink).losses.map(({ text }) => text);
}
