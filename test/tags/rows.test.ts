import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadModel } from '../../src/model/index.ts';
import { ROW_FIELDS } from '../../src/model/rows/columns.ts';
import { starterFor } from '../../src/studio/models/starter.ts';
import { fromWords } from '../../src/text/gaps.ts';
import { GOLD } from '../support/training.ts';
import { rowsIn } from './support.ts';

const [juman, unidic] = await Promise.all(['juman', 'unidic'].map((name) => loadModel(starterFor(name))));
const wordIn = (model, text, word) => model.tag(text).find((found) => found.text === word);
const rowOf = (word) => ROW_FIELDS.map((field) => word[field]);

describe('the starters', () => {
  test('give whole rows', () => {
    expect(wordIn(juman, '猫が鳴いた。', '鳴いた')).toMatchObject({
      ...{ pos: '動詞', conjugationType: '子音動詞カ行', conjugationForm: 'タ形' },
      ...{ reading: 'ないた', lemma: '鳴く' },
    });
    expect(wordIn(unidic, '学校へ行こう。', '学校')).toMatchObject({
      ...{ reading: 'ガッコウ', lemma: '学校', lemmaReading: 'ガッコウ' },
      ...{ pronunciation: 'ガッコー', origin: '漢' },
    });
    expect(wordIn(unidic, '本がある。', 'ある')).toMatchObject({ lemma: '有る', lemmaReading: 'アル' });
  });

  test.each([
    ['最高😂でした', '😂'],
    ['彼は"はい"と言った', '"'],
    ['🦑を食べた', '🦑'],
  ])('take the symbol in %s for one', (text, symbol) => {
    expect(wordIn(juman, text, symbol).pos).toMatch(/^特殊/);
    expect(wordIn(unidic, text, symbol).pos).toMatch(/^補助記号/);
  });

  test.each([
    ['鉛筆 を 1 本 買う', 'いっぽん'],
    ['鉛筆 を ３ 本 買う', 'さんぼん'],
    ['猫 が 6 匹 いる', 'ろっぴき'],
    ['駅 まで 40 分 かかる', 'よんじゅっぷん'],
    ['学生 が 4 人 いる', 'よにん'],
    ['朝 の 9 時 に 出る', 'くじ'],
    ['7 月 8 日 に 会う', 'ようか'],
    ['費用 は 3850 円 だ', 'さんぜんはっぴゃくごじゅうえん'],
  ])('read the number and the counter of %s together', (line, reading) => {
    const readings = (model) => rowsIn(model, line, 'reading').slice(2, 4).join('');
    expect(readings(juman)).toBe(reading);
    expect(readings(unidic)).toBe(
      reading.replace(/./g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60)),
    );
  });

  test.each([
    ['ポヨヨンヌ', 'ぽよよんぬ'],
    ['ﾎﾟﾖﾖﾝﾇ', 'ぽよよんぬ'],
    ['1,234,567', 'ひゃくにじゅうさんまんよんせんごひゃくろくじゅうなな'],
    ['3.14', 'さんてんいちよん'],
    ['電骨', 'でんこつ'],
    ['猫ヶ谷', expect.stringMatching(/^ねこが/)],
    ['ポヨ－ン', 'ぽよーん'],
    // Its part is read as the cheapest of a dictionary's entries says, whatever their topics.
    ['久遠院', 'くおんいん'],
    // Kana beyond the basic plane have no usual form.
    ['𛀁𛀂', '𛀁𛀂'],
    ['猫𛀁', undefined],
    // Nothing knows this kanji, and the word itself would be no reading.
    ['𪚲', undefined],
  ])('read the unknown word %s', (word, reading) => {
    expect(rowsIn(juman, `これ は ${word} です`, 'reading')[2]).toEqual(reading);
  });

  test('find the lemma of an unknown word by its paradigm', () => {
    expect(rowsIn(juman, '猫 を ポヨった 。', 'lemma', 'conjugationForm', 'reading')[2]).toBe(
      'ポヨる タ形 ぽよった',
    );
    expect(rowsIn(juman, 'とても ポヨかった 。', 'lemma', 'pos')[1]).toBe('ポヨい 形容詞');
    expect(rowsIn(unidic, '猫 を ポヨら ない 。', 'lemma', 'lemmaReading')[2]).toBe('ポヨる ポヨル');
  });

  test('find a drawn-out word under its usual spelling', () => {
    const rowFor = (model, word) => rowsIn(model, `${word} 。`, 'lemma', 'pos')[0];
    expect(rowFor(juman, 'おいしーーい')).toBe('おいしい 形容詞');
    expect(rowFor(juman, 'コンピュ－タ－')).toBe('コンピューター 名詞-普通名詞');
    expect(rowFor(juman, 'すいーつ')).toMatch(/^すいーつ /);
    expect(rowFor(unidic, 'ありがとー')).toBe('有り難う 感動詞-一般');
    expect(rowsIn(unidic, 'コンピュ－タ－', 'reading')).toEqual(['コンピューター']);
  });

  test('give a word its own spelling back, whatever width was seen before', () => {
    for (const word of ['ＰＣ', 'PC', 'ＰＣ', 'PC'])
      expect(rowsIn(juman, `${word} を 使う`, 'lemma')[0]).toBe(word);
  });

  test('know the forms of each conjugation type', () => {
    expect(juman.conjugations().find(({ type }) => type === '子音動詞カ行')).toMatchObject({
      pos: expect.arrayContaining(['動詞']),
      forms: expect.arrayContaining(['基本形', 'タ形', '意志形']),
    });
  });
});

