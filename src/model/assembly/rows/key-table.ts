import { allocate } from '../base/memory';

const SLOT: usize = 16;
const FIRST_BITS = 12;

/** A hash table from keys of 64 bits to addresses. Unlike a `Map`, it uses its memory again after `clear`. */
export class KeyTable {
  private slots: usize = allocate(SLOT << FIRST_BITS);
  private bits: i32 = FIRST_BITS;
  private count: i32 = 0;

  /** 0 for a key that is not there. */
  @inline
  get(key: u64): usize {
    return load<usize>(this.slotOf(key), 8);
  }

  /** What most likely is the key's value, found with no branch. */
  @inline
  guess(key: u64): usize {
    return load<usize>(this.slots + SLOT * this.indexOf(key), 8);
  }

  set(key: u64, value: usize): void {
    if (2 * this.count >= 1 << this.bits) this.grow();
    const slot = this.slotOf(key);
    this.count += <i32>!load<bool>(slot, 12);
    store<u64>(slot, key);
    store<usize>(slot, value, 8);
    store<bool>(slot, true, 12);
  }

  clear(): void {
    if (this.count) memory.fill(this.slots, 0, SLOT << this.bits);
    this.count = 0;
  }

  @inline
  private indexOf(key: u64): u32 {
    return (((<u32>key) ^ (<u32>(key >> 32))) * 0x9e3779b1) >> (32 - this.bits);
  }

  @inline
  private slotOf(key: u64): usize {
    let index = this.indexOf(key);
    let slot = this.slots + SLOT * index;
    while (load<u64>(slot) !== key && load<bool>(slot, 12)) {
      index = (index + 1) & ((1 << this.bits) - 1);
      slot = this.slots + SLOT * index;
    }
    return slot;
  }

  private grow(): void {
    const old = this.slots;
    const end = old + (SLOT << this.bits);
    this.slots = allocate(SLOT << (this.bits += 2));
    for (let slot = old; slot < end; slot += SLOT)
      if (load<bool>(slot, 12)) v128.store(this.slotOf(load<u64>(slot)), v128.load(slot));
  }
}

const ODD: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;

/** A hash of some bytes. It reads up to seven more. */
export function keyOfBytes(at: usize, size: usize): u64 {
  let key = <u64>size * ODD;
  for (; size > 8; at += 8, size -= 8) key = rotl<u64>((key ^ load<u64>(at)) * ODD, 29);
  return (key ^ (load<u64>(at) & (u64.MAX_VALUE >> (64 - ((<u64>size) << 3))))) * ODD;
}
