// The detector only checks that bytes are valid, so one bad byte misleads it. Statistical detectors do worse: see
// "Encodings" in docs/benchmarks.md.
import { isAscii, isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import type EncodingJapanese from 'encoding-japanese';
import type { Encoding } from '../types.ts';
import { decode } from './encodings.ts';

const DETECTED: Record<string, Encoding | undefined> = {
  UTF16LE: 'utf-16le',
  UTF16BE: 'utf-16be',
  EUCJP: 'euc-jp',
  SJIS: 'cp932',
};

// It loads large tables, which a UTF-8 pipe should not pay for.
const require = createRequire(import.meta.url);
let library: typeof EncodingJapanese | undefined;
const detector = () => (library ??= require('encoding-japanese') as typeof EncodingJapanese);

const detect = (bytes: Buffer, candidates: EncodingJapanese.Encoding[]) =>
  DETECTED[detector().detect(bytes, candidates) || ''];

export function encodingOfBom(bytes: Buffer): Encoding | undefined {
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return 'utf-8';
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  return bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : undefined;
}

/** Whether Japanese characters outnumber invalid bytes, from where the bytes stop being ASCII. */
function isMostlyUtf8(bytes: Buffer): boolean {
  const start = Math.max(
    0,
    bytes.findIndex((byte) => byte > 0x7f),
  );
  const text = bytes.toString('utf8', start, start + 2048);
  let [japanese, invalid] = [0, 0];
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    if (unit === 0xfffd) invalid++;
    else if ((unit >= 0x3000 && unit <= 0x9fff) || unit >= 0xff00) japanese++;
  }
  return japanese >= Math.max(1, invalid);
}

/** CP932 or EUC-JP. Where neither fits the whole, each line has a vote, so that a bad byte spoils only its own. */
function detectLegacy(bytes: Buffer): Encoding | undefined {
  const whole = detect(bytes, ['EUCJP', 'SJIS']);
  // The detector lets much pass for Shift_JIS, damaged EUC-JP included.
  if (whole === 'euc-jp' || (whole && decode(bytes, whole) !== null)) return whole;
  const lines = bytes
    .toString('latin1')
    .split(/[\r\n]/)
    .filter((line) => /[\x80-\xff]/.test(line));
  const votes = lines.map((line) => detect(Buffer.from(line, 'latin1'), ['EUCJP', 'SJIS']));
  const [euc, cp932] = ['euc-jp', 'cp932'].map(
    (encoding) => votes.filter((vote) => vote === encoding).length,
  );
  return euc > cp932 ? 'euc-jp' : cp932 ? 'cp932' : undefined;
}

/**
 * The encoding of some whole lines, or undefined while they are all ASCII. Bytes that fit no encoding count as
 * UTF-8, so that reading reports their line.
 */
export function detectEncoding(bytes: Buffer): Encoding | undefined {
  const marked = encodingOfBom(bytes);
  if (marked) return marked;
  const hasNul = bytes.includes(0);
  // The escapes that switch to JIS X 0208, by RFC 1468.
  const isJis = !hasNul && (bytes.includes('\x1b$B') || bytes.includes('\x1b$@'));
  if (!hasNul && isAscii(bytes)) return isJis ? 'iso-2022-jp' : undefined;
  // Damaged UTF-8 is often valid Shift_JIS, and would be stored as mojibake.
  if ((!hasNul && isUtf8(bytes)) || isMostlyUtf8(bytes)) return 'utf-8';
  if (!hasNul) return isJis ? 'iso-2022-jp' : (detectLegacy(bytes) ?? 'utf-8');
  // The detector goes by the first NUL, which in Japanese is as often half of 一 as of a line end.
  const lineEnd = Math.max(0, bytes.toString('latin1').search(/\0\n|\n\0/)) & ~1;
  return detect(bytes.subarray(lineEnd), ['UTF16BE', 'UTF16LE']) ?? 'utf-8';
}
