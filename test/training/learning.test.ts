import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decodeModel } from '../../src/model/file.ts';
import { loadModel } from '../../src/model/index.ts';
import { starterFor } from '../../src/studio/models/starter.ts';
import { countDecided, fromWords, mapGaps, unknownGaps } from '../../src/text/gaps.ts';
import { seededRandom } from '../../src/text/random.ts';
import { Scorer } from '../../src/text/score.ts';
import { examplesOf } from '../../src/training/core/examples.ts';
import { trainHere } from '../../src/training/dispatch.ts';
import { GOLD as sentences, goldOf as gold, HELD as held, smallRequest } from '../support/training.ts';

async function learn(train, more = {}) {
  const { bytes } = await trainHere(smallRequest({ train, epochs: undefined, ...more }));
  return Object.assign(await loadModel(bytes), { bytes });
}

function f1(model, test) {
  const scorer = new Scorer();
  for (const { text, gaps } of test) scorer.add(gaps, model.analyse(text).gaps);
  return scorer.score().f1;
}

const cut = (model, text) => model.segment(text).map((word) => word.text);
const dictionaryOf = (surfaces, className) => ({
  surfaces,
  classes: new Int32Array(surfaces.length).fill(className ? 0 : -1),
  classNames: className ? [className] : [],
});

test.each(['fast', 'accurate', 'tiny'])('%s learns, and knows what it saw', async (preset) => {
  const model = await learn(sentences, { preset, epochs: 5 });
  expect(f1(model, held)).toBeGreaterThan(91);
  expect(model.info).toEqual({ preset, standard: 'custom', sentences: sentences.length, dictionaryWords: 0 });
  expect([model.hasSeen(sentences[0].text), model.hasSeen(held[0].text)]).toEqual([true, false]);
  expect([model.knowsWord('みかん'), model.knowsWord('みか')]).toEqual([true, false]);
});

test('the seed decides the bytes', async () => {
  const bytes = async (seed) => Buffer.from((await learn(sentences, { seed, epochs: 2 })).bytes);
  expect((await bytes(1)).equals(await bytes(1))).toBe(true);
  expect((await bytes(1)).equals(await bytes(2))).toBe(false);
});

test('it learns from sentences whose gaps are mostly unknown', async () => {
  const random = seededRandom(1);
  const partial = sentences.map(({ text, gaps }) => ({
    text,
    gaps: mapGaps(gaps, (gap) => (random() < 0.15 ? gap : '?')),
  }));
  expect(f1(await learn(partial, { epochs: 10 }), held)).toBeGreaterThan(78);
});

test('examples hold every decided gap, however long or sparse the sentence', () => {
  const runs = fc.array(fc.tuple(fc.constantFrom('?', '|', '-'), fc.integer({ min: 1, max: 500 })), {
    minLength: 1,
  });
  fc.assert(
    fc.property(runs, (parts) => {
      const gaps = parts.map(([gap, count]) => gap.repeat(count)).join('');
      const text = Array.from({ length: gaps.length + 1 }, (_, i) => String.fromCharCode(0x4e00 + i)).join(
        '',
      );
      const seen = new Set();
      for (const { cells, marks } of examplesOf([{ text, gaps }])) {
        const start = (cells[0] & 0xffff) - 0x4e00;
        expect(cells.length).toBeLessThan(500);
        expect(String.fromCharCode(...marks)).toBe(`|${gaps}|`.slice(start, start + cells.length + 1));
        marks.forEach((_, i) => /[|-]/.test(gaps[start + i - 1] ?? '') && seen.add(start + i - 1));
      }
      expect(seen.size).toBe(countDecided(gaps));
    }),
  );
});

