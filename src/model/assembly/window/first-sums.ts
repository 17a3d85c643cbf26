import { allocate, Buffer, copyShort } from '../base/memory';
import { addFloats, hashGrams } from '../features';
import { Table } from './table';

const key = memory.data(16, 16);
const cell = memory.data(16, 16);

/** The sum of the rows that depend on one cell alone, worked out once for each character. The tables must not change. */
export class FirstSums {
  /** For each character, the cell that it last stood in plus 1, and the place of its sum. */
  private slots: usize = allocate(0x10000 << 3);
  private sums: Buffer = new Buffer();
  private used: usize = 0;

  constructor(
    private tables: Table[],
    private width: usize,
  ) {}

  write(cells: usize, count: i32, to: usize): void {
    const size = this.width << 2;
    for (const end = cells + (count << 2); cells < end; cells += 4) {
      const slot = this.slots + ((<usize>load<u16>(cells)) << 3);
      if (load<u32>(slot) !== load<u32>(cells) + 1) this.add(slot, load<u32>(cells));
      to = copyShort(to, this.sums.at + load<usize>(slot, 4), size);
    }
  }

  private add(slot: usize, own: u32): void {
    const size = this.width << 2;
    if (!load<u32>(slot)) {
      this.sums.reserve(this.used + size, this.used);
      store<usize>(slot, this.used, 4);
      this.used += size;
    }
    store<u32>(slot, own + 1);
    const sum = this.sums.at + load<usize>(slot, 4);
    memory.fill(sum, 0, size);
    store<u32>(cell, own);
    for (let i = 0; i < this.tables.length; i++) {
      const table = this.tables[i];
      hashGrams(cell, 1, 1, table.types, key);
      const row = table.index.get(load<u32>(key));
      if (row >= 0) addFloats(sum, table.rows + size * <usize>row, this.width);
    }
  }
}
