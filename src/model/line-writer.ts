import type { Tags } from '../text/corpus.ts';
import type { Gaps } from '../text/gaps.ts';
import type { LineTemplate, Piece } from '../text/line-template.ts';
import { batchEnds } from './decoder.ts';
import type { Engine } from './engine.ts';
import { checked } from './status.ts';

/** As in assembly/engine/lines.ts. */
const [DONE, ASKS_TAGS] = [0, 2];
/** No format reserves a character after the full-width space. */
const LAST_RESERVED = 0x3000;

export interface LineOptions {
  /** What a text of nothing but blanks becomes. */
  blank?: string;
  /** False writes every field as unknown. */
  withFields?: boolean;
}

/** What the lines of some texts hold. */
export interface LineIndex {
  /** For each text: where its lines end, how many words it has, and a bit for each of the model's fields that one lacks. */
  ends: Int32Array;
  words: Int32Array;
  lacking: Int32Array;
  /** Two for each of the model's fields: the words that have it, and those that lack it. */
  counts: Int32Array;
}

function functionsOf(pieces: Piece[]): ((tags: Tags) => string)[] {
  return pieces.flatMap((piece) => {
    if (typeof piece === 'string') return [];
    if ('tags' in piece) return [piece.tags];
    const test = 'value' in piece && piece.surfaceIf;
    return test ? [(tags: Tags) => (test(tags) ? 'true' : '')] : [];
  });
}

function charactersIn(pattern: RegExp): string {
  let found = '';
  for (let code = 0; code <= LAST_RESERVED; code++)
    if (pattern.test(String.fromCharCode(code))) found += String.fromCharCode(code);
  return found;
}

/**
 * Has an engine analyse texts and write them by a template, with no object for any word. None of the texts may be one
 * that the template calls awkward. An engine serves only its latest writer.
 */
export class LineWriter {
  /** How many values were left out because the format cannot spell them. */
  dropped = 0;
  private gathered = new Uint8Array();
  private readonly functions: ((tags: Tags) => string)[];

  constructor(
    private readonly engine: Engine,
    template: LineTemplate,
    { blank = '', withFields = true }: LineOptions = {},
  ) {
    this.functions = functionsOf(template.word);
    const json = JSON.stringify(
      { ...template, blank, reserved: charactersIn(template.reserved) },
      (_, value: unknown) => (typeof value === 'function' ? true : value),
    );
    checked(engine.run.useTemplate(...engine.pass(json), +withFields));
  }

  /** Gives the lines in pieces, each valid until the next is asked for. The texts' ids count from `firstId`. */
  *write(texts: readonly string[], firstId = 1, gaps?: readonly Gaps[]): Generator<Uint8Array> {
    const { engine } = this;
    const { run } = engine;
    const ends = batchEnds(texts);
    for (let i = 1; i < ends.length; i++) {
      engine.read(texts.slice(ends[i - 1], ends[i]), gaps?.slice(ends[i - 1], ends[i]));
      checked(run.startLines(firstId + ends[i - 1]));
      for (let progress; progress !== DONE;) {
        progress = run.writeLines();
        if (progress === ASKS_TAGS) this.answerTags();
        yield engine.output(run.outputSize());
      }
      this.dropped += run.droppedValues();
    }
  }

  /** The same in one piece of their own, with an index. */
  apart(texts: readonly string[]): LineIndex & { bytes: Uint8Array } {
    const { engine } = this;
    const { run } = engine;
    const [ends, words, lacking] = [0, 1, 2].map(() => new Int32Array(texts.length));
    const countsAt = run.startCounting();
    let [size, done] = [0, 0];
    for (const piece of this.write(texts)) {
      const finished = new Int32Array(engine.buffer, run.finishedAt(), 3 * run.finishedCount());
      for (let i = 0; i < finished.length; i += 3, done++) {
        ends[done] = size + finished[i];
        words[done] = finished[i + 1];
        lacking[done] = finished[i + 2];
      }
      if (size + piece.length > this.gathered.length) {
        const larger = new Uint8Array(2 * (size + piece.length));
        larger.set(this.gathered);
        this.gathered = larger;
      }
      this.gathered.set(piece, size);
      size += piece.length;
    }
    run.stopCounting();
    const counts = new Int32Array(engine.buffer, countsAt, 2 * engine.fields.length).slice();
    return { bytes: this.gathered.slice(0, size), ends, words, lacking, counts };
  }

  private answerTags(): void {
    const { engine } = this;
    const asked = new TextDecoder().decode(engine.bytesAt(engine.run.askedTags(), engine.run.askedSize()));
    const [pos, conjugationType, conjugationForm] = (JSON.parse(asked) as string[]).map(
      (tag) => tag || undefined,
    );
    const answers = this.functions.map((spell) => spell({ pos, conjugationType, conjugationForm }));
    engine.run.answerTags(...engine.pass(JSON.stringify(answers)));
  }
}
