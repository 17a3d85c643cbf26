// A table of gold has each word's rows with their counts, and what they teach about other words.
import { Guesses } from '../../model/rows/guesses.ts';
import { KanjiReadings } from '../../model/rows/kanji.ts';
import { Paradigms } from '../../model/rows/paradigms.ts';
import { Summariser } from '../../model/rows/summary.ts';
import { TableWriter } from '../../model/rows/table.ts';
import { type GoldRow, type GoldWords, rowCount } from './gold-words.ts';

/** From so many different rows on, a guess or a form needs two examples. */
const MANY_ROWS = 5000;
/** On top of other gold, one word with a new tag must not pass it on to every unknown word. */
const LEAST_ON_TOP = 3;

/** How often some sentences have each row. */
export class RowCounts {
  /** In the order that they first occur. */
  readonly rows: GoldRow[] = [];
  private readonly counts = new Int32Array(rowCount());

  constructor(sentences: readonly GoldWords[]) {
    for (const { rows } of sentences)
      for (const row of rows) if (row.traits.fields && !this.counts[row.id]++) this.rows.push(row);
  }

  of(row: GoldRow): number {
    return this.counts[row.id] ?? 0;
  }
}

function writeRow(table: TableWriter, row: GoldRow, count: number): void {
  const tag = table.tag(row.fields, row.tagName);
  table
    .under(row.key)
    .number(2 * tag)
    .number(count)
    .bytes(row.edits);
}

export class GoldTable {
  private readonly guesses = new Guesses();
  private readonly paradigms = new Paradigms();
  private readonly kanji = new KanjiReadings();
  private readonly least: number;
  /** Where each row first occurs, which makes the order of a record depend on this gold alone. */
  private readonly places = new Int32Array(rowCount());

  /** @param beneath Whether other gold of its tag set lies beneath it, and whether any table has readings. */
  constructor(
    readonly counts: RowCounts,
    beneath: { hasGold: boolean; hasReadings: boolean },
  ) {
    this.least = beneath.hasGold ? LEAST_ON_TOP : counts.rows.length > MANY_ROWS ? 1.5 : 0;
    for (const [place, row] of counts.rows.entries()) {
      this.places[row.id] = place;
      // An unknown word is most like the rare ones.
      if (row.fields.pos || !beneath.hasGold) this.guesses.add(row.example, 1 / counts.of(row));
      this.paradigms.add(row, 1);
      if (!beneath.hasReadings) this.kanji.add(row);
    }
  }

  private withRules(table: TableWriter): TableWriter {
    this.guesses.write(table, this.least);
    this.paradigms.write(table, this.least);
    this.kanji.write(table);
    return table;
  }

  whole(): Uint8Array {
    const [table, summariser] = [new TableWriter(), new Summariser()];
    for (const row of this.counts.rows) {
      writeRow(table, row, this.counts.of(row));
      summariser.add(row.traits, this.counts.of(row));
    }
    return this.withRules(table).finish(summariser.summary());
  }

  /** The table as it would be without these sentences, for their words only. */
  without(sentences: readonly GoldWords[]): Uint8Array {
    const [table, left] = [new TableWriter(), new RowCounts(sentences)];
    const words = new Set(sentences.flatMap(({ rows }) => rows.map((row) => row.homographs)));
    for (const homographs of words) {
      const rows = homographs.filter((row) => this.counts.of(row) > left.of(row));
      for (const row of rows.sort((a, b) => this.places[a.id] - this.places[b.id]))
        writeRow(table, row, this.counts.of(row) - left.of(row));
    }
    return this.withRules(table).finish(null);
  }
}
