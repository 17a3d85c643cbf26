import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadModel } from '../../src/model/index.ts';
import { starterFor } from '../../src/studio/models/starter.ts';
import { lengthOf, unknownGaps, withGap } from '../../src/text/gaps.ts';
import { graphemeGaps } from '../../src/text/graphemes.ts';
import { SENTENCES } from '../support/sentences.ts';

const bytes = starterFor('juman');
const model = await loadModel(bytes);
const cut = (text, using = model) => using.segment(text).map((word) => word.text);

test.each([
  '子猫 が 庭 で 鳴いた 。',
  '図書 館 で 借りた 本 を 読んで いる 。',
  '明日 の 会議 は 午後 ３ 時 から です 。',
  '明日 の 会議 は 午後 3 時 から です 。',
])('the starter cuts %s', (line) => {
  expect(cut(line.replaceAll(' ', '')).join(' ')).toBe(line);
});

test('the starter is under 25 MB, and knows its dictionary and its training words', () => {
  expect(bytes.length).toBeLessThan(25e6);
  expect(starterFor('custom')).toBeNull();
  expect(model.info).toMatchObject({ preset: 'fast', standard: 'juman' });
  expect(model.lookUp('書いた')).toEqual(['動詞 タ形 (ContentW)']);
  expect([model.lookUp('猫が'), model.lookUp('')]).toEqual([null, null]);
  expect([model.knowsWord('京都'), model.knowsWord('京都に')]).toEqual([true, false]);
});

test('offsets count code points', () => {
  expect(model.segment('𩸽を食べた')[1]).toMatchObject({ text: 'を', start: 1, end: 2 });
});

test('an empty text and a single character have nothing to decide', () => {
  for (const text of ['', '胃', '𩸽']) {
    expect(model.analyse(text)).toEqual({
      gaps: '',
      margins: new Float32Array(),
      margin: Infinity,
      errorProbabilities: new Float32Array(),
    });
    expect(model.alternatives(text, 3)).toEqual([{ gaps: '', cost: 0 }]);
  }
  expect(model.segment('')).toEqual([]);
  expect(model.segment('胃')).toEqual([
    { text: '胃', start: 0, end: 1, margin: Infinity, errorProbability: 0 },
  ]);
});

test('spaces and tabs are words of their own, unless a person says otherwise', () => {
  expect(cut('BP 120\tmmHg ')).toEqual(['BP', ' ', '120', '\t', 'mmHg', ' ']);
  expect(cut('朝  夕')).toEqual(['朝', ' ', ' ', '夕']);
  expect(model.analyse('a D', '--').gaps).toBe('--');
});

test('another spelling of the same graphemes is cut alike', () => {
  expect(cut('辻\u{E0100}褄が合う').length).toBe(cut('辻褄が合う').length);
  expect(cut('ｶﾞｰｾﾞを交換')).toEqual(['ｶﾞｰｾﾞ', 'を', '交換']);
  const text = '子どもがバスでプールへ出かけた';
  expect(cut(text.normalize('NFD')).map((word) => word.normalize())).toEqual(cut(text));
});

test('only a decision cuts a grapheme', () => {
  expect(model.analyse('か\u3099ん', '|?').gaps[0]).toBe('|');
  expect(model.analyse('か\u3099ん').margins[0]).toBe(Infinity);
});

test('any text comes back whole, with its graphemes and no NaN, alone or among others', () => {
  const awkward = fc.constantFrom(
    ...'猫がｶﾞ \t\r\n\0\u3000\u3099\u200d\ufe0f🧑𩸽㎎\uffff🇯🇵',
    '\ud800',
    '\udc00',
  );
  const texts = fc.string({ unit: fc.oneof(awkward, fc.string({ unit: 'binary', maxLength: 2 })) });
  fc.assert(
    fc.property(fc.array(texts), (all) => {
      for (const text of all) {
        const { gaps, margins } = model.analyse(text);
        expect(cut(text).join('')).toBe(text);
        expect([gaps.length, margins.length]).toEqual(Array(2).fill(unknownGaps(text).length));
        expect(margins.every((margin) => margin >= 0)).toBe(true);
        expect(graphemeGaps(text).filter((gap) => gaps[gap] !== '-')).toEqual([]);
      }
      expect(model.cutAll(all)).toEqual(all.map((text) => model.analyse(text).gaps));
    }),
  );
});

test('decisions hold, and must fit the text', () => {
  const text = '子猫が鳴いた';
  const { gaps, margins } = model.analyse(text, withGap(unknownGaps(text), 1, '-'));
  expect([gaps[1], margins[1]]).toEqual(['-', Infinity]);
  expect(() => model.analyse(text, '|')).toThrow(RangeError);
});

test('the edges of the blocks that a long text is scored in change nothing', () => {
  const text = SENTENCES.join('').replaceAll(' ', '');
  const shift = 777;
  const whole = model.analyse(text).margins.subarray(shift + 100);
  const shifted = model.analyse(text.slice(shift)).margins.subarray(100);
  expect(whole.length).toBeGreaterThan(5000);
  expect(Math.max(...whole.map((margin, i) => Math.abs(margin - shifted[i])))).toBeLessThan(0.05);
});

test.each([
  ['痛', 1_000_000],
  ['💊', 20_000],
  ['ー', 20_000],
  ['\u3099', 200_000],
])('%s × %i is segmented to its end', (character, count) => {
  const text = character.repeat(count);
  expect(model.analyse(text).gaps).toHaveLength(lengthOf(text) - 1);
  expect(cut('猫が鳴く')).toEqual(['猫', 'が', '鳴く']);
});

test("a user's words act at once, and leave when they are withdrawn", async () => {
  const own = await loadModel(bytes);
  const text = '本態性高血圧症の患者が東京駅から帰った';
  expect(cut(text, own)).not.toContain('高血圧症');
  own.setWords(['高血圧症', '高血圧']);
  expect(cut(text, own)).toContain('高血圧症');
  own.setWords(['本態性高血圧症', '高血圧症', '']);
  expect(cut(text, own)[0]).toBe('本態性高血圧症');
  expect(cut(`${'あ、'.repeat(1022)}${text}`, own)).toContain('本態性高血圧症');
  own.setWords([]);
  expect(cut(text, own)).toEqual(cut(text));
});

test("a user's word does not break a word that it merely overlaps", async () => {
  const own = await loadModel(bytes);
  own.setWords(['京都', 'かし']);
  for (const text of ['東京都に住む', 'しかし雨が降った']) expect(cut(text, own)).toEqual(cut(text));
});
