import { isAscii, isUtf8, transcode } from 'node:buffer';
import { createRequire } from 'node:module';
import type * as Iconv from 'iconv-lite';
import type { Encoding } from '../types.ts';

// The library loads large tables, which a UTF-8 pipe should not pay for.
const require = createRequire(import.meta.url);
let iconvModule: typeof Iconv | undefined;
const iconv = () => (iconvModule ??= require('iconv-lite') as typeof Iconv);

export const ENCODING_LABELS: Record<Encoding, string> = {
  'utf-8': 'UTF-8',
  'utf-16le': 'UTF-16LE',
  'utf-16be': 'UTF-16BE',
  cp932: 'CP932 (Shift_JIS)',
  'euc-jp': 'EUC-JP',
  'iso-2022-jp': 'ISO-2022-JP (JIS)',
};

// Six JIS characters have two Unicode mappings. iconv-lite uses Windows's for every encoding, while EUC-JP and
// ISO-2022-JP are read with the JIS mapping everywhere else (glibc, Python, MeCab).
const JIS = '\u301c\u2212\u2016\u00a2\u00a3\u00ac';
const WINDOWS = '\uff5e\uff0d\u2225\uffe0\uffe1\uffe2';

function translator(from: string, to: string): (text: string) => string {
  const pattern = new RegExp(`[${from}]`, 'g');
  return (text) => text.replace(pattern, (character) => to[from.indexOf(character)]);
}
const toJis = translator(WINDOWS, JIS);
const toWindows = translator(JIS, WINDOWS);

export const hasTwoMappings = (character: string): boolean => (JIS + WINDOWS).includes(character);

export const isUtf16 = (encoding?: Encoding): boolean => encoding === 'utf-16le' || encoding === 'utf-16be';

/** The text, with its byte-order mark if it has one, or null if the bytes are invalid. */
export function decode(bytes: Buffer, encoding: Encoding): string | null {
  if (encoding === 'utf-8') {
    if (isAscii(bytes)) return bytes.toString('latin1');
    // On Japanese text this is several times faster than decoding directly.
    return isUtf8(bytes) ? transcode(bytes, 'utf8', 'utf16le').toString('utf16le') : null;
  }
  if (isUtf16(encoding)) {
    if (bytes.length % 2) return null;
    const text = (encoding === 'utf-16be' ? Buffer.from(bytes).swap16() : bytes).toString('utf16le');
    return text.isWellFormed() ? text : null;
  }
  const text = iconv().decode(bytes, encoding);
  if (text.includes('\ufffd')) return null;
  return encoding === 'cp932' ? text : toJis(text);
}

function toUtf8(text: string): Buffer {
  try {
    // On Japanese text this is several times faster than encoding directly.
    return transcode(Buffer.from(text, 'utf16le'), 'utf16le', 'utf8');
  } catch {
    // Half a surrogate pair, which this replaces.
    return Buffer.from(text);
  }
}

/** Characters outside the encoding are replaced, so a writer decodes the result to check it. */
export function encode(text: string, encoding: Encoding): Buffer {
  if (encoding === 'utf-8') return toUtf8(text);
  if (encoding === 'utf-16le') return Buffer.from(text, 'utf16le');
  if (encoding === 'utf-16be') return Buffer.from(text, 'utf16le').swap16();
  if (encoding !== 'euc-jp') return iconv().encode(toWindows(text), encoding) as Buffer;
  const codes = eucCodes();
  const bytes = Buffer.allocUnsafe(text.length * 3);
  let size = 0;
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    const code = unit < 0x80 ? unit : codes[unit] || 0x3f;
    if (code > 0xffff) bytes[size++] = code >> 16;
    if (code > 0xff) bytes[size++] = code >> 8;
    bytes[size++] = code;
  }
  return bytes.subarray(0, size);
}

let eucTable: Uint32Array | undefined;

const isExtensionCode = (code: number) => code >> 8 === 0xad || (code > 0xf500 && code < 0x10000);

/**
 * Each character's EUC-JP code, found by decoding every code. iconv-lite's encoder follows browsers in lacking
 * JIS X 0212, which has é, ā and 5,801 kanji, so it could not write back all that it reads.
 */
function eucCodes(): Uint32Array {
  if (eucTable) return eucTable;
  const cells = Array.from({ length: 94 }, (_, i) => 0xa1 + i);
  const pairs = cells.flatMap((row) => cells.map((cell) => (row << 8) | cell));
  const standard = pairs.filter((code) => !isExtensionCode(code));
  const codes = [
    ...standard,
    ...cells.map((cell) => 0x8e00 | cell),
    ...pairs.map((code) => 0x8f0000 | code),
    ...pairs.filter(isExtensionCode),
  ];
  const lines = Buffer.from(codes.map((code) => code.toString(16)).join('0a'), 'hex');
  const table = new Uint32Array(0x10000);
  for (const [i, character] of iconv().decode(lines, 'euc-jp').split('\n').entries()) {
    if (character.length === 1 && character !== '\ufffd') table[character.charCodeAt(0)] ||= codes[i];
  }
  for (let i = 0; i < JIS.length; i++) table[JIS.charCodeAt(i)] = table[WINDOWS.charCodeAt(i)];
  return (eucTable = table);
}

/** Whether EUC-JP can hold a text only through the rows that Windows added. */
export function isEucExtension(text: string): boolean {
  const codes = eucCodes();
  for (let i = 0; i < text.length; i++) if (isExtensionCode(codes[text.charCodeAt(i)])) return true;
  return false;
}

/** Gives a test of whether an encoding has all the characters of a text. It remembers each character. */
export function encodabilityIn(encoding: Encoding): (text: string) => boolean {
  const known = new Map<string, boolean>();
  const has = (character: string) => {
    if (!known.has(character))
      known.set(
        character,
        hasTwoMappings(character) || decode(encode(character, encoding), encoding) === character,
      );
    return known.get(character)!;
  };
  return (text) => [...text].every(has);
}
