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
import type { Gaps } from '../../text/gaps.ts';
import type { Message } from '../../text/message.ts';
import { type Batch, type Segmenter, wantsFields, type Written } from './batch.ts';
import { DIVIDED, LONGEST_WHOLE, longestIn, piecesOf, tooLong } from './long-lines.ts';

export interface Target {
  format: FormatName;
  tags?: boolean;
}

const fieldsFor = ({ fields }: Engine, { format, tags }: Target): FieldName[] =>
  wantsFields(format, tags) ? fields.filter((field) => FORMATS[format].holds.includes(field)) : [];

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
function* sentencesOf(engine: Engine, { lines, offset }: Batch, target: Target): Generator<CorpusSentence> {
  const { marksFilled, framing } = FORMATS[target.format];
  const fields = fieldsFor(engine, target);
  const longest = framing.by === 'line' ? longestIn(target.format, fields.length > 0) : Infinity;
  function sentenceOf(id: string, text: string, gaps: Gaps): CorpusSentence {
    const attributes = fields.length ? attributesOf(engine.tag(text, gaps), fields) : undefined;
    // A model's cuts are not gold, and a format that can say so does.
    return marksFilled ? { id, text, filled: gaps, attributes } : { id, text, gaps, attributes };
  }
  for (const [i, gaps] of engine.cutAll(lines).entries()) {
    const [id, text] = [String(offset + i + 1), lines[i]];
    if (text.length > longest) throw refusal({ id, text }, tooLong(longest));
    let count = 0;
    if (framing.by === 'line' || text.length <= LONGEST_WHOLE) yield sentenceOf(id, text, gaps);
    else
      for (const piece of piecesOf({ text, gaps }))
        yield sentenceOf(`${id}-${++count}`, piece.text, piece.gaps);
  }
}

const isPiece = ({ id = '' }: CorpusSentence): boolean => id.includes('-');

/** For a format with one writer. The pieces of a long line come one by one, so that they need not all be held. */
export function* inGroups(engine: Engine, batch: Batch, target: Target): Generator<CorpusSentence[]> {
  const group: CorpusSentence[] = [];
  for (const sentence of sentencesOf(engine, batch, target)) {
    group.push(sentence);
    if (isPiece(sentence)) yield group.splice(0);
  }
  yield group;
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
  const isAtBlank = () => !next.done && format !== 'jsonl' && isBlank(next.value.text);
  let wasPiece = false;
  function* run(): Generator<CorpusSentence> {
    for (wasPiece = false; !next.done && !isAtBlank() && !wasPiece; next = sentences.next()) {
      wasPiece = isPiece(next.value);
      yield next.value;
    }
  }
  while (!next.done) {
    const chunks: Uint8Array[] = [];
    const losses = writeStream(run(), options, (bytes) => chunks.push(bytes)).losses.map(({ text }) => text);
    for (; isAtBlank(); next = sentences.next()) chunks.push(Buffer.from(blankIn(format)));
    yield { bytes: Buffer.concat(chunks), losses: wasPiece ? [...losses, DIVIDED] : losses };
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
  let isDivided = false;
  function* sentences(): Generator<CorpusSentence> {
    for (const batch of batches) {
      isDivided ||= batch.some(isPiece);
      yield* batch.filter(({ text }) => !isBlank(text));
    }
  }
  const losses = writeStream(sentences(), { format }, sink).losses.map(({ text }) => text);
  return isDivided ? [...losses, DIVIDED] : losses;
}