test('no data is refused, and the least data gives a model', async () => {
  await expect(learn([])).rejects.toThrow(/nothing to train on/);
  await expect(learn([{ text: '未着手', gaps: unknownGaps('未着手') }])).rejects.toThrow(
    /nothing to train on/,
  );
  expect(cut(await learn(gold(['子猫 が 鳴いた'])), '子猫が鳴いた')).toEqual(['子猫', 'が', '鳴いた']);
  expect((await learn(gold(['胃']))).analyse('胃が痛い').margins.every(Number.isFinite)).toBe(true);
});

test('a dictionary tells where words that training never saw end', async () => {
  const random = seededRandom(2);
  const kanji = () => String.fromCharCode(0x4e00 + Math.floor(random() * 3000));
  const word = () => Array.from({ length: 2 + Math.floor(random() * 3) }, kanji).join('');
  const lines = Array.from({ length: 150 }, () => Array.from({ length: 5 }, word));
  const [train, unseen] = [lines.slice(0, 100).map(fromWords), lines.slice(100).map(fromWords)];
  expect(f1(await learn(train, { epochs: 20 }), unseen)).toBeLessThan(60);
  expect(
    f1(await learn(train, { epochs: 20, dictionary: dictionaryOf(lines.flat()) }), unseen),
  ).toBeGreaterThan(98);
});

test("a user's word acts in a model that has no dictionary", async () => {
  const model = await learn(sentences, { epochs: 2 });
  model.setWords(['天気予報']);
  expect(cut(model, '先生が天気予報を見た。')).toContain('天気予報');
});

describe('fine-tuning', () => {
  const from = starterFor('juman');
  const ordinary = gold([
    '子猫 が 庭 で 鳴いた 。',
    '明日 の 会議 は 午後 ３ 時 から です 。',
    '雨 が 降った ので 傘 を 買った 。',
  ]);
  const corrected = gold(['高血圧症 の 薬 を 飲む 。', '父 は 高血圧症 だ 。', '齉齾 が 見つかった 。']);

  test('learns new words and keeps the old', async () => {
    const before = await loadModel(from);
    const model = await learn([...sentences, ...corrected], {
      from,
      dictionary: dictionaryOf(['齉齾', '猫'], '病名'),
    });
    expect(cut(before, '母も高血圧症になった')).not.toContain('高血圧症');
    expect(cut(model, '母も高血圧症になった')).toContain('高血圧症');
    expect([f1(model, ordinary), f1(model, corrected)]).toEqual([100, 100]);
    expect(model.lookUp('猫')).toEqual([...before.lookUp('猫'), '病名']);
    expect(model.info.dictionaryWords).toBe(before.info.dictionaryWords + 1);
    expect(model.info.sentences).toBe(before.info.sentences + sentences.length + 3);
  });

  test('a quick update takes corrections to heart, and repeating it counts nothing twice', async () => {
    const train = [...sentences, ...corrected];
    const once = await learn(train, {
      from,
      kind: 'update',
      changed: [1, 2, 3].map((back) => train.length - back),
    });
    expect(f1(once, corrected)).toBe(100);
    let model = once;
    for (let i = 0; i < 4; i++)
      model = await learn(train, { from: model.bytes, kind: 'update', changed: [i], seed: i });
    expect([f1(model, ordinary), f1(model, corrected)]).toEqual([100, 100]);
    const counts = ({ bytes }) =>
      decodeModel(bytes).sections['known.counts'].reduce((sum, count) => sum + count);
    expect([counts(model), model.info]).toEqual([counts(once), once.info]);
  });

  test('a word that was corrected away is forgotten, and a withdrawn text stays seen', async () => {
    const wrong = fromWords(['猫が', '鳴く']);
    const first = await learn([wrong, ...sentences], { epochs: 2 });
    const train = [fromWords(['猫', 'が', '鳴く']), ...sentences.slice(1)];
    const second = await learn(train, { from: first.bytes, kind: 'update', changed: [0], epochs: 2 });
    expect([first.knowsWord('猫が'), second.knowsWord('猫が')]).toEqual([true, false]);
    expect(second.hasSeen(sentences[0].text)).toBe(true);
  });
});
