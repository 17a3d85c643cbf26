import { beforeAll, describe, expect, test } from 'vitest';
import { engineOf } from '../../src/model/engine.ts';
import { decodeModel } from '../../src/model/file.ts';
import { loadModel } from '../../src/model/index.ts';
import { starterFor } from '../../src/studio/models/starter.ts';
import { fromWords } from '../../src/text/gaps.ts';
import { seededRandom } from '../../src/text/random.ts';
import { cutRuleSections } from '../../src/training/cut-rules.ts';
import { trainHere } from '../../src/training/dispatch.ts';
import { smallRequest } from '../support/training.ts';

const cutBy = (model) => (text) =>
  model
    .segment(text)
    .map((word) => word.text)
    .join(' ');

const LATIN =
  `password eGFR Kubernetes iPhone JavaScript PostgreSQL mRNA metformin dashboard timeout breakfast
  café ＤＮＡ ｐａｓｓｗｏｒｄ`.split(/\s+/);

describe.each(['juman', 'unidic'])('the %s starter', (standard) => {
  let model, cut;
  beforeAll(async () => {
    model = await loadModel(starterFor(standard));
    cut = cutBy(model);
  });

  test('never cuts between two digits, and treats all commas of a number alike', () => {
    const random = seededRandom(1);
    for (let i = 0; i < 900; i++) {
      const number = Math.floor(10 ** (3 + 7 * random())).toLocaleString('en');
      const written = standard === 'juman' ? number : number.replaceAll(',', ' , ');
      expect(cut(`売上は${number}円だった。`)).toContain(` ${written} `);
    }
  });

  test('never cuts a Latin word', () => {
    for (const word of LATIN) {
      expect(cut(word)).toBe(word);
      expect(cut(`新しい${word}を使う`).split(' ')).toContain(word);
    }
  });

  test.each(['https://example.com/guide?id=42', 'support@example.co.jp', 'example.co.jp'])(
    'leaves %s whole, or cuts it at each symbol',
    (address) => {
      const written = standard === 'juman' ? address : address.match(/\w+|\W/g).join(' ');
      expect(cut(`詳細は${address}を見る`)).toBe(`詳細 は ${written} を 見る`);
    },
  );

  test.each(['" a , b "', '… / guide ? id = 42', '最高 😂 だ'])('cuts %s', (line) => {
    expect(cut(line.replaceAll(' ', ''))).toBe(line);
  });

  test.each(['ありがとー', 'おいしーーい', 'コンピュ－タ－', 'すごーい', 'サ－バ－'])(
    'keeps the marks in %s',
    (word) => {
      expect([cut(word), cut(`${word}！`)]).toEqual([word, `${word} ！`]);
    },
  );

  test('leaves a dash between two words alone', () => {
    expect(cut('アメリカ－ドイツ間')).toBe('アメリカ － ドイツ 間');
  });

  test('lets a listed word outrank a rule', () => {
    model.setWords(['A/B']);
    expect(cut('新しいA/Bを試す').split(' ')).toContain('A/B');
    model.setWords([]);
  });
});

test('a model with no rules is left to its network', () => {
  const file = decodeModel(starterFor('unidic'));
  const { 'cuts.rules': _rules, ...sections } = file.sections;
  expect(
    cutBy(engineOf({ ...file, sections }))('passwordとeGFRとKubernetes').split(' ').length,
  ).toBeGreaterThan(5);
});

test("a project's gold teaches otherwise, and later runs remember it", async () => {
  const random = seededRandom(2);
  const digits = () => [...String(Math.floor(1000 + 9000 * random()))].join(' ');
  const train = Array.from({ length: 80 }, () => fromWords(`番号 は ${digits()} です 。`.split(' ')));
  const { bytes } = await trainHere(smallRequest({ from: starterFor('juman'), train }));
  const cut = cutBy(await loadModel(bytes));
  expect(cut('番号は7315です。')).toBe('番号 は 7 3 1 5 です 。');
  expect(cut('passwordです')).toBe('password です');
  const parent = decodeModel(bytes);
  expect(cutRuleSections([fromWords(['12', '時'])], parent)['cuts.rules']).toEqual(
    parent.sections['cuts.rules'],
  );
});

test('one correction is an exception, and leaves the rule standing elsewhere', () => {
  const file = decodeModel(starterFor('unidic'));
  const rules = cutRuleSections([fromWords(['pass', 'word'])], file, [0]);
  const [before, after] = [file, { ...file, sections: { ...file.sections, ...rules } }].map(engineOf);
  expect([before, after].map((engine) => cutBy(engine)('passwordとeGFRとKubernetes'))).toEqual([
    'password と eGFR と Kubernetes',
    'pass word と eGFR と Kubernetes',
  ]);
});

test('a rule decides a gap without hiding the doubt that the network has about it', async () => {
  const model = await loadModel(starterFor('juman'));
  const text = '配給はWarnerBrosが行う。';
  const { gaps, margins } = model.analyse(text);
  const gap = text.indexOf('Bros') - 1;
  expect(gaps[gap]).toBe('-');
  expect(margins[gap]).toBeLessThan(12);
});
