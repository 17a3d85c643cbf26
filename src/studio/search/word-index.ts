import { setImmediate } from 'node:timers/promises';
import type { GoldSentence } from '../../project/annotations.ts';
import { FIELD_NAMES, type WordAttributes } from '../../text/corpus.ts';
import { type Segmented, slicer, UNKNOWN } from '../../text/gaps.ts';
import { withoutSpan } from '../../text/gold-fields.ts';
import type { Fields } from '../../text/open-fields.ts';
import { wordsWith } from '../../text/score-fields.ts';
import { wordAttributes } from '../attributes.ts';
import { followLog } from '../cache/follow.ts';
import type { Workspace } from '../cache/workspace.ts';

/** A word as it is written, with its gold fields. Equal words share one. */
export interface Row {
  id: number;
  text: string;
  fields: Fields;
  /** The ids of the sentences that have it, and of some that once did. */
  sentences: number[];
}

/** A row for each stretch between a sentence's cuts, or null where gold has not made that a word. */
export type Rows = (Row | null)[];

const SLICE_MS = 15;

/** The words of gold with their fields. Imported fields lie in the lines that they came with, which are slow to read. */
export class WordIndex {
  /** The gold cache makes a new object of a sentence whenever it changes. */
  private readonly bySentence = new WeakMap<GoldSentence, Rows>();
  private readonly rows = new Map<string, Row>();

  private waiting: number[] = [];
  private readonly follow: () => void;

  constructor(private readonly workspace: Workspace) {
    this.follow = followLog(workspace.project, (touched) => {
      this.waiting = touched ? this.waiting.concat(touched) : [...workspace.gold.current().sentences.keys()];
    });
  }

  /** Every row's id is below this. */
  get size(): number {
    return this.rows.size;
  }

  rowsOf(sentence: GoldSentence): Rows {
    let rows = this.bySentence.get(sentence);
    if (!rows) {
      rows = this.rowsWith(sentence, wordAttributes(this.workspace.project, sentence, sentence.annotations));
      this.bySentence.set(sentence, rows);
      for (const row of rows)
        if (row && row.sentences.at(-1) !== sentence.id) row.sentences.push(sentence.id);
    }
    return rows;
  }

  rowsWith({ text, gaps }: Segmented, attributes: WordAttributes[]): Rows {
    const slice = slicer(text);
    return wordsWith(gaps, attributes).map((word) => {
      if (gaps.slice(word.start, word.end - 1).includes(UNKNOWN)) return null;
      const surface = slice(word);
      let key = surface;
      for (const field of FIELD_NAMES) key += `\0${word[field] ?? ''}`;
      let row = this.rows.get(key);
      if (!row)
        this.rows.set(
          key,
          (row = { id: this.rows.size, text: surface, fields: withoutSpan<string>(word), sentences: [] }),
        );
      return row;
    });
  }

  hasTag = (pos: string): boolean => [...this.rows.values()].some(({ fields }) => fields.pos === pos);

  /** The sentences that may have a word for each test: those that have one for the test that fewest pass. */
  sentencesWith(tests: ((row: Row) => boolean)[]): Set<number> {
    this.advance(Infinity);
    const rows = [...this.rows.values()];
    const countOf = (some: Row[]) => some.reduce((sum, { sentences }) => sum + sentences.length, 0);
    const [rarest] = tests.map((test) => rows.filter(test)).sort((a, b) => countOf(a) - countOf(b));
    const ids = new Set<number>();
    for (const { sentences } of rarest) for (const id of sentences) ids.add(id);
    return ids;
  }

  /** Reads whatever is not indexed yet, letting other requests in between. */
  async catchUp(): Promise<void> {
    while (!this.advance(performance.now() + SLICE_MS)) await setImmediate();
  }

  /** Indexes sentences until a time, and says whether all are done. */
  private advance(until: number): boolean {
    return this.workspace.project.read(() => {
      this.follow();
      const { sentences } = this.workspace.gold.current();
      while (this.waiting.length && performance.now() < until) {
        const sentence = sentences.get(this.waiting.pop()!);
        if (sentence) this.rowsOf(sentence);
      }
      return !this.waiting.length;
    });
  }
}
