import { encodabilityIn } from '../bytes/encodings.ts';
import type { OutputSentence, Writer, WriterContext } from '../common/format.ts';
import { withMark } from '../common/name-marks.ts';
import { pickFields } from '../common/tokens.ts';
import { FORMATS } from '../corpora/registry.ts';
import type { CorpusSentence, Encoding, FormatName, Supplied, WriteResult, WrittenFile } from '../types.ts';
import { fitToFormat, suppliedTo } from './fit.ts';
import { LossCounter } from './losses.ts';
import { type Destination, type FileShape, Output, type Sink } from './output.ts';
import { TRAITS } from './traits.ts';

/** What a caller may know of all the words, and how it follows what is written. */
export interface WriteOptions extends Pick<WriterContext, 'standard' | 'fields'> {
  /** Whether a file that cannot mark what a model made in it gets a name that does. */
  marksNames?: boolean;
  /** `lines` lacks those that came `spelled`. */
  onWritten?(sentence: OutputSentence, lines: string, format: FormatName): void;
}

export interface CorpusTarget extends WriteOptions {
  format: FormatName;
  /** Null writes nothing, and only reports. */
  folder: string | null;
  /** The start of every name in the folder, such as `train`. */
  name: string;
  /** The format's own when absent. */
  encoding?: Encoding;
}

export interface FileTarget extends FileShape {
  format: FormatName;
}

/** Links between sentences are kept within this many sentences of one document. */
const DOCUMENT_LIMIT = 20_000;
const BARE_LIMIT = 50;

const needsWriter = (output?: OutputSentence): output is OutputSentence =>
  !!output && !output.sentence.spelled;

/** A model's guess is not worth stopping for, so one that the encoding lacks stays unknown. */
function suppliedWithin(encoding: Encoding): (sentence: CorpusSentence) => CorpusSentence {
  const isEncodable = encodabilityIn(encoding);
  return (sentence) =>
    sentence.supplied?.length
      ? { ...sentence, supplied: pickFields(sentence.supplied, (word, field) => isEncodable(word[field]!)) }
      : sentence;
}

/** One run of a format's writer, over any number of files. */
class Run {
  readonly files: WrittenFile[] = [];
  sentences = 0;
  private writer?: { instance: Writer; format: FormatName; encoding: Encoding };
  private file?: Output;
  /** What the name of `file` is to mark. */
  private unmarked?: Supplied;
  /** A document that waits for its last sentence, and the files that it goes to. */
  private waiting: { output?: OutputSentence; target: FileTarget }[] = [];
  private document?: string;
  private linked = false;

  constructor(
    private readonly destination: Destination,
    private readonly ownLayout: boolean,
    private readonly options: WriteOptions,
    readonly losses = new LossCounter(),
  ) {}

  add(sentences: Iterable<CorpusSentence>, target: FileTarget): void {
    const { format, encoding } = target;
    const { losses, ownLayout } = this;
    if (this.writer?.format !== format || this.writer.encoding !== encoding) {
      this.finish();
      const { standard, fields } = this.options;
      this.writer = {
        instance: FORMATS[format].writer({ losses, encoding, ownLayout, standard, fields }),
        format,
        encoding,
      };
    }
    const { instance } = this.writer;
    // A file is written even if it gets no sentence.
    if (!ownLayout || !instance.place) this.waiting.push({ target });
    const fit = encoding.startsWith('utf') ? undefined : suppliedWithin(encoding);
    for (const sentence of sentences) {
      const output = fitToFormat(fit?.(sentence) ?? sentence, format, losses);
      if (!output) continue;
      if (sentence.document !== this.document || this.waiting.length >= DOCUMENT_LIMIT) this.flush();
      this.document = sentence.document;
      this.waiting.push({ output, target });
      this.linked ||= sentence.original !== undefined;
      // Only imported lines hold links, so new text need not wait for the end of its document.
      if (!instance.preview || (!this.linked && this.waiting.length >= BARE_LIMIT)) this.flush();
    }
  }

  private flush(): void {
    const writer = this.writer?.instance;
    if (!writer) return;
    const waiting = this.waiting.splice(0);
    this.linked = false;
    const document = writer.preview && waiting.map(({ output }) => output).filter(needsWriter);
    if (document?.length) writer.preview?.(document);
    for (const { output, target } of waiting) {
      const placed = output && this.ownLayout && writer.place?.(output);
      const name = placed ? `${target.name}/${placed}` : target.name;
      if (!output || this.file?.shape.name !== name) {
        this.endFile();
        this.file = new Output(this.destination, { ...target, name }, this.losses);
      }
      if (!output) continue;
      const { spelled } = output.sentence;
      const text = spelled ? (writer.opening?.(output) ?? '') : writer.write(output);
      if (spelled) this.file.writeSpelled(text, spelled.bytes);
      else if (text) this.file.write(text, output.sentence);
      else continue;
      if (this.options.marksNames && !FORMATS[target.format].marksFilled && this.unmarked !== 'cuts')
        this.unmarked = suppliedTo(output, target.format) ?? this.unmarked;
      this.options.onWritten?.(output, text, target.format);
      this.sentences++;
    }
  }

  private endFile(): void {
    if (!this.file) return;
    this.file.write(this.writer?.instance.close?.() ?? '');
    this.files.push(this.file.finish(this.unmarked && withMark(this.file.shape.name, this.unmarked)));
    this.unmarked = undefined;
    this.close();
  }

  finish(): void {
    this.flush();
    this.endFile();
  }

  close(): void {
    this.file?.close();
    this.file = undefined;
  }
}

export type FileContents = FileTarget & { sentences: Iterable<CorpusSentence> };

function write(
  files: Iterable<FileContents>,
  destination: Destination,
  ownLayout: boolean,
  options: WriteOptions,
): WriteResult {
  const run = new Run(destination, ownLayout, options);
  try {
    for (const { sentences, ...target } of files) run.add(sentences, target);
    run.finish();
  } finally {
    run.close();
  }
  return { files: run.files, sentences: run.sentences, losses: run.losses.list() };
}

/**
 * Writes one split in its corpus's own layout, file names and encoding. A sentence that the format cannot hold
 * throws a KiremeError with the code `unwritable`, and what was written until then stays for the caller to remove.
 */
export function writeCorpus(sentences: Iterable<CorpusSentence>, target: CorpusTarget): WriteResult {
  const { format, folder, encoding = TRAITS[format].encoding } = target;
  return write(
    [{ sentences, format, encoding, name: target.name + FORMATS[format].suffix }],
    folder,
    true,
    target,
  );
}

/**
 * Writes sentences to the files that the caller names. Links are kept between consecutive files, so a corpus
 * with a file for each sentence, such as KNBC, must be written in one call.
 */
export const writeFiles = (
  files: Iterable<FileContents>,
  folder: string | null,
  options: WriteOptions = {},
): WriteResult => write(files, folder, false, options);

export const writeFile = (
  sentences: Iterable<CorpusSentence>,
  target: FileTarget & { folder: string | null },
): WriteResult => writeFiles([{ ...target, sentences }], target.folder);

export function writeStream(
  sentences: Iterable<CorpusSentence>,
  target: WriteOptions & { format: FormatName; encoding?: Encoding },
  sink: Sink,
): WriteResult {
  const { format, encoding = 'utf-8' } = target;
  return write([{ sentences, format, encoding, name: '-' }], sink, false, target);
}
