import { expect, test } from 'vitest';
import type { TaggedSentence, WordAttributes } from '../../src/text/corpus.ts';
import { fromWords, spansOf } from '../../src/text/gaps.ts';
import { measuresOf, scoreFields, wordsWith } from '../../src/text/score-fields.ts';

type Row = [surface: string, fields?: Partial<WordAttributes>];

function sentenceOf(rows: Row[]): TaggedSentence {
  const { text, gaps } = fromWords(rows.map(([surface]) => surface));
  return { text, gaps, attributes: spansOf(gaps).map((span, i) => ({ ...span, ...rows[i][1] })) };
}

function scored(gold: Row[], system: Row[]) {
  const { gaps, attributes } = sentenceOf(system);
  return scoreFields([sentenceOf(gold)], () => wordsWith(gaps, attributes));
}

const CAT: Row = ['子猫', { pos: '名詞-普通名詞', lemma: '子猫', reading: 'こねこ' }];
const GA: Row = ['が', { pos: '助詞-格助詞', lemma: 'が', reading: 'が' }];
const CRIED: Row = ['鳴いた', { pos: '動詞', conjugationForm: 'タ形', lemma: '鳴く', reading: 'ないた' }];
const changed = ([surface, fields]: Row, change: Row[1]): Row => [surface, { ...fields, ...change }];

test('a word counts only if its span and its field are both right', () => {
  const halves: Row[] = [
    ['子', CAT[1]],
    ['猫', CAT[1]],
  ];
  const scores = scored([CAT, GA, CRIED], [...halves, GA, changed(CRIED, { reading: 'めいた' })]);
  expect(scores.lemma).toEqual({ precision: 50, recall: 200 / 3, f1: 400 / 7, count: 3 });
  expect(scores.reading!.f1).toBe(200 / 7);
  expect(scores.all!.f1).toBe(200 / 7);
});

test('a lemma or reading that the system lacks is the word itself', () => {
  const bare = [CAT, GA, CRIED].map((row) => changed(row, { lemma: undefined, reading: undefined }));
  const { lemma, reading, all } = scored([CAT, GA, CRIED], bare);
  expect([lemma!.f1, reading!.f1, all!.f1]).toEqual([400 / 6, 200 / 6, 200 / 6]);
});

test('all fields are two levels of the part of speech, the form, the lemma and the reading', () => {
  const gold = [changed(CAT, { pos: '名詞-普通名詞-一般' }), changed(CRIED, { conjugationType: 'カ行' })];
  const near = scored(gold, [changed(CAT, { pos: '名詞-普通名詞-サ変可能' }), CRIED]);
  expect([near.all!.f1, near.pos!.f1, near.conjugationType!.f1]).toEqual([100, 50, 50]);
  const wrong = [changed(CAT, { pos: '名詞-固有名詞' }), changed(CRIED, { conjugationForm: '基本形' })];
  expect(scored(gold, wrong).all!.f1).toBe(0);
  expect(measuresOf(['pos', 'conjugationForm'])).toEqual(['pos', 'conjugationForm']);
});

test('what gold does not know is not scored', () => {
  const gold = [['子猫'] as Row, GA, changed(CRIED, { conjugationForm: undefined, lemma: undefined })];
  const scores = scored(gold, [['子'], ['猫'], GA, CRIED]);
  expect(Object.keys(scores)).toEqual(['all', 'reading', 'lemma', 'pos']);
  expect(scores.lemma).toEqual({ precision: 100, recall: 100, f1: 100, count: 1 });
  expect(scores.pos).toMatchObject({ f1: 100, count: 2 });
});

const flagged = (words: string, flags: string): Row[] =>
  words.split('|').map((surface, i) => [surface, { bunsetsu: flags[i] === '?' ? undefined : flags[i] }]);

test('larger units are scored as spans, however their words are cut', () => {
  const gold = flagged('子猫|が|庭|で|鳴いた', 'BIBIB');
  expect(scored(gold, flagged('子|猫|が|庭|で|鳴い|た', 'BIIBIBI')).bunsetsu!.f1).toBe(100);
  expect(scored(gold, flagged('子猫|が|庭|で|鳴いた', 'BIBII')).bunsetsu).toMatchObject({ f1: 40, count: 3 });
  expect(scored(gold, flagged('子猫|が|庭|で|鳴いた', '?????')).bunsetsu).toMatchObject({ f1: 0 });
});

test('a unit whose end is unknown is left out, and a space without a flag ends none', () => {
  const system = flagged('子猫|が|庭|で|鳴いた', 'BBBIB');
  expect(scored(flagged('子猫|が|庭|で|鳴いた', 'BI?IB'), system).bunsetsu).toMatchObject({
    f1: 100,
    count: 1,
  });
  const spaced = scored(flagged('New| |York| |へ', 'B?I?B'), flagged('New| |York| |へ', 'BIIBI'));
  expect(spaced.bunsetsu).toMatchObject({ f1: 100, count: 2 });
});

test('the part of speech of a long unit counts with its span', () => {
  const rows = (second: string, pos: string): Row[] => [
    ['国語', { longUnit: 'B', longUnitPos: '名詞' }],
    ['辞典', { longUnit: second }],
    ['を', { longUnit: 'B', longUnitPos: pos }],
  ];
  expect(scored(rows('I', '助詞'), rows('I', '名詞')).longUnitPos!.f1).toBe(50);
  expect(scored(rows('I', '助詞'), rows('B', '助詞')).longUnitPos!.f1).toBe(40);
});
