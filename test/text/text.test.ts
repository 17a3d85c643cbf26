import fc from 'fast-check';
import { graphemeSegments } from 'unicode-segmenter/grapheme';
import { expect, test } from 'vitest';
import { fromWords, gapsOf, overlay, spansOf, tagsOf, wordsOf } from '../../src/text/gaps.ts';
import { graphemeGaps } from '../../src/text/graphemes.ts';
import { hashFraction, hashText } from '../../src/text/random.ts';
import { Scorer } from '../../src/text/score.ts';

test('words survive the trip through gaps', () => {
  fc.assert(
    fc.property(fc.array(fc.string({ unit: 'binary', minLength: 1 }), { minLength: 1 }), (words) => {
      expect(wordsOf(fromWords(words))).toEqual(words);
    }),
  );
});

test('offsets count code points', () => {
  expect(spansOf(gapsOf(['𩸽', 'を', '食べた']))[1]).toEqual({ start: 1, end: 2 });
});

test('a tag needs both of its gaps', () => {
  expect(tagsOf('--||?')).toEqual(['B', 'M', 'E', 'S', null, null]);
  expect(overlay('?|?', '--|')).toBe('-||');
});

test.each([
  ['🧑\u200D⚕\uFE0Fに相談', [0, 1, 2]],
  ['辻\u{E0100}褄が合う', [0]],
  ['か\u3099ん', [0]],
  ['ｶﾞｰｾﾞ交換', [0, 3]],
  ['𩸽を', []],
])('%s has gaps inside graphemes at %j', (text, gaps) => {
  expect(graphemeGaps(text)).toEqual(gaps);
});

test('the shortcut for plain text misses no combining character', () => {
  const missed = [];
  for (
    let unit = 0;
    unit < 0xd800 || (unit >= 0xe000 && unit < 0x10000);
    unit = unit === 0xd7ff ? 0xe000 : unit + 1
  ) {
    const text = `あ${String.fromCharCode(unit)}あ`;
    if (3 - graphemeGaps(text).length !== [...graphemeSegments(text)].length) missed.push(unit);
  }
  expect(missed).toEqual([]);
});

test('F1 is over word spans', () => {
  const scorer = new Scorer();
  expect(scorer.score()).toBeNull();
  scorer.add(gapsOf(['高血圧', '症']), gapsOf(['高', '血圧', '症']));
  expect(scorer.score()).toMatchObject({ f1: 40, recall: 50, sentenceAccuracy: 0 });
});

test('the hash spreads similar keys evenly and apart', () => {
  const keys = Array.from({ length: 20_000 }, (_, i) => `doc-${i}`);
  expect(new Set(keys.map((key) => hashText(key))).size).toBe(keys.length);
  expect(keys.filter((key) => hashFraction(key) < 0.1).length / keys.length).toBeCloseTo(0.1, 1.7);
});
