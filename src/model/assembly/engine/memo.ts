import { allocate, touch } from '../base/memory';
import { Output } from '../base/output';

/** A key's bytes follow it, and then its data. */
@unmanaged
export class Entry {
  variant: u64;
  keySize: u32;
  dataSize: u32;
  value: i32;

  @inline
  key(): usize {
    return changetype<usize>(this) + offsetof<Entry>();
  }

  @inline
  data(): usize {
    return this.key() + this.keySize;
  }
}

const FIRST_BITS = 12;
const ODD: u64 = ((<u64>0x2545f491) << 32) | 0x4f6cdd1d;
const LOW_BYTES: u64 = <u64>-1;

export function hashOf(at: usize, size: usize, variant: u64): u32 {
  let hash = variant ^ (variant >> 29);
  for (; size > 8; size -= 8, at += 8) hash = rotl<u64>((hash ^ load<u64>(at)) * ODD, 29);
  const last = size ? load<u64>(at) & (LOW_BYTES >> (64 - ((<u64>size) << 3))) : 0;
  hash = (hash ^ last) * ODD;
  return (<u32>(((hash ^ (hash >> 32)) * ODD) >> 32)) | 1;
}

function isSame(a: usize, b: usize, size: usize): bool {
  for (; size > 16; size -= 16, a += 16, b += 16)
    if (v128.any_true(v128.xor(v128.load(a), v128.load(b)))) return false;
  return <usize>ctz(i8x16.bitmask(i8x16.ne(v128.load(a), v128.load(b)))) >= size;
}

/** Keeps what was worked out for some bytes and a number. A text repeats its words, so most need only be looked up. */
export class Memo {
  count: i32 = 0;
  private entries: Output = new Output();
  /** An open hash table. A slot is a hash, which is never 0, and the place of its entry. */
  private slots: usize = allocate(8 << FIRST_BITS);
  private bits: i32 = FIRST_BITS;

  /** @param limit The bytes beyond which it is full. */
  constructor(private limit: usize) {}

  isFull(): bool {
    return this.entries.size + ((<usize>this.count) << 4) > this.limit;
  }

  clear(): void {
    memory.fill(this.slots, 0, 8 << this.bits);
    this.entries.size = this.count = 0;
  }

  /** Makes the entries of some hashes quicker to find. */
  expect(hashes: usize, count: i32): void {
    const entries = this.entries.at;
    for (const end = hashes + (count << 2); hashes < end; hashes += 4) {
      const entry = entries + load<u32>(this.slots + ((load<u32>(hashes) >> (32 - this.bits)) << 3), 4);
      touch(entry);
      touch(entry + 64);
    }
  }

  /** The entry is valid until the next `add`. */
  @inline
  find(at: usize, size: usize, variant: u64, hash: u32 = hashOf(at, size, variant)): Entry | null {
    const mask = (1 << this.bits) - 1;
    for (
      let index = hash >> (32 - this.bits);
      load<u32>(this.slots + (index << 3));
      index = (index + 1) & mask
    ) {
      const slot = this.slots + (index << 3);
      if (load<u32>(slot) !== hash) continue;
      const entry = changetype<Entry>(this.entries.at + load<u32>(slot, 4));
      if (entry.variant === variant && entry.keySize === <u32>size && isSame(entry.key(), at, size))
        return entry;
    }
    return null;
  }

  add(at: usize, size: usize, variant: u64, value: i32, data: usize, dataSize: usize): Entry {
    if (2 * ++this.count > 1 << this.bits) this.grow();
    const entries = this.entries;
    // All the room is taken at once, since what a growing buffer leaves behind is never used again.
    entries.reserve(this.limit, entries.size);
    this.link(hashOf(at, size, variant), <u32>entries.size);
    const entry = changetype<Entry>(entries.take((offsetof<Entry>() + size + dataSize + 3) & ~3));
    entry.variant = variant;
    entry.keySize = <u32>size;
    entry.dataSize = <u32>dataSize;
    entry.value = value;
    memory.copy(entry.key(), at, size);
    memory.copy(entry.data(), data, dataSize);
    return entry;
  }

  private link(hash: u32, place: u32): void {
    let index = hash >> (32 - this.bits);
    while (load<u32>(this.slots + (index << 3))) index = (index + 1) & ((1 << this.bits) - 1);
    store<u32>(this.slots + (index << 3), hash);
    store<u32>(this.slots + (index << 3), place, 4);
  }

  private grow(): void {
    const old = this.slots;
    const end = old + (8 << this.bits);
    this.slots = allocate(8 << ++this.bits);
    for (let slot = old; slot < end; slot += 8)
      if (load<u32>(slot)) this.link(load<u32>(slot), load<u32>(slot, 4));
  }
}