describe('the alternatives of a word', () => {
  const { text, gaps } = fromWords(['彼', 'が', '行った', '。']);
  const verb = (known) => juman.analyseWords(text, gaps, known && [{ start: 2, end: 5, ...known }])[2];

  test('are whole rows, best first, and doubt falls on the field that they differ in', () => {
    const { candidates, margins } = verb();
    expect(
      candidates
        .slice(0, 2)
        .map(({ reading, lemma }) => `${reading} ${lemma}`)
        .sort(),
    ).toEqual(['いった 行く', 'おこなった 行う']);
    const costs = candidates.map(({ cost }) => cost);
    expect(costs).toEqual([0, ...costs.slice(1).sort((a, b) => a - b)]);
    expect(margins.reading).toBeCloseTo(costs[1], 0);
    expect(margins.pos).toBeGreaterThan(margins.reading);
  });

  test('follow from what is known', () => {
    expect(verb({ reading: 'おこなった' })).toMatchObject({ lemma: '行う', margins: { reading: Infinity } });
    expect(verb({ lemma: '行く' })).toMatchObject({ reading: 'いった' });
    const { candidates, ...word } = verb({ pos: '新しい品詞', origin: '和' });
    for (const row of [word, ...candidates]) expect(row).toMatchObject({ pos: '新しい品詞', origin: '和' });
    expect(word.conjugationForm).toBeUndefined();
    expect(verb().pos).toBe('動詞');
  });

  test('can be limited to the best, which leaves the doubt as it is', () => {
    const { candidates, ...word } = verb();
    expect(candidates.length).toBeGreaterThan(1);
    expect(juman.analyseWords(text, gaps, [], 1)[2]).toEqual({ ...word, candidates: [candidates[0]] });
  });

  test('are doubted where a reading was only put together', () => {
    const [guessed, listed] = ['電骨', '電車'].map(
      (word) => juman.analyseWords(word, '-')[0].margins.reading,
    );
    expect(guessed).toBeLessThan(1);
    expect(listed).toBeGreaterThan(4);
  });

  test.each([
    ['juman', juman],
    ['unidic', unidic],
  ])('start with what `tag` gives, for any text (%s)', (_, model) => {
    const unit = fc.constantFrom(...'猫が鳴いたっる。 \t1,０万本𠮷😀AaｶﾞーヶＡ\u0000\u200d');
    const sentences = fc.constantFrom(...GOLD.map((sentence) => sentence.text));
    fc.assert(
      fc.property(fc.oneof(fc.string({ unit, minLength: 1 }), sentences), (text) => {
        const tagged = model.tag(text);
        const analysed = model.analyseWords(text, model.cutAll([text])[0]);
        expect(analysed.map((word) => word.text).join('')).toBe(text);
        expect(analysed.map(rowOf)).toEqual(tagged.map(rowOf));
        expect(analysed.map(({ candidates }) => rowOf(candidates[0]))).toEqual(tagged.map(rowOf));
        for (const word of tagged) expect(word.pos === undefined).toBe(/^[ \t]+$/.test(word.text));
        for (const { margins } of analysed)
          for (const margin of Object.values(margins)) expect(margin).toBeGreaterThanOrEqual(0);
      }),
      { seed: 1 },
    );
  });
});

