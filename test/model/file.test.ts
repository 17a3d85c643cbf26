import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeModel, encodeModel } from '../../src/model/file.ts';
import { loadModel } from '../../src/model/index.ts';
import { starterFor } from '../../src/studio/models/starter.ts';

const file = {
  info: { preset: 'fast', standard: 'juman', sentences: 1, dictionaryWords: 0 },
  network: { kind: 'window' },
  classNames: ['名詞'],
  sections: { a: Int8Array.of(1, -2, 3), b: Float64Array.of(0.5), c: new Uint16Array() },
};
const bytes = encodeModel(file);

test('a model file gives back what went in, wherever it lies in memory', () => {
  expect(decodeModel(bytes)).toEqual(file);
  expect(decodeModel(Buffer.concat([Buffer.of(0), bytes]).subarray(1))).toEqual(file);
});

test('any changed byte is refused', () => {
  fc.assert(
    fc.property(fc.nat(bytes.length - 1), fc.integer({ min: 1, max: 255 }), (at, flip) => {
      expect(() => decodeModel(bytes.with(at, bytes[at] ^ flip))).toThrow(
        expect.objectContaining({ code: 'model-file' }),
      );
    }),
    { numRuns: 1000 },
  );
});

test('a file cut anywhere is called truncated', () => {
  for (let length = 0; length < bytes.length; length++) {
    expect(() => decodeModel(bytes.slice(0, length))).toThrow(/truncated/);
  }
});

test('each refusal names its cause', async () => {
  const starter = new Uint8Array(starterFor('juman'));
  await expect(loadModel(starter.with(1e6, starter[1e6] ^ 1))).rejects.toThrow(/damaged/);
  await expect(loadModel(starter.with(8, 99))).rejects.toThrow(/newer Kireme/);
  await expect(loadModel(encodeModel({ ...file, network: { kind: 'future' } }))).rejects.toThrow(
    /newer Kireme/,
  );
  await expect(loadModel(Buffer.from('猫 が 鳴く\n'.repeat(9)))).rejects.toThrow(/not a Kireme model/);
});
