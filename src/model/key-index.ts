import type { AnyKernel, Region } from './kernel.ts';

/** A hash table from keys to their places in a list, as the kernel's `findKeys` takes it. */
export interface KeyIndex {
  buckets: number;
  mask: number;
}

export function indexKeys(kernel: AnyKernel, keys: Region<Uint32Array>): KeyIndex {
  const mask = 2 ** Math.ceil(Math.log2(keys.length / 2 + 1)) - 1;
  const buckets = kernel.reserve(Uint32Array, (mask + 1) * 8).at;
  kernel.run.indexKeys(keys.at, keys.length, buckets, mask);
  return { buckets, mask };
}
