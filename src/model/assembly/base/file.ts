import { firstItem, integerAt, member, nextItem, textAt } from './json';
import { allocate } from './memory';
import { addToChecksum, checkPrelude, PRELUDE } from './prelude';
import { Status } from './status';

// The one model file of this instance. Its sections are used where they lie.

export class Section {
  constructor(
    /** Aligned to 8 bytes; 0 for a section that the file lacks. */
    public at: usize,
    /** In elements. */
    public length: i32,
    /** In bytes. */
    public size: usize,
  ) {}
}

const sections = new Map<string, Section>();
/** The file's JSON header, for the functions of json.ts. */
export let header: usize = 0;

/** A copy of some JSON, with the zero byte after it that ends the reading. */
export function jsonOf(at: usize, size: usize): usize {
  const copy = allocate(size);
  memory.copy(copy, at, size);
  return copy;
}

/** Of a type such as `Uint16Array`. */
function bytesPerElement(type: string): u64 {
  return type.includes('8') ? 1 : type.includes('16') ? 2 : type.includes('32') ? 4 : 8;
}

export function openFile(at: usize, size: usize): Status {
  const status = checkPrelude(at, size);
  if (status) return status;
  if (addToChecksum(0, at + PRELUDE - 4, size - PRELUDE + 4) !== load<u32>(at, 16)) return Status.Damaged;
  const headerSize = <usize>load<u32>(at, 20);
  header = jsonOf(at + PRELUDE, headerSize);
  let end = PRELUDE + headerSize;
  for (let entry = firstItem(member(header, 'layout')); entry; entry = nextItem(entry)) {
    const name = firstItem(entry);
    const type = nextItem(name);
    const length = integerAt(nextItem(type));
    const bytes = <u64>(<u32>length) * bytesPerElement(textAt(type));
    const start = (end + 7) & ~7;
    if (bytes > <u64>(size - start)) return Status.Damaged;
    sections.set(textAt(name), new Section(at + start, length, <usize>bytes));
    end = start + <usize>bytes;
  }
  return Status.Ok;
}

export function hasSection(name: string): bool {
  return sections.has(name);
}

/** An empty section at 0 if the file lacks it. */
export function section(name: string): Section {
  return sections.has(name) ? sections.get(name) : new Section(0, 0, 0);
}
