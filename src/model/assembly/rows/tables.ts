// Reads the tables that src/model/rows/table.ts describes and writes.
import { writeCode } from '../base/utf8';
import { touch } from '../base/memory';
import { mix } from '../linear';
import { keep } from './arena';
import { ORIGIN, POS, Row, setField } from './row';
import { NONE, textAt } from './texts';

/** What a key is of. */
export enum Kind {
  Word = 1,
  Tag,
  Form,
  Ending,
  Shape,
  Kanji,
  Paradigm,
  Label,
  Pos,
}

/** A key starts as its `Kind`, and takes in numbers. Its low half chooses a bucket, and its high half is stored. */
export function extended(key: u64, value: u32): u64 {
  const check = (rotl<u32>(<u32>(key >> 32), 15) + <u32>key + value) * 0x85ebca6b;
  return ((<u64>check) << 32) | mix(<u32>key, value);
}

/** Takes in the characters of some cells. */
export function withCells(key: u64, cells: usize, length: i32): u64 {
  for (let i = 0; i < length; i++) key = extended(key, load<u16>(cells + ((<usize>i) << 2)));
  return key;
}

/** A dictionary's entry has its topic above its cost. */
export function costIn(weight: u32): u8 {
  return <u8>(weight & 127);
}

/** Makes a key quicker to find in a table, which must be there. */
export function expectKey(table: usize, key: u64): void {
  const bucket = table + ((<usize>((<u32>key) & load<u32>(table))) << 2);
  touch(table + load<u32>(bucket, 4));
  touch(table + load<u32>(bucket, 8));
}

/** Reads one record. A record may lead to another, so each place that reads has a reader of its own. */
export class Reader {
  at: usize = 0;
  end: usize = 0;
  table: usize = 0;

  /** Whether the table has the key. A table of 0 has none. */
  find(table: usize, key: u64): bool {
    if (!table) return false;
    const bucket = table + ((<usize>((<u32>key) & load<u32>(table))) << 2);
    const last = table + load<u32>(bucket, 8);
    for (this.end = table + load<u32>(bucket, 4); this.end < last;) {
      const found = load<u32>(this.end);
      this.at = this.end + 4;
      const size = this.number();
      this.end = this.at + size;
      if (found !== <u32>(key >> 32)) continue;
      this.table = table;
      return true;
    }
    return false;
  }

  hasMore(): bool {
    return this.at < this.end;
  }

  byte(): u32 {
    return load<u8>(this.at++);
  }

  /** Seven bits to a byte, lowest first. */
  number(): u32 {
    let value: u32 = 0;
    for (let shift: u32 = 0; ; shift += 7) {
      const byte = this.byte();
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
    return unreachable();
  }

  /** Passes over a literal. */
  skip(): void {
    const size = this.number();
    this.at += size;
  }

  /** A text in which kana take one byte each, and a byte of 0xc0 comes before ASCII. */
  literal(): u64 {
    const size = this.number();
    if (!size) return NONE;
    const start = keep(3 * size);
    let to = start;
    for (const end = this.at + size; this.at < end;) {
      const byte = this.byte();
      if (byte < 0xc0) to = writeCode(to, 0x3040 + byte);
      else if (byte === 0xc0) store<u8>(to++, this.byte());
      else {
        store<u8>(to++, byte);
        for (let more = clz(~(byte << 24)) - 1; more > 0; more--) store<u8>(to++, this.byte());
      }
    }
    return textAt(start, to - start);
  }
}

const tags = new Reader();

/** Sets the fields of a table's numbered tag, which stay where they lie. */
export function readTag(table: usize, number: u32, row: Row): void {
  if (!tags.find(table, extended(Kind.Tag, number))) return;
  for (let field = POS; field <= ORIGIN; field++) {
    const size = tags.number();
    setField(row, field, size ? textAt(tags.at, size - 1) : 0);
    if (size) tags.at += size - 1;
  }
}
