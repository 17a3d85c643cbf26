import fc from 'fast-check';
import { expect, test } from 'vitest';
import { foldedText, TextIndex } from '../../src/studio/search/text-index.ts';
import {
  carry,
  marksOf,
  parseCutting,
  placeMarks,
  spellCutting,
  wordsAround,
} from '../../src/text/cutting.ts';
import { fold, graphemesOf, locator } from '../../src/text/fold.ts';
import { slicer } from '../../src/text/gaps.ts';

const PIECES = [
  'あ',
  '辻\u{E0100}',
  'か\u3099',
  'ｶﾞ',
  '𩸽',
  '㎎',
  '…',
  '🧑\u200D⚕\uFE0F',
  'Ａ',
  '\n',
  '\u3000',
  '゛',
  'ㄱ',
  'ㅏ',
  '|',
  '｜',
  '\\',
];
const texts = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 12 })
  .map((pieces) => pieces.join(''));

test.each([
  ['辻\u{E0100}褄', '辻褄'],
  ['ｶﾞｰｾﾞ', 'ガーゼ'],
  ['か\u3099ん', 'がん'],
  ['５㎎\u3000…', '5mg ...'],
  ['食後に\r\n服用', '食後に 服用'],
])('%s folds to %s', (text, folded) => expect(fold(text)).toBe(folded));

test('every folded unit maps back to the grapheme that it came from', () => {
  fc.assert(
    fc.property(texts, (text) => {
      const expected = graphemesOf(text).flatMap((grapheme) => Array(fold(grapheme).length).fill(grapheme));
      const [locate, slice] = [locator(text), slicer(text)];
      expect(
        Array.from({ length: fold(text).length }, (_, i) => slice(locate({ start: i, end: i + 1 }))),
      ).toEqual(expected);
    }),
  );
});

test('a shelf folds all of its texts at once, just as each folds alone', () => {
  const regular = fc.string({ unit: fc.constantFrom('あ', 'Ａ', '⻑', 'ｶ', 'a'), minLength: 1 });
  fc.assert(
    fc.property(fc.array(fc.oneof(texts, regular, fc.constant('⺇'))), (all) => {
      const [shelf] = new TextIndex(() => all.map((text, id) => ({ id, text }))).upTo(0);
      expect(shelf.folded).toBe(all.map((text) => `${fold(text)}\n`).join(''));
      expect(all.map((_, i) => [foldedText(shelf, i), shelf.changed[i], shelf.astral[i]])).toEqual(
        all.map((text) => [fold(text), fold(text) !== text, /[\ud800-\udfff]/.test(text + fold(text))]),
      );
    }),
  );
});

test('a cutting survives being spelt and read', () => {
  const cuttings = texts.chain((text) =>
    fc
      .tuple(
        fc.constantFrom('|', '?'),
        fc.array(fc.constantFrom('|', '-'), {
          minLength: [...text].length - 1,
          maxLength: [...text].length - 1,
        }),
        fc.constantFrom('|', '?'),
      )
      .map((marks) => ({ text, marks: marks.flat().join('') })),
  );
  fc.assert(
    fc.property(cuttings, (cutting) => void expect(parseCutting(spellCutting(cutting))).toEqual(cutting)),
  );
  expect(parseCutting('｜天気｜予報')).toEqual({ text: '天気予報', marks: '|-|-?' });
});

test('a cutting carries over to another spelling, but never into a grapheme', () => {
  expect(carry(parseCutting('ガーゼ|交換'), 'ｶﾞｰｾﾞ交換')).toBe('?----|-?');
  expect(carry(parseCutting('|5|mg|'), '５㎎')).toBe('|||');
  expect(carry(parseCutting('5|㎎'), '5mg')).toBe('?|-?');
  expect(carry(parseCutting('m|g'), '㎎')).toBeNull();
  expect(carry(parseCutting('天気'), '予報')).toBeNull();
});

test('the ends of a sentence are cuts that cannot be decided', () => {
  expect(marksOf('-|-', { start: 0, end: 4 })).toBe('|-|-|');
  expect(placeMarks('|-|', 0, 3)).toBe('-|?');
  expect(placeMarks('|-|', 2, 3)).toBe('?|-');
  expect([0, 1, 3].map((gap) => wordsAround('-|-|', gap))).toEqual([
    { start: 0, end: 2 },
    { start: 0, end: 4 },
    { start: 2, end: 5 },
  ]);
});
