// Nothing is ever freed. So whatever is made for each sentence goes into a `Buffer`, never into a new object or string.

const PAGE: usize = 1 << 16;
/** A cache line. Vector loads and stores may also overrun a block by this much. */
const SLACK: usize = 64;

/** Whether the memory has, or can grow to have, room for so many more bytes. */
export function hasRoom(size: usize): bool {
  if (size >= 1 << 30) return false;
  // Addresses stay under 2 GiB, where every host reads them as positive.
  const end = heap.alloc(0) + size + PAGE;
  const lacking = <i32>(end / PAGE) + 1 - memory.size();
  return <i32>end > 0 && (lacking <= 0 || memory.grow(lacking) >= 0);
}

/** A new block of zeros. Pages that are never touched cost nothing. */
export function allocate(size: usize): usize {
  return (heap.alloc(size + 2 * SLACK) + SLACK - 1) & ~(SLACK - 1);
}

/** Room that is used again and again, and moves when it grows. */
export class Buffer {
  at: usize = 0;
  capacity: usize = 0;

  /** Makes room for `size` bytes, keeps the first `kept`, and returns where they now are. */
  @inline
  reserve(size: usize, kept: usize = 0): usize {
    if (size >= this.capacity) this.grow(size, kept);
    return this.at;
  }

  private grow(size: usize, kept: usize): void {
    const old = this.at;
    this.capacity = max(size + (size >> 3) + SLACK, this.capacity << 1);
    this.at = allocate(this.capacity);
    memory.copy(this.at, old, kept);
  }
}

/** Copies a few bytes sooner than `memory.copy`, but writes up to 16 more. Returns where the copy ends. */
export function copyShort(to: usize, from: usize, size: usize): usize {
  v128.store(to, v128.load(from));
  for (let done: usize = 16; done < size; done += 16) v128.store(to + done, v128.load(from + done));
  return to + size;
}

const touched = memory.data(1);

/**
 * Brings a byte's line into the processor's cache. WebAssembly has no prefetch, but in a loop with no branches many
 * such reads wait for memory at once.
 */
export function touch(at: usize): void {
  store<u8>(touched, load<u8>(at));
}

const shared = new Buffer();

/** Room for what a host passes to one call. */
export function scratch(size: usize): usize {
  return shared.reserve(size);
}
