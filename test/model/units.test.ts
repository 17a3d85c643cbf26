// The labels here are model-labelled, and follow simple rules that a test can restate.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { decodeModel, encodeModel } from '../../src/model/file.ts';
import { loadModel } from '../../src/model/index.ts';
import { unitsHeaderOf, unitsHeaderSection } from '../../src/model/units/file.ts';
import { packagePath } from '../../src/package.ts';
import { fromWords, spansOf } from '../../src/text/gaps.ts';
import { scoreFields } from '../../src/text/score-fields.ts';
import { trainHere } from '../../src/training/dispatch.ts';
import { learnFields } from '../../src/training/fields.ts';
import { GOLD, HELD, smallRequest } from '../support/training.ts';

const starters = Object.fromEntries(
  ['juman', 'unidic'].map((name) => [name, readFileSync(packagePath('models', `${name}.kmodel`))]),
);
const [juman, unidic] = await Promise.all(Object.values(starters).map((bytes) => loadModel(bytes)));

const unitsIn = (words, flag) =>
  words
    .map((word) => (word[flag] === 'B' ? ' ' : '') + word.text)
    .join('')
    .trim();
const gapsOf = (line) => fromWords(line.split(' '));

describe('the starters', () => {
  test.each([
    [juman, 'bunsetsu', '研究者が 国際会議で 論文を 発表した。'],
    [juman, 'basePhrase', '研究 者が 国際 会議で 論文を 発表した。'],
    [unidic, 'bunsetsu', '研究者が 国際会議で 論文を 発表した。'],
    [unidic, 'longUnit', '研究者 が 国際会議 で 論文 を 発表し た 。'],
    [unidic, 'longUnit', '環境問題 について 考え ている 。'],
  ])('find larger units, case %#', (model, flag, line) => {
    expect(unitsIn(model.tag(line.replaceAll(' ', '')), flag)).toBe(line);
  });

  test('give a long unit its part of speech on its first word, and UPOS by context', () => {
    const labels = (text) => unidic.tag(text).map(({ upos, longUnitPos }) => [upos, longUnitPos]);
    expect(labels('発表しない')).toEqual([
      ['VERB', '動詞-一般-サ行変格'],
      ['AUX', undefined],
      ['AUX', '助動詞-助動詞-ナイ'],
    ]);
    expect(labels('発表の日')[0]).toEqual(['NOUN', '名詞-普通名詞-一般']);
  });

  test("derive UPOS from JUMAN's tags", () => {
    expect(juman.tag('京都の猫を見ながら歩く。').map(({ upos }) => upos)).toEqual(
      'PROPN ADP NOUN ADP VERB SCONJ VERB PUNCT'.split(' '),
    );
  });

  test('nest their units, and give the same with and without margins', () => {
    for (const [model, inner] of [
      [juman, 'basePhrase'],
      [unidic, 'longUnit'],
    ]) {
      for (const { text } of HELD) {
        const words = model.tag(text);
        expect(words[0].bunsetsu).toBe('B');
        expect(words.filter((word) => word.bunsetsu === 'B' && word[inner] !== 'B')).toEqual([]);
        expect(model.analyseWords(text, model.analyse(text).gaps)).toMatchObject(words);
      }
    }
  });

  test('see past blanks, and on through a text of several parts', () => {
    const text = '猫が 眠る。'.repeat(400);
    const words = juman.analyseWords(text, juman.analyse(text).gaps, [
      { start: 2395, end: 2396, bunsetsu: 'B' },
    ]);
    expect(words.slice(-5).map(({ bunsetsu }) => bunsetsu)).toEqual(['B', 'B', undefined, 'B', 'I']);
  });
});

describe('known flags', () => {
  const { text, gaps } = gapsOf('国際 会議 で 発表 し た');
  const analyse = (known) => unidic.analyseWords(text, gaps, known);

  test('leave margins only where there is a choice', () => {
    const [first, second] = analyse([]);
    expect(first.margins.bunsetsu).toBe(Infinity);
    expect(second.margins.longUnit).toBeGreaterThan(0);
    expect(second.margins.longUnit).toBeLessThan(Infinity);
  });

  test('are kept, with what follows from them', () => {
    const words = analyse([
      { start: 2, end: 4, bunsetsu: 'B' },
      { start: 5, end: 7, longUnit: 'I' },
    ]);
    const settled = { margins: { bunsetsu: Infinity, longUnit: Infinity } };
    expect(words[1]).toMatchObject({
      bunsetsu: 'B',
      longUnit: 'B',
      longUnitPos: '名詞-普通名詞-一般',
      ...settled,
    });
    expect(words[3]).toMatchObject({ bunsetsu: 'I', longUnit: 'I', ...settled });
    expect(unidic.tag(text, gaps)[1].bunsetsu).toBe('I');
  });

  test('count for nothing on a span that is no word', () => {
    expect(analyse([{ start: 2, end: 5, bunsetsu: 'B' }])).toEqual(analyse([]));
  });
});

