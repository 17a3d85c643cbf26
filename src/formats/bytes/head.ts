// The opening of a file, from which it is recognised.
import type { Encoding } from '../types.ts';
import { detectEncoding, encodingOfBom } from './detect-encoding.ts';
import { encode, isUtf16 } from './encodings.ts';
import { CHUNK_BYTES, LINE_LIMIT, readChunks, splitLines } from './lines.ts';

/** A file's opening bytes, which end with a whole line if there is one in reach, and its encoding. */
function openingBytes(path: string, named?: Encoding): { head: Buffer; encoding: Encoding } {
  let head: Buffer | undefined;
  let pending: Buffer[] = [];
  for (const chunk of readChunks(path)) {
    pending.push(chunk);
    const isFull = chunk.length === CHUNK_BYTES && !chunk.includes(0);
    const end = isFull ? Math.max(chunk.lastIndexOf(0x0a), chunk.lastIndexOf(0x0d)) + 1 : chunk.length;
    if (!end && pending.length * CHUNK_BYTES <= LINE_LIMIT) continue;
    const lines = Buffer.concat([...pending.slice(0, -1), chunk.subarray(0, end || undefined)]);
    head ??= lines;
    // The encoding shows only where the file stops being ASCII.
    const encoding = named ?? detectEncoding(lines);
    if (encoding || !end) return { head, encoding: encoding ?? 'utf-8' };
    pending = [chunk.subarray(end)];
  }
  const rest = Buffer.concat(pending);
  return { head: head ?? rest, encoding: named ?? detectEncoding(rest) ?? 'utf-8' };
}

/** Stands for a line that cannot be decoded. */
export const UNDECODED = '\ufffd';

function isBinary(head: Buffer, lines: string[], encoding: Encoding): boolean {
  const opening = isUtf16(encoding) ? lines.slice(0, 50).join('') : head.toString('latin1', 0, 1024);
  if (isUtf16(encoding) && !encodingOfBom(head) && opening.includes(UNDECODED)) return true;
  return (opening.match(/[^\b-\uffff]/g)?.length ?? 0) > 2;
}

export interface Head {
  bytes: Buffer;
  /** Their lines, with `UNDECODED` for each that is not valid. */
  lines: string[];
  encoding: Encoding;
  bom: boolean;
  newline: '\n' | '\r\n';
  isBinary: boolean;
}

/** @param named The encoding, if the user gave one. */
export function readHead(path: string, named?: Encoding): Head {
  const { head: bytes, encoding } = openingBytes(path, named);
  const lines: string[] = [];
  // A corpus may have thousands of files, and `flat` takes as long as reading them.
  for (const batch of splitLines([bytes], encoding))
    for (const line of batch) lines.push(typeof line === 'string' ? line : UNDECODED);
  return {
    bytes,
    lines,
    encoding,
    bom: encodingOfBom(bytes) !== undefined,
    newline: bytes.includes(isUtf16(encoding) ? encode('\r\n', encoding) : '\r\n') ? '\r\n' : '\n',
    isBinary: isBinary(bytes, lines, encoding),
  };
}
