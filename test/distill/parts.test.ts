import * as tf from '@tensorflow/tfjs-core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Sample } from '../../src/studio/models/sample.ts';
import { fromWords, wordsOf } from '../../src/text/gaps.ts';
import { startBackend, loadStockGradients } from '../../src/training/backends/index.ts';
import { countSubstrings } from '../../src/training/semi-supervised/substrings.ts';
import { withSilver } from '../../src/training/core/silver.ts';
import { labelText } from '../../src/training/semi-supervised/label.ts';
import { bmesLoss } from '../../src/training/core/ops.ts';
import { batchOf, examplesOf } from '../../src/training/core/examples.ts';

test.each(['wasm', 'cpu'])(
  'on %s the loss is the KL divergence beside the likelihood of gold',
  async (backend) => {
    await startBackend('wasm');
    await loadStockGradients();
    await tf.setBackend(backend);
    const student = [0.1, 0.2, 0.3, 0.4];
    const teacher = [0.5, 0, 0.25, 0.25];
    const scores = tf.tensor2d([student, student].map((row) => row.map((p) => Math.log(p) + 3)));
    const allowed = Float32Array.of(1, 1, 1, 1, 0, 1, 0, 0);
    const soft = Float32Array.of(...teacher, 0, 0, 0, 0);
    const { value, grad } = tf.valueAndGrad((x) => bmesLoss([x], { allowed, soft }))(scores);
    const divergence = teacher.reduce((sum, p, i) => sum + (p && p * Math.log(p / student[i])), 0);
    expect(value.dataSync()[0]).toBeCloseTo(divergence - Math.log(0.2), 4);
    const expected = [-0.4, 0.2, 0.05, 0.15, 0.1, -0.8, 0.3, 0.4];
    expect([...grad.dataSync()]).toEqual(expected.map((x) => expect.closeTo(x, 4)));
  },
);

test("a sure teacher's distributions are its path's tags, in long sentences and around graphemes", () => {
  const word = fc.array(fc.constantFrom('猫', 'ｶﾞ', '𠮷', '葛\u{e0100}'), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(
      fc.array(fc.array(word, { minLength: 1, maxLength: 300, size: 'max' }), { minLength: 1, maxLength: 3 }),
      (all) => {
        const hard = all.map((words) => fromWords(words.map((letters) => letters.join(''))));
        const silver = hard.map((one) => ({
          ...one,
          chances: Uint8Array.from(one.gaps, (gap) => (gap === '|' ? 255 : 0)),
        }));
        const { soft, cells } = batchOf(withSilver([], silver), 1);
        const { allowed } = batchOf(examplesOf(hard), 1);
        expect(soft.join()).toBe(allowed.map((value, i) => (cells[i >> 2] ? value : 0)).join());
      },
    ),
    { numRuns: 15 },
  );
});

test('an ensemble gives the mean of its views, and an undecided gap has no vote', () => {
  const text = '子猫だよ';
  const soft = { text, gaps: '-||', chances: Uint8Array.of(55, 155, 255) };
  expect(labelText([], text, [soft, { text, gaps: '|-?' }])).toEqual({
    text,
    gaps: '|-|',
    chances: Uint8Array.of(155, 78, 255),
  });
  expect(
    labelText([], text, [
      { text, gaps: '|??' },
      { text, gaps: '?-?' },
    ]),
  ).toEqual({ text, gaps: '|-?' });
});

test('counting substrings equals counting by hand', () => {
  const word = fc.stringMatching(/^[abc]{1,4}$/);
  const reach = { words: 2, length: 2, count: 3 };
  fc.assert(
    fc.property(fc.array(fc.array(word, { minLength: 1 }), { minLength: 1 }), (lines) => {
      const sentences = lines.map(fromWords);
      const all = ` ${sentences.map(({ text }) => text).join(' ')} `;
      const entropy = (letters) =>
        letters.reduce(
          (sum, a) => sum - Math.log2(letters.filter((b) => a === b).length / letters.length),
          0,
        ) / letters.length;
      const strings = new Set([1, 2, 3, 4].flatMap((n) => [...all].map((_, i) => all.slice(i, i + n))));
      const expected = [...strings].sort().flatMap((key) => {
        const starts = [...all].flatMap((_, i) => (all.startsWith(key, i) ? i : []));
        const words = sentences.flatMap(wordsOf).filter((other) => other === key).length;
        if (key.includes(' ') || (words < 2 && (key.length > 2 || starts.length < 3))) return [];
        const [left, right] = [-1, key.length].map((by) =>
          expect.closeTo(entropy(starts.map((i) => all[i + by]))),
        );
        return { key, count: starts.length, words, left, right };
      });
      expect(countSubstrings(sentences, reach).sort((a, b) => (a.key < b.key ? -1 : 1))).toEqual(expected);
    }),
    { numRuns: 40 },
  );
});

test('a sample stays within its size, spans the stream, and does not depend on its order', () => {
  const texts = Array.from({ length: 5000 }, (_, i) => String(10_000 + i));
  const [forth, back] = [texts, texts.toReversed()].map((stream) => {
    const sample = new Sample(2500, 1);
    for (const text of [...stream, ...stream]) sample.add(text, (times = 0) => times + 1);
    return sample.texts;
  });
  expect(forth.size).toBeGreaterThan(450);
  expect(forth.size).toBeLessThanOrEqual(500);
  expect(forth).toEqual(back);
  expect(new Set(forth.values())).toEqual(new Set([2]));
  expect([...forth.keys()].filter((text) => text < '12500').length).toBeCloseTo(forth.size / 2, -2);
});
