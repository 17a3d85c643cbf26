// The parts of a ZIP archive, such as a .docx or .xlsx, unpacked a piece at a time. The records are those of
// PKWARE's APPNOTE.TXT, 4.3. The libraries that find a part without holding the whole archive are all asynchronous.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { crc32, inflateRawSync } from 'node:zlib';
import { Inflate } from 'fflate';
import type { Message } from '../../text/message.ts';
import { Malformed } from './malformed.ts';

/** The largest part once unpacked, in bytes. */
export const PART_LIMIT = 500 * 2 ** 20;
const DIRECTORY_LIMIT = 16 * 2 ** 20;
/** Deflate packs at most 1,032 bytes into one, so a piece unpacks to 4 MB at worst. */
const PIECE_BYTES = 2 ** 12;
/** Node inflates several times faster than fflate, but only a whole part at once. */
const WHOLE_BYTES = 32 * 2 ** 20;
const SLICE_BYTES = 2 ** 16;

const END = { signature: 'PK\x05\x06', size: 22, longestComment: 0xffff };
const ZIP64_LOCATOR = { signature: 'PK\x06\x07', size: 20 };
const ENTRY = { signature: 'PK\x01\x02', size: 46 };
const LOCAL_HEADER_SIZE = 30;
/** A size or an offset with this value stands in the entry's ZIP64 field. */
const IN_ZIP64 = 0xffffffff;
const [STORED, DEFLATED] = [0, 8];

export const DAMAGED: Message = {
  en: 'The file is damaged, or is not of the kind that its name says. Open it in the program that made it, and save it again.',
  ja: 'ファイルが壊れているか、拡張子と中身が合っていません。作成したアプリで開いて保存し直してください。',
};

function tooLarge(name: string, limit: number): Message {
  const megabytes = Math.round(limit / 2 ** 20);
  return {
    en: `A part of the file (${name}) unpacks to more than ${megabytes} MB. Divide the file, or save it as plain text or CSV.`,
    ja: `ファイルの一部（${name}）が、展開すると ${megabytes} MB を超えます。ファイルを分けるか、テキスト形式か CSV で保存してください。`,
  };
}

export interface ZipPart {
  /** The archive's path. */
  path: string;
  name: string;
  /** Unpacked, as the archive states it. */
  bytes: number;
  packedBytes: number;
  offset: number;
  method: number;
  checksum: number;
}

function readAt(file: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  if (readSync(file, bytes, 0, length, position) < length) throw new Malformed(DAMAGED);
  return bytes;
}

/** A record that points outside itself, or data that does not inflate, is damage. Faults of the disk are not. */
const asDamage = (error: unknown) =>
  error instanceof Malformed || 'syscall' in (error as Error) ? error : new Malformed(DAMAGED);

const longAt = (bytes: Buffer, at: number) => Number(bytes.readBigUInt64LE(at));
const signatureAt = (bytes: Buffer, at: number) => bytes.toString('latin1', at, at + 4);

function readDirectory(file: number): Buffer {
  const { size } = fstatSync(file);
  const length = Math.min(size, ZIP64_LOCATOR.size + END.size + END.longestComment);
  const tail = readAt(file, size - length, length);
  const end = tail.lastIndexOf(END.signature, undefined, 'latin1');
  if (end < 0) throw new Malformed(DAMAGED);
  let [bytes, offset] = [tail.readUInt32LE(end + 12), tail.readUInt32LE(end + 16)];
  const locator = end - ZIP64_LOCATOR.size;
  if (locator >= 0 && signatureAt(tail, locator) === ZIP64_LOCATOR.signature) {
    const record = readAt(file, longAt(tail, locator + 8), 56);
    [bytes, offset] = [longAt(record, 40), longAt(record, 48)];
  }
  if (bytes > DIRECTORY_LIMIT) throw new Malformed(DAMAGED);
  return readAt(file, offset, bytes);
}

/** The values, with those that did not fit in 32 bits taken from an entry's extra fields. */
function widened(values: number[], extra: Buffer): number[] {
  if (!values.includes(IN_ZIP64)) return values;
  let field = 0;
  while (extra.readUInt16LE(field) !== 1) field += 4 + extra.readUInt16LE(field + 2);
  let taken = 0;
  return values.map((value) => (value === IN_ZIP64 ? longAt(extra, field + 4 + 8 * taken++) : value));
}

/** An archive's parts by name. Nothing is unpacked. */
export function zipParts(path: string): Map<string, ZipPart> {
  const file = openSync(path, 'r');
  try {
    const directory = readDirectory(file);
    const parts = new Map<string, ZipPart>();
    for (let at = 0; signatureAt(directory, at) === ENTRY.signature;) {
      const nameEnd = at + ENTRY.size + directory.readUInt16LE(at + 28);
      const extraEnd = nameEnd + directory.readUInt16LE(at + 30);
      const name = directory.toString('utf8', at + ENTRY.size, nameEnd);
      const [bytes, packedBytes, offset] = widened(
        [24, 20, 42].map((field) => directory.readUInt32LE(at + field)),
        directory.subarray(nameEnd, extraEnd),
      );
      const [method, checksum] = [directory.readUInt16LE(at + 10), directory.readUInt32LE(at + 16)];
      parts.set(name, { path, name, bytes, packedBytes, offset, method, checksum });
      at = extraEnd + directory.readUInt16LE(at + 32);
    }
    return parts;
  } catch (error) {
    throw asDamage(error);
  } finally {
    closeSync(file);
  }
}

/** @param start Where the part's packed bytes start. */
function* piecesOf(
  file: number,
  start: number,
  { bytes, packedBytes, method }: ZipPart,
): Generator<Uint8Array> {
  if (method === DEFLATED && bytes && Math.max(bytes, packedBytes) <= WHOLE_BYTES) {
    const whole = inflateRawSync(readAt(file, start, packedBytes), { maxOutputLength: bytes });
    for (let at = 0; at < whole.length; at += SLICE_BYTES) yield whole.subarray(at, at + SLICE_BYTES);
    return;
  }
  const pieces: Uint8Array[] = [];
  const inflate = new Inflate((piece) => pieces.push(piece));
  for (let at = 0; at < packedBytes; at += PIECE_BYTES) {
    const packed = readAt(file, start + at, Math.min(PIECE_BYTES, packedBytes - at));
    if (method === STORED) pieces.push(packed);
    else inflate.push(packed, at + PIECE_BYTES >= packedBytes);
    yield* pieces.splice(0);
  }
}

/** A part's bytes, in pieces. One over the limit is refused before any of it is unpacked. */
export function* unzip(part: ZipPart, limit = PART_LIMIT): Generator<Uint8Array> {
  if (part.bytes > limit) throw new Malformed(tooLarge(part.name, limit));
  if (part.method !== STORED && part.method !== DEFLATED) throw new Malformed(DAMAGED);
  const file = openSync(part.path, 'r');
  try {
    const header = readAt(file, part.offset, LOCAL_HEADER_SIZE);
    const start = part.offset + LOCAL_HEADER_SIZE + header.readUInt16LE(26) + header.readUInt16LE(28);
    let [bytes, checksum] = [0, 0];
    for (const piece of piecesOf(file, start, part)) {
      if ((bytes += piece.length) > part.bytes) throw new Malformed(DAMAGED);
      if (!piece.length) continue;
      checksum = crc32(piece, checksum);
      yield piece;
    }
    if (bytes !== part.bytes || checksum !== part.checksum) throw new Malformed(DAMAGED);
  } catch (error) {
    throw asDamage(error);
  } finally {
    closeSync(file);
  }
}
