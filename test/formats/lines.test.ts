import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encode } from '../../src/formats/bytes/encodings.ts';
import { LINE_LIMIT, readLines, splitLines } from '../../src/formats/bytes/lines.ts';
import { SENTENCES } from '../support/sentences.ts';
import { scratch } from '../support/scratch.ts';

const linesOf = (content, options) => [...readLines(join(scratch({ 'a.txt': content }), 'a.txt'), options)];
const hex = (digits) => Buffer.from(digits, 'hex');

test.each([
  ['UTF-8 with no final line end', '発熱あり\n\n上'],
  ['a BOM and CRLF', '\ufeff発熱あり\r\n\r\n上\r\n'],
  ['CR alone', '発熱あり\r\r上\r'],
  ['UTF-16LE', encode('\ufeff発熱あり\r\n\r\n上\r\n', 'utf-16le')],
  ['UTF-16BE', encode('\ufeff発熱あり\n\n上\n', 'utf-16be')],
  ['UTF-16LE with no BOM', encode('発熱あり\n\n上\n', 'utf-16le')],
  ['UTF-16BE with no BOM', encode('発熱あり\n\n上\n', 'utf-16be')],
  ['CP932', hex('94ad944d82a082e80a0a8fe30a')],
  ['EUC-JP', hex('c8afc7aea4a2a4ea0a0abee50a')],
  ['ISO-2022-JP', '\x1b$BH/G.$"$j\x1b(B\r\n\r\n\x1b$B>e\x1b(B\r\n'],
  ['CP932 that ends in Ctrl-Z', hex('94ad944d82a082e80d0a0d0a8fe30d0a1a')],
  ['a last line that ends in Ctrl-Z', '発熱あり\n\n上\x1a\x1a'],
  ['UTF-16 that ends in Ctrl-Z', Buffer.concat([encode('\ufeff発熱あり\n\n上\n', 'utf-16le'), hex('1a')])],
])('reads %s', (_, content) => {
  expect(linesOf(content)).toEqual(['発熱あり', '', '上']);
});

test("reads CP932's own characters, and EUC-JP's wave dash as JIS maps it", () => {
  expect(linesOf(hex('fbfc926c8740'))).toEqual(['髙値①']);
  expect(linesOf(hex('a4a2a1c1a1dd'))).toEqual(['あ\u301c\u2212']);
});

test.each(['utf-16le', 'utf-16be'])(
  'reads %s that has no BOM and starts with a NUL in a kanji',
  (encoding) => {
    expect(linesOf(encode('一日\r\n\u3000上\r\n', encoding))).toEqual(['一日', '\u3000上']);
  },
);

test('recognises the encoding after a long ASCII opening', () => {
  const content = Buffer.concat([Buffer.from('abc\n'.repeat(50_000)), hex('94ad944d82a082e8')]);
  expect(linesOf(content).at(-1)).toBe('発熱あり');
});

test('names the line of invalid bytes, and does not take them for Shift_JIS', () => {
  const content = Buffer.concat([Buffer.from('咳\n'), hex('e786b1e3810a'), Buffer.from('胃\n')]);
  expect(() => linesOf(content)).toThrow(/a\.txt:2: .*not valid UTF-8/);
  const problems = [];
  expect(linesOf(content, { onProblem: ({ line }) => problems.push(line) })).toEqual(['咳', '', '胃']);
  expect(problems).toEqual([2]);
});

test.each(['utf-8', 'cp932', 'euc-jp', 'iso-2022-jp'])(
  'one bad byte in %s spoils only its line',
  (encoding) => {
    const lines = SENTENCES.slice(0, 50).map((line) => line.replaceAll(' ', ''));
    const encoded = lines.map((line) => encode(`${line}\n`, encoding));
    const content = Buffer.concat(encoded.with(20, Buffer.concat([hex('ff'), encoded[20]])));
    const problems = [];
    expect(linesOf(content, { onProblem: ({ line }) => problems.push(line) })).toEqual(lines.with(20, ''));
    expect(problems).toEqual([21]);
  },
);

test('UTF-8 that was cut short in every line is not taken for CP932', () => {
  const cutShort = Buffer.concat([Buffer.from('朝から雨が').subarray(0, 14), hex('0a')]);
  expect(() => linesOf(Buffer.concat([cutShort, cutShort]))).toThrow(/not valid UTF-8/);
});

test('keeps a last character whose code ends like Ctrl-Z', () => {
  expect(linesOf(encode('\ufeff注：', 'utf-16be'))).toEqual(['注：']);
});

test('takes a line of a million characters, and refuses one past the limit', () => {
  expect(linesOf('𩸽'.repeat(1_000_000))[0]).toHaveLength(2_000_000);
  expect(() => linesOf(`a\n${'a'.repeat(LINE_LIMIT + 1)}`)).toThrow(/:2: The line is longer/);
});

test('gives the same lines however the bytes arrive', () => {
  const line = fc.string({ unit: fc.constantFrom('a', ' ', '上', '\u0a00', '一', '𩸽') });
  const encoding = fc.constantFrom('utf-8', 'utf-16le', 'utf-16be');
  fc.assert(
    fc.property(fc.array(line), encoding, fc.integer({ min: 1, max: 9 }), (lines, encoding, size) => {
      const bytes = encode(lines.map((text) => `${text}\r\n`).join(''), encoding);
      const chunks = [];
      for (let at = 0; at < bytes.length; at += size) chunks.push(bytes.subarray(at, at + size));
      expect([...splitLines(chunks, encoding)].flat()).toEqual(lines);
    }),
  );
});
