import { Status } from './status';

// The first bytes of a model file. src/model/file.ts describes the whole.

export const PRELUDE: usize = 24;
/** "KIREMEMD" */
const MAGIC: u64 = ((<u64>0x444d454d) << 32) | 0x4552494b;
const VERSION: u32 = 1;

/** Whether a file of `size` bytes that starts with those at `at` is a model that can be read, checksum apart. */
export function checkPrelude(at: usize, size: usize): Status {
  for (let i: usize = 0; i < min<usize>(size, 8); i++)
    if (load<u8>(at + i) !== <u8>(MAGIC >> ((<u64>i) << 3))) return Status.NotAModel;
  if (size < PRELUDE) return Status.Truncated;
  const version = load<u32>(at, 8);
  const length = <usize>load<u32>(at, 12);
  if (version > VERSION) return Status.Newer;
  if (size < length) return Status.Truncated;
  const fits = size === length && !(length & 7) && <usize>load<u32>(at, 20) <= length - PRELUDE;
  return version === VERSION && fits ? Status.Ok : Status.Damaged;
}

/** Each step is reversible, so a change within any one word always changes the result. */
export function addToChecksum(sum: u32, at: usize, size: usize): u32 {
  // It runs before the optimiser has seen it, and until then V8 makes a call for each `rotl`.
  for (const end = at + size; at < end; at += 4)
    sum = (((sum << 13) + (sum >> 19)) ^ load<u32>(at)) * 0x85ebca6b;
  return sum;
}
