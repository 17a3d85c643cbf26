// Reads from the kernel the rows that each word of a sentence may have.
import type { WordAttributes } from '../../text/corpus.ts';
import type { Span } from '../../text/gaps.ts';
import type { Kernel } from '../kernel.ts';
import type { AnalysedWord } from '../types.ts';
import { columnsOf, ROW_FIELDS, type RowFields } from './columns.ts';

/** A word may start with U+FEFF. */
const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });
const encoder = new TextEncoder();
/** The most rows whose texts are kept. */
const MOST_KEPT = 50_000;

export class Candidates {
  /** Under a word and the hash of a row. Decoding costs more than all else here. */
  private readonly kept = new Map<string, RowFields>();
  private readonly fields: number[];

  constructor(private readonly kernel: Kernel) {
    this.fields = [...ROW_FIELDS.keys()].filter((field) => kernel.run.rowFields() & (1 << field));
  }

  /** Holds the next sentence that the kernel analyses to what is known of each of its words. */
  constrain(known: readonly (WordAttributes | undefined)[]): void {
    const lines = known.map((word) => (word ? columnsOf(word) : ''));
    let [at] = this.kernel.pass(lines.join(''));
    for (const [index, line] of lines.entries()) {
      if (!line) continue;
      this.kernel.run.constrainRow(index, at);
      at += encoder.encode(line).length;
    }
  }

  /** A word of the sentence that the kernel has just analysed, with its `most` best rows. */
  of(index: number, { text, start, end }: Span & { text: string }, most: number): AnalysedWord {
    const { run } = this.kernel;
    const rows = Array.from({ length: Math.min(most, run.candidateCount(index)) }, (_, rank) =>
      this.fieldsOf(text, run.candidateRow(index, rank)),
    );
    const candidates = rows.map((fields, rank) => ({ ...fields, cost: run.candidateCost(index, rank) }));
    const margins: AnalysedWord['margins'] = {};
    for (const field of this.fields) margins[ROW_FIELDS[field]] = run.fieldMargin(index, field);
    return { text, start, end, ...rows[0], candidates, margins };
  }

  private fieldsOf(text: string, row: number): RowFields {
    const { kernel, kept } = this;
    const name = `${kernel.run.rowIdentity(row)} ${text}`;
    let fields = kept.get(name);
    if (fields) return fields;
    fields = {};
    // A row starts with the address and the size of each field.
    const places = new Uint32Array(kernel.buffer, row, 2 * ROW_FIELDS.length);
    for (const field of this.fields) {
      const [at, size] = [places[2 * field], places[2 * field + 1]];
      if (size) fields[ROW_FIELDS[field]] = utf8.decode(kernel.bytesAt(at, size));
    }
    if (kept.size >= MOST_KEPT) kept.clear();
    kept.set(name, fields);
    return fields;
  }
}
