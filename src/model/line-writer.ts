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

export interface WrittenSentence {
  bytes: Uint8Array;
  words: number;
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

  /** The same, but each text's lines apart. */
  *sentences(texts: readonly string[], firstId = 1, gaps?: readonly Gaps[]): Generator<WrittenSentence> {
    const { engine } = this;
    let unfinished = new Uint8Array();
    for (const piece of this.write(texts, firstId, gaps)) {
      const finished = new Int32Array(
        engine.buffer,
        engine.run.finishedAt(),
        2 * engine.run.finishedCount(),
      ).slice();
      const bytes = new Uint8Array(unfinished.length + piece.length);
      bytes.set(unfinished);
      bytes.set(piece, unfinished.length);
      let start = 0;
      for (let i = 0; i < finished.length; i += 2)
        yield {
          bytes: bytes.subarray(start, (start = unfinished.length + finished[i])),
          words: finished[i + 1],
        };
      unfinished = bytes.subarray(start);
    }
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
