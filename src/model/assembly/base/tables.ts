// A table of unicode.generated.ts is a count, that many keys in order, and then a value for each, all in 32 bits.

/** The address of the last key that is not above `key`, or of the first key. */
function floorOf(table: usize, key: u32): usize {
  let at = table + 4;
  for (let left = <usize>load<u32>(table); left > 1; left -= left >> 1) {
    const middle = at + ((left >> 1) << 2);
    if (load<u32>(middle) <= key) at = middle;
  }
  return at;
}

/** In a table whose keys start ranges. */
export function lookUp(table: usize, key: u32): u32 {
  return load<u32>(floorOf(table, key) + (load<u32>(table) << 2));
}

/** In a table of single keys; 0 for one that is not there. */
export function valueOf(table: usize, key: u32): u32 {
  const at = floorOf(table, key);
  return load<u32>(at) === key ? load<u32>(at + (load<u32>(table) << 2)) : 0;
}
