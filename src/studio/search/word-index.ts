import { setImmediate } from 'node:timers/promises';
import type { GoldSentence } from '../../project/annotations.ts';
import { FIELD_NAMES, type WordAttributes } from '../../text/corpus.ts';
import { type Segmented, slicer, UNKNOWN } from '../../text/gaps.ts';
import { withoutSpan } from '../../text/gold-fields.ts';
import type { Fields } from '../../text/open-fields.ts';
import { wordsWith } from '../../text/score-fields.ts';
import { wordAttributes } from '../attributes.ts';
import type { Workspace } from '../cache/workspace.ts';

/** A word as it is written, with its gold fields. Equal words share one. */
export interface Row {
  id: number;
  text: string;
  fields: Fields;
}

/** A row for each stretch between a sentence's cuts, or null where gold has not made that a word. */
export type Rows = (Row | null)[];

const SLICE_MS = 15;

/** The words of gold with their fields. Imported fields lie in the lines that they came with, which are slow to read. */
export class WordIndex {
  /** The gold cache makes a new object of a sentence whenever it changes. */
  private readonly bySentence = new WeakMap<GoldSentence, Rows>();
  private readonly rows = new Map<string, Row>();

  constructor(private readonly workspace: Workspace) {}

  rowsOf(sentence: GoldSentence): Rows {
    let rows = this.bySentence.get(sentence);
    if (!rows) {
      rows = this.rowsWith(sentence, wordAttributes(this.workspace.project, sentence, sentence.annotations));
      this.bySentence.set(sentence, rows);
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
        this.rows.set(key, (row = { id: this.rows.size, text: surface, fields: withoutSpan<string>(word) }));
      return row;
    });
  }

  hasTag = (pos: string): boolean => [...this.rows.values()].some(({ fields }) => fields.pos === pos);

  /** Reads whatever is not indexed yet, letting other requests in between. */
  async catchUp(): Promise<void> {
    const { project, gold } = this.workspace;
    const waiting = [...gold.current().sentences.values()].filter((one) => !this.bySentence.has(one));
    while (waiting.length) {
      const until = performance.now() + SLICE_MS;
      project.read(() => {
        while (waiting.length && performance.now() < until) this.rowsOf(waiting.pop()!);
      });
      if (waiting.length) await setImmediate();
    }
  }
}
