import type { FieldName } from '../text/corpus.ts';
import { type Gaps, slicer, type Span } from '../text/gaps.ts';
import { Decoder } from './decoder.ts';
import { encodeModel, type ModelFile, parseModel, sectionOf } from './file.ts';
import { loadLstm } from './networks/lstm/emitter.ts';
import { loadPaper } from './networks/paper/emitter.ts';
import { wordLines } from './recipe.ts';
import { checked, errorOf, Status } from './status.ts';
import type { ListedWord, ModelInfo, TaggedWord, Word } from './types.ts';
import { classesAt, Vocabulary } from './vocabulary.ts';
import { WordTable } from './word-table.ts';

const [WITH_FIELDS, WITH_MARGINS] = [1, 2];

/** Up to 1,024 words of a text, less its blanks. */
export interface Part {
  /** The address of the kernel's `Sentence`. */
  sentence: number;
  words: (Span & { text: string })[];
}

/** Half a surrogate pair has no UTF-8, so the engine saw U+FFFD in its place. */
function spelledAs<W extends Span & { text: string }>(text: string, words: W[]): W[] {
  if (text.isWellFormed()) return words;
  const slice = slicer(text);
  return words.map((word) => ({ ...word, text: slice(word) }));
}

const asListed = (word: string | ListedWord): ListedWord => (typeof word === 'string' ? { word } : word);

/** An instance of the engine with a model in it. A file that cannot be used is refused with a `KiremeError`. */
export class Engine extends Decoder {
  readonly info: ModelInfo;
  readonly fields: FieldName[];
  private readonly table = new WordTable(this);
  private readonly place: [at: number, size: number];
  private parsed?: { buffer: ArrayBuffer; file: ModelFile };

  constructor(bytes: Uint8Array) {
    super();
    const at = this.run.modelRoom(bytes.length);
    if (!at) throw errorOf(Status.NotAModel);
    this.place = [at, bytes.length];
    this.bytesAt(...this.place).set(bytes);
    try {
      const status = this.run.openModel();
      if (status !== Status.NeedsHost) checked(status);
      else if (this.file.network.kind === 'paper') this.useEmitter(loadPaper(this.file));
      else this.useEmitter(loadLstm(this.file, new Vocabulary(this.file)));
      const json = new TextDecoder().decode(this.output(this.run.describeModel()));
      ({ info: this.info, fields: this.fields } = JSON.parse(json) as Pick<Engine, 'info' | 'fields'>);
    } catch (error) {
      // Only a file whose checksum fits its faults gets this far.
      throw error instanceof WebAssembly.RuntimeError || error instanceof SyntaxError
        ? errorOf(Status.Damaged)
        : error;
    }
  }

  /** Its sections are views of the engine's memory, valid until the next call. */
  get file(): ModelFile {
    const { buffer } = this;
    if (this.parsed?.buffer !== buffer)
      this.parsed = { buffer, file: parseModel(this.bytesAt(...this.place)) };
    return this.parsed.file;
  }

  segment(text: string): Word[] {
    this.read([text]);
    return spelledAs(
      text,
      this.table.words(checked(this.run.writeWords(WITH_MARGINS)), this.info.calibration),
    );
  }

  tag(text: string, decided?: Gaps): TaggedWord[] {
    this.read([text], decided === undefined ? decided : [decided]);
    return spelledAs(text, this.table.taggedWords(checked(this.run.writeWords(WITH_FIELDS))));
  }

  /** Cuts a text, and gives its words with no fields yet. No other text may be read until the last part. */
  *parts(text: string, decided?: Gaps): Generator<Part> {
    const { run } = this;
    const slice = slicer(text);
    this.read([text], [decided]);
    checked(run.startParts());
    for (let sentence; (sentence = run.nextPart());) {
      const ends = new Int32Array(this.buffer, run.outputAt(), run.outputSize() / 4);
      const words: Part['words'] = [];
      for (let i = 0; i < ends.length; i += 2) {
        const span = { start: ends[i], end: ends[i + 1] };
        words.push({ text: slice(span), start: span.start, end: span.end });
      }
      if (words.length) yield { sentence, words };
    }
  }

  setWords(words: readonly (string | ListedWord)[]): void {
    this.run.forgetWords();
    this.addWords(words);
  }

  addWords(words: readonly (string | ListedWord)[]): void {
    this.run.listWords(...this.pass(wordLines(words.map(asListed))));
  }

  removeWords(words: readonly string[]): void {
    this.run.unlistWords(...this.pass(wordLines(words.map(asListed))));
  }

  lookUp(word: string): string[] | null {
    const set = this.run.valueOfWord(...this.pass(word), 1);
    if (set < 0) return null;
    const { sections, classNames } = this.file;
    return classesAt(sectionOf(sections, 'dictionary.classes', Uint16Array), set, classNames);
  }

  knowsWord(word: string): boolean {
    return this.run.valueOfWord(...this.pass(word), 0) >= 0;
  }
}

export const engineOf = (file: ModelFile): Engine => new Engine(encodeModel(file));
