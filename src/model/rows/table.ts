// A table holds records under hashed keys, and the kernel reads it where it lies. In 32 bits each, it has one less
// than its number of buckets, where each bucket starts, and where the last one ends. A bucket is a list of records:
// the check of a key, a size, and so many bytes. After the buckets comes a summary in JSON, which only training reads.
import type { RowFields } from './columns.ts';
import { type Key, KIND, tableKey } from './keys.ts';

const encoder = new TextEncoder();

/** Bytes that are written one after another. */
export class Bytes {
  all = new Uint8Array(64);
  size = 0;

  byte(value: number): this {
    if (this.size === this.all.length) {
      const grown = new Uint8Array(2 * this.size);
      grown.set(this.all);
      this.all = grown;
    }
    this.all[this.size++] = value;
    return this;
  }

  bytes(values: Uint8Array, start = 0, end = values.length): this {
    for (let i = start; i < end; i++) this.byte(values[i]);
    return this;
  }

  /** Seven bits to a byte, lowest first. */
  number(value: number): this {
    for (; value >= 0x80; value >>>= 7) this.byte(0x80 | (value & 0x7f));
    return this.byte(value);
  }

  /** A size, and then UTF-8 in which kana take one byte each, and a byte of 0xc0 comes before ASCII. */
  literal(text: string): this {
    letters.size = 0;
    for (const letter of text) {
      const code = letter.codePointAt(0)!;
      if (code >= 0x3040 && code < 0x3100) letters.byte(code - 0x3040);
      else if (code < 0x80) letters.byte(0xc0).byte(code);
      else if (code < 0x800 || code >= 0xd800) letters.bytes(encoder.encode(letter));
      else
        letters
          .byte(0xe0 | (code >> 12))
          .byte(0x80 | ((code >> 6) & 0x3f))
          .byte(0x80 | (code & 0x3f));
    }
    return this.number(letters.size).bytes(letters.all, 0, letters.size);
  }

  copy(): Uint8Array {
    return this.all.slice(0, this.size);
  }
}

const letters = new Bytes();
const RECORDS_PER_BUCKET = 4;
/**
 * Keys of one value have the same check where kind and value add up alike, as the word 8 and tag 55 do. Only their
 * buckets tell them apart, and from so many on those always differ.
 */
const LEAST_BUCKETS = 4096;
const TAG_FIELDS = ['pos', 'conjugationType', 'conjugationForm', 'origin'] as const;

/** Equal for rows that a table numbers alike. */
export const tagName = (fields: RowFields): string =>
  `${fields.pos ?? '\v'}\t${fields.conjugationType ?? '\v'}\t${fields.conjugationForm ?? '\v'}\t${fields.origin ?? '\v'}`;

export class TableWriter {
  private readonly content = new Bytes();
  private readonly hashes: number[] = [];
  private readonly checks: number[] = [];
  private readonly starts: number[] = [];
  private readonly tags = new Map<string, number>();

  /** What is written next is added to the record of a key. */
  under([hash, check]: Key): Bytes {
    this.hashes.push(hash);
    this.checks.push(check);
    this.starts.push(this.content.size);
    return this.content;
  }

  /** The number of the fields that many rows share. It may write a record, so it comes before `under`. */
  tag(fields: RowFields, name = tagName(fields)): number {
    const known = this.tags.get(name);
    if (known !== undefined) return known;
    const record = this.under(tableKey(KIND.tag, '', this.tags.size));
    for (const field of TAG_FIELDS) {
      const text = encoder.encode(fields[field] ?? '');
      record.number(fields[field] === undefined ? 0 : text.length + 1).bytes(text);
    }
    return this.tags.set(name, this.tags.size).size - 1;
  }

  finish(summary: unknown): Uint8Array {
    const { hashes, checks, content } = this;
    const starts = [...this.starts, content.size];
    const buckets = 2 ** Math.ceil(Math.log2(1 + hashes.length / RECORDS_PER_BUCKET / 2));
    const mask = Math.max(LEAST_BUCKETS, buckets) - 1;
    // Each bucket's parts are chained in the order that they were written.
    const first = new Int32Array(mask + 1).fill(-1);
    const next = new Int32Array(hashes.length);
    for (let part = hashes.length - 1; part >= 0; part--) {
      next[part] = first[hashes[part] & mask];
      first[hashes[part] & mask] = part;
    }
    const index = new Uint32Array(mask + 3).fill(mask, 0, 1);
    const records = new Bytes();
    const isWritten = new Uint8Array(hashes.length);
    for (let bucket = 0; bucket <= mask; bucket++) {
      index[bucket + 1] = index.byteLength + records.size;
      for (let part = first[bucket]; part >= 0; part = next[part]) {
        if (isWritten[part]) continue;
        const check = checks[part];
        let size = 0;
        for (let same = part; same >= 0; same = next[same])
          if (checks[same] === check) size += starts[same + 1] - starts[same];
        records
          .byte(check)
          .byte(check >> 8)
          .byte(check >> 16)
          .byte(check >> 24)
          .number(size);
        for (let same = part; same >= 0; same = next[same]) {
          if (checks[same] !== check) continue;
          records.bytes(content.all, starts[same], starts[same + 1]);
          isWritten[same] = 1;
        }
      }
    }
    const end = (index[mask + 2] = index.byteLength + records.size);
    const json = encoder.encode(JSON.stringify(summary));
    const table = new Uint8Array(end + json.length);
    table.set(new Uint8Array(index.buffer));
    table.set(records.all.subarray(0, records.size), index.byteLength);
    table.set(json, end);
    return table;
  }
}

export function summaryOf<Summary>(table: Uint8Array): Summary {
  const view = new DataView(table.buffer, table.byteOffset, table.length);
  const end = view.getUint32(4 * (view.getUint32(0, true) + 2), true);
  return JSON.parse(new TextDecoder().decode(table.slice(end))) as Summary;
}