test('rows stay right when the cache of spellings has filled and been emptied', () => {
  const before = juman.tag(GOLD[0].text);
  const kanji = (i) => String.fromCharCode(0x4e8c + (i % 300), 0x5b50 + Math.floor(i / 300));
  const { text, gaps } = fromWords(Array.from({ length: 100_000 }, (_, i) => kanji(i >> 1)));
  const words = juman.tag(text, gaps);
  expect(words.filter((word) => word.lemma?.[0] !== word.text[0])).toEqual([]);
  expect(juman.tag(GOLD[0].text)).toEqual(before);
});

describe('a listed word', async () => {
  const [juman, unidic] = await Promise.all(['juman', 'unidic'].map((name) => loadModel(starterFor(name))));

  test.each(['副詞', '名詞-地名', '自作の品詞'])('has its listed tag %s, until it is removed', (pos) => {
    juman.setWords([]);
    const before = juman.tag('ポヨヨンと時計がある');
    juman.setWords(['ポヨヨン', '時計'].map((word) => ({ word, pos })));
    const words = juman.tag('ポヨヨンと時計がある');
    expect([words[0], words[2]]).toMatchObject([
      { pos, reading: 'ぽよよん' },
      { pos, reading: 'とけい' },
    ]);
    juman.removeWords(['ポヨヨン', '時計']);
    expect(juman.tag('ポヨヨンと時計がある')).toEqual(before);
  });

  test("has its listed reading, in the model's kana, and the later of two listings", () => {
    juman.setWords([{ word: '時計', reading: 'クロック' }]);
    expect(wordIn(juman, '時計がある', '時計')).toMatchObject({ pos: '名詞-普通名詞', reading: 'くろっく' });
    juman.addWords([{ word: '時計', reading: 'うぉっち' }]);
    expect(wordIn(juman, '時計がある', '時計').reading).toBe('うぉっち');
  });

  test('acts in all its forms if it conjugates', () => {
    const listed = [
      { word: 'もふる', pos: '動詞' },
      { word: '爆萌える', pos: '動詞', reading: 'ばくもえる' },
      { word: 'きゅんい', pos: '形容詞' },
      { word: 'ちるちる', pos: '形容詞', conjugationType: 'ナ形容詞' },
    ];
    juman.setWords(listed);
    for (const [text, word, lemma, conjugationForm, reading] of [
      ['猫をもふった', 'もふった', 'もふる', 'タ形', 'もふった'],
      ['猫をもふらない', 'もふら', 'もふる', '未然形', 'もふら'],
      ['猫に爆萌えた', '爆萌えた', '爆萌える', 'タ形', 'ばくもえた'],
      ['猫がきゅんかった', 'きゅんかった', 'きゅんい', 'タ形', 'きゅんかった'],
      ['ちるちるな猫', 'ちるちるな', 'ちるちるだ', 'ダ列基本連体形', 'ちるちるな'],
    ])
      expect(wordIn(juman, text, word)).toMatchObject({ lemma, conjugationForm, reading });
    juman.removeWords(['もふる']);
    expect(wordIn(juman, '猫をもふった', 'もふった')).toBeUndefined();

    unidic.setWords([{ word: 'もふる', pos: '動詞-一般' }]);
    expect(wordIn(unidic, '猫をもふった', 'もふっ')).toMatchObject({
      pos: '動詞-一般',
      lemma: 'もふる',
      lemmaReading: 'モフル',
    });
  });

  test('keeps a spelling that looks drawn out, until it is removed', () => {
    juman.setWords([{ word: 'おいしーーい', pos: '名詞-組織名' }]);
    expect(rowsIn(juman, 'おいしーーい', 'lemma')).toEqual(['おいしーーい']);
    juman.removeWords(['おいしーーい']);
    expect(rowsIn(juman, 'おいしーーい', 'lemma')).toEqual(['おいしい']);
  });

  test('leaves a common word alone that is spelled like one of its forms', () => {
    juman.setWords([{ word: 'こる', pos: '動詞', conjugationType: '子音動詞ラ行' }]);
    expect(wordIn(juman, 'これは本だ', 'これ').pos).toMatch(/^指示詞/);
  });
});
