import { allocate } from '../base/memory';

const CHUNK: usize = 1 << 18;

@unmanaged
class Chunk {
  next: Chunk | null;
  size: usize;
}

/** Memory that is handed out in pieces and taken back all at once. */
export class Arena {
  used: usize = 0;
  private first: Chunk = changetype<Chunk>(allocate(8));
  private chunk: Chunk | null = null;
  private at: usize = 0;
  private end: usize = 0;

  /** The bytes are not zeroed. */
  take(size: usize): usize {
    size = (size + 7) & ~7;
    if (size > this.end - this.at) this.advance(size);
    this.used += size;
    this.at += size;
    return this.at - size;
  }

  clear(): void {
    this.used = this.at = this.end = 0;
    this.chunk = null;
  }

  private advance(size: usize): void {
    const last = this.chunk ? this.chunk! : this.first;
    if (!last.next || last.next!.size < size) {
      // With room to spare, so that ever longer words do not each leave a chunk behind.
      const room = max(size << 2, CHUNK);
      const added = changetype<Chunk>(allocate(8 + room));
      added.size = room;
      added.next = last.next;
      last.next = added;
    }
    this.chunk = last.next;
    this.at = changetype<usize>(last.next) + 8;
    this.end = this.at + last.next!.size;
  }
}

/** What lasts only until the next sentence. */
export const passing = new Arena();
let current = passing;

/** Says where `keep` takes its bytes, which is `passing` except while an entry is gathered. */
export function keepIn(arena: Arena): void {
  current = arena;
}

/** Bytes for the rows at hand and their texts. They are not zeroed. */
export function keep(size: usize): usize {
  return current.take(size);
}
