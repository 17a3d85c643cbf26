/** How many bytes a code point takes. */
export function sizeOfCode(code: u32): usize {
  return 1 + <usize>(code >= 0x80) + <usize>(code >= 0x800) + <usize>(code >= 0x10000);
}

/** The code point at `at`, in text that is known to be UTF-8. */
export function codeAt(at: usize): u32 {
  const bytes = load<u32>(at);
  if ((bytes & 0xf0) === 0xe0) return ((bytes & 0xf) << 12) | ((bytes >> 2) & 0xfc0) | ((bytes >> 16) & 0x3f);
  if (!(bytes & 0x80)) return bytes & 0x7f;
  if (!(bytes & 0x20)) return ((bytes & 0x1f) << 6) | ((bytes >> 8) & 0x3f);
  return ((bytes & 7) << 18) | ((bytes << 4) & 0x3f000) | ((bytes >> 10) & 0xfc0) | ((bytes >> 24) & 0x3f);
}

/** Returns where the code point ends. */
export function writeCode(to: usize, code: u32): usize {
  const size = sizeOfCode(code);
  for (let i = size - 1; i > 0; i--, code >>= 6) store<u8>(to + i, 0x80 | (code & 0x3f));
  store<u8>(to, size > 1 ? (0xf00 >> (<u32>size)) | code : code);
  return to + size;
}

/** The size of the code point at `at`, or 0 if the bytes there are not UTF-8. */
export function checkedSizeAt(at: usize): usize {
  const bytes = load<u32>(at);
  if (!(bytes & 0x80)) return 1;
  let size: usize = 0;
  if ((bytes & 0xc0c0f0) === 0x8080e0) size = 3;
  else if ((bytes & 0xc0e0) === 0x80c0) size = 2;
  else if ((bytes & 0xc0c0c0f8) === 0x808080f0) size = 4;
  const code = codeAt(at);
  return size === sizeOfCode(code) && code <= 0x10ffff && code >> 11 !== 0x1b ? size : 0;
}

export function countCodes(at: usize, end: usize): i32 {
  let count = 0;
  for (; at < end; at++) count += <i32>((load<u8>(at) & 0xc0) !== 0x80);
  return count;
}

/** Where the next such byte is, or `end`. */
export function findByte(at: usize, end: usize, byte: u32): usize {
  for (const wanted = i8x16.splat(<i8>byte); at < end; at += 16) {
    const hits = i8x16.bitmask(i8x16.eq(v128.load(at), wanted));
    if (hits) return min(end, at + <usize>ctz(hits));
  }
  return end;
}