describe('training', async () => {
  const { bytes: cuts } = await trainHere(smallRequest({ epochs: 1 }));
  const PARTICLE = /^[がをにはのでともへ]$/;

  /** @param fieldsOf Gives a word's fields from its text and that of the word before. */
  const labelled = (gold, fieldsOf) =>
    gold.map(({ text, gaps }) => {
      const words = spansOf(gaps).map((span) => ({
        span,
        word: [...text].slice(span.start, span.end).join(''),
      }));
      const attributes = words.map(({ span, word }, i) => ({
        ...span,
        ...fieldsOf(word, words[i - 1]?.word),
      }));
      return { text, gaps, attributes };
    });
  const afterParticle = (_, before) => ({ bunsetsu: !before || PARTICLE.test(before) ? 'B' : 'I' });
  const f1Of = (model, gold, measure) =>
    scoreFields(gold, ({ text, gaps }) => model.tag(text, gaps), [measure])[measure].f1;

  /** Learns fields for a model's own cuts. */
  async function learn(bytes, train, more = {}) {
    const parent = decodeModel(bytes);
    const kept = Object.entries(parent.sections).filter(([name]) => !/^(rows|units)\./.test(name));
    const file = learnFields(
      { ...parent, sections: Object.fromEntries(kept) },
      { train, seed: 1, ...more },
      parent,
    );
    return { file, model: await loadModel(encodeModel(file)) };
  }

  test('learns bunsetsu in the run that learns the cuts, from gold that flags half of the words', async () => {
    let count = 0;
    const train = labelled(GOLD, (...words) => (count++ % 2 ? afterParticle(...words) : {}));
    const model = await loadModel((await trainHere(smallRequest({ train, epochs: 1 }))).bytes);
    expect(model.fields).toEqual(['bunsetsu']);
    expect(f1Of(model, labelled(HELD, afterParticle), 'bunsetsu')).toBeGreaterThan(90);
  });

  test("learns from an analyser's words too", async () => {
    const { model } = await learn(cuts, [], { analysed: labelled(GOLD, afterParticle) });
    expect(f1Of(model, labelled(HELD, afterParticle), 'bunsetsu')).toBeGreaterThan(90);
  });

  test('derives UPOS from gold that has only tags', async () => {
    const tagOf = (word) =>
      word === 'の' ? '助詞-接続助詞' : PARTICLE.test(word) ? '助詞-格助詞' : '名詞-普通名詞';
    const { model } = await learn(
      cuts,
      labelled(GOLD, (word) => ({ pos: tagOf(word) })),
    );
    const { text, gaps } = gapsOf('山 の 水 を');
    expect(model.tag(text, gaps).map(({ upos }) => upos)).toEqual(['NOUN', 'ADP', 'NOUN', 'ADP']);
  });

  test('gives no flag of which gold has only one value', async () => {
    const { model } = await learn(
      cuts,
      labelled(GOLD, () => ({ bunsetsu: 'B' })),
    );
    expect(model.fields).toEqual([]);
  });

  test("an update teaches the starter a project's own convention, and leaves its table of weights", async () => {
    const joined = (sentences) =>
      sentences.map(({ text }) => ({
        text,
        gaps: juman.analyse(text).gaps,
        attributes: juman.tag(text).map(({ start, end, bunsetsu }, i, all) => ({
          start,
          end,
          bunsetsu: all[i - 1]?.text === 'の' ? 'I' : bunsetsu,
        })),
      }));
    const train = joined(GOLD.filter(({ text }) => text.includes('の')).slice(0, 20));
    const held = joined(HELD.filter(({ text }) => text.includes('の')));
    const { file, model } = await learn(starters.juman, train, { changed: [...train.keys()] });
    expect(f1Of(juman, held, 'bunsetsu')).toBeLessThan(80);
    expect(f1Of(model, held, 'bunsetsu')).toBeGreaterThan(88);
    const table = ({ sections }) => Buffer.from(sections['units.weights']);
    expect(table(file).equals(table(decodeModel(starters.juman)))).toBe(true);
  });

  test('one corrected UPOS changes its word, and not the whole part of speech', async () => {
    const train = labelled(
      ['猫 が 庭 で 魚 を 食べた', '犬 と 猫 が 家 に いる', '猫 は 窓 の 外 を 見た'].map(gapsOf),
      (word) => (word === '猫' ? { upos: 'PROPN' } : {}),
    );
    const { model } = await learn(starters.juman, train);
    const words = model.tag('猫が公園で本を読む');
    expect([0, 2, 4].map((i) => words[i].upos)).toEqual(['PROPN', 'NOUN', 'NOUN']);
  });

  test("drops the starter's units with its tag set", async () => {
    const train = labelled(GOLD, (word) => ({ pos: PARTICLE.test(word) ? 'P' : 'W' }));
    const { model } = await learn(starters.juman, train);
    expect(model.fields).toContain('pos');
    expect(model.fields).not.toContain('bunsetsu');
  });
});

test('a file whose units name a label that it lacks is refused', async () => {
  const file = decodeModel(starters.juman);
  const header = unitsHeaderSection({ ...unitsHeaderOf(file.sections), choices: [[1, 5000]] });
  const bytes = encodeModel({ ...file, sections: { ...file.sections, ...header } });
  await expect(loadModel(bytes)).rejects.toThrow('damaged');
});
