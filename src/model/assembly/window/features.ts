import { BLOCK } from '../base/lexicon';
import { allocate } from '../base/memory';
import { addRows } from '../features';
import { classifyKnown } from '../words';
import { FirstSums } from './first-sums';
import { REACH, Table } from './table';
import { WordList } from './word-list';

/** Finds the features of a block of cells and sums their rows, for training and inference alike. */
export class Features {
  tables: Table[] = [];
  cells: usize = allocate((BLOCK + 8) << 2);
  /** The positions of the current block. */
  count: i32 = 0;
  /** The sums, each with `REACH` spare positions before and after the block. */
  input: usize;
  scores: usize = allocate((BLOCK + 2 * REACH) << 4);
  private keys: usize = allocate(BLOCK << 2);
  private known: WordList | null = null;
  private firstSums: FirstSums | null = null;

  constructor(public width: i32) {
    this.input = allocate(((BLOCK + 2 * REACH) * width) << 2);
  }

  add(table: Table): void {
    this.tables.push(table);
    const words = table.words;
    if (words && words.counts) this.known = words;
  }

  /** Says that the tables will not learn. The first of them then need not be looked up, if they see only one cell. */
  freeze(): void {
    const single: Table[] = [];
    while (this.tables.length) {
      const table = this.tables[0];
      if (table.words || table.isLinear || table.order !== 1 || table.first || table.width !== this.width)
        break;
      single.push(this.tables.shift());
    }
    if (single.length) this.firstSums = new FirstSums(single, this.width);
  }

  /** All the steps below, as inference takes them. */
  extract(cells: usize, count: i32): void {
    memory.copy(this.cells, cells, count << 2);
    const matches = this.start(count);
    const known = this.known;
    if (known) classifyKnown(known.lexicon.matches, matches, known.counts);
    this.findWords(matches);
    this.findGrams();
    this.sum();
  }

  /** Starts on the block in `cells`. Returns how many known words it has, which must be classified next. */
  start(count: i32): i32 {
    this.count = count;
    memory.fill(this.cells + (count << 2), 0, 32);
    const known = this.known;
    return known ? known.lexicon.find(this.cells, count) : 0;
  }

  findWords(known: i32): void {
    for (let i = 0; i < this.tables.length; i++) {
      const words = this.tables[i].words;
      if (!words) continue;
      const count = words.counts ? known : words.lexicon.find(this.cells, this.count);
      this.tables[i].findWords(words.lexicon.matches, count, this.count);
    }
  }

  /** Training has by now masked some of the cells. */
  findGrams(): void {
    for (let i = 0; i < this.tables.length; i++)
      if (!this.tables[i].words) this.tables[i].findGrams(this.cells, this.count, this.keys);
  }

  /** The address in the table's target where the row of a feature at position 0 begins. */
  startOf(table: Table): usize {
    return (table.isLinear ? this.scores : this.input) + ((table.stride * (REACH + table.first)) << 2);
  }

  sum(): void {
    const firstSums = this.firstSums;
    if (firstSums) firstSums.write(this.cells, this.count, this.input + ((REACH * this.width) << 2));
    else memory.fill(this.input, 0, ((this.count + 2 * REACH) * this.width) << 2);
    memory.fill(this.scores, 0, (this.count + 2 * REACH) << 4);
    for (let i = 0; i < this.tables.length; i++) {
      const table = this.tables[i];
      addRows(table.features.at, table.found, table.rows, table.width, this.startOf(table), table.stride);
    }
  }
}
