import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { readDictionary } from '../../src/formats/dictionaries/dictionary.ts';
import { decodeModel, encodeModel } from '../../src/model/file.ts';
import { loadModel } from '../../src/model/index.ts';
import { DictionaryPacker } from '../../src/model/rows/dictionary.ts';
import { starterFor } from '../../src/studio/models/starter.ts';
import { readingIn } from '../../src/text/kana.ts';
import { scoreFields } from '../../src/text/score-fields.ts';
import { trainHere } from '../../src/training/dispatch.ts';
import { learnFields } from '../../src/training/fields.ts';
import { scratch } from '../support/scratch.ts';
import { GOLD, HELD, smallRequest } from '../support/training.ts';
import { rowsIn, toTagged, withStarterTags } from './support.ts';

const [seen, unseen] = [await withStarterTags(GOLD), await withStarterTags(HELD)];
const starter = decodeModel(starterFor('juman'));
const scoreOf = (model, measure = 'all') =>
  scoreFields(unseen, ({ text, gaps }) => model.tag(text, gaps))[measure].f1;
const open = (file) => loadModel(encodeModel(file));
/** Gold that knows only these words. */
const only = (line, known) => toTagged(line, (word) => known[word]);

let cuts;
const learn = (train, parent = undefined, more = {}) =>
  learnFields(cuts, { train, seed: 1, ...more }, parent);
beforeAll(async () => {
  cuts = decodeModel((await trainHere(smallRequest({ standard: 'juman' }))).bytes);
});

describe('from scratch', () => {
  test('a run learns the fields that its gold has, and the same cuts', async () => {
    const { bytes } = await trainHere(smallRequest({ standard: 'juman', train: seen }));
    const [before, after] = [await open(cuts), await loadModel(bytes)];
    expect([before.hasTags, after.hasTags]).toEqual([false, true]);
    expect(after.fields).toEqual(expect.arrayContaining(['pos', 'conjugationForm', 'reading', 'lemma']));
    expect(after.fields).not.toContain('origin');
    expect(scoreOf(after, 'pos')).toBeGreaterThan(80);
    expect(after.analyse(unseen[0].text)).toEqual(before.analyse(unseen[0].text));
  });

  test('the same data and seed give the same bytes, whatever was learnt before', () => {
    const first = encodeModel(learn(seen.slice(0, 30)));
    learn(structuredClone(seen).reverse());
    expect(Buffer.compare(first, encodeModel(learn(structuredClone(seen.slice(0, 30)))))).toBe(0);
  });

  test('a word takes its tag from its neighbours too', async () => {
    const lines = ['猫 が 地図 を 見た 。', '猫 を 地図 が 見た 。'];
    const model = await open(learn(lines.map((line) => toTagged(line))));
    expect(lines.map((line) => rowsIn(model, line, 'pos')[0])).toEqual(['N-subject', 'N-other']);
  });

  test('readings alone can be learnt', async () => {
    const model = await open(learn([only('猫 が 鳴く', { 猫: { reading: 'ねこ' } })]));
    expect(model.fields).toEqual(['reading']);
    expect(rowsIn(model, '猫 と イヌ と 鳥', 'reading')).toEqual(['ねこ', 'と', 'いぬ', 'と', undefined]);
  });

  test('any row of gold or of a dictionary comes back as it was', async () => {
    const text = fc.string({
      unit: fc.constantFrom(...'あっるアーン猫𠮷aＡｶﾞé゙,'),
      minLength: 1,
      maxLength: 5,
    });
    const fields = fc.record({ reading: text, lemma: text, lemmaReading: text, pronunciation: text });
    const words = fc.sample(fc.tuple(text, fields), { numRuns: 400, seed: 1 }).map(([ending, row], i) => {
      const word = String.fromCharCode(0x4e00 + i) + ending;
      return [
        word,
        { ...row, pos: '語', lemma: i % 2 ? [...word].slice(0, -1).join('') + row.lemma : row.lemma },
      ];
    });
    const packer = new DictionaryPacker();
    for (const [word, row] of words.slice(200)) packer.add(word, row);
    const gold = words.slice(0, 200).map(([word, row]) => toTagged(word, () => row));
    const model = await open(learn(gold, undefined, { dictionary: { table: packer.finish() } }));
    for (const [word, row] of words) {
      const [{ candidates }] = model.analyseWords(word, toTagged(word).gaps);
      // A dictionary's readings are brought to the kana that gold's are in.
      const reading = expect.toBeOneOf([
        row.reading,
        readingIn('juman', row.reading),
        readingIn('unidic', row.reading),
      ]);
      expect(candidates[0]).toEqual({ ...row, reading, cost: 0 });
    }
  });
});

describe('a dictionary', () => {
  const forms = [
    ['く', '基本形'],
    ['いた', 'タ形'],
    ['けば', '基本条件形'],
  ];
  const verbs = [
    ['羽ばた', 'はばた'],
    ['囁', 'ささや'],
    ['呟', 'つぶや'],
  ];
  const csv = verbs
    .flatMap(([stem, reading]) =>
      forms.map(
        ([ending, form]) =>
          `${stem}${ending},1,1,5000,動詞,*,子音動詞カ行,${form},${stem}く,${reading}${ending},*\n`,
      ),
    )
    .join('');
  const dictionaryOf = (content) => readDictionary([join(scratch({ 'words.csv': content }), 'words.csv')]);

  test('gives its rows in all their forms, also to fields that are learnt later', async () => {
    const earlier = learn([], undefined, {
      dictionary: dictionaryOf(`${csv}鯵,1,1,5000,名詞,普通名詞,*,*,鯵,鯵,*\n`),
    });
    expect((await open(earlier)).hasTags).toBe(false);
    const model = await open(learn(seen, earlier));
    expect(rowsIn(model, '鳥 が 羽ばたけば 囁いた', 'reading', 'lemma', 'conjugationForm').slice(2)).toEqual([
      'はばたけば 羽ばたく 基本条件形',
      'ささやいた 囁く タ形',
    ]);
    expect(rowsIn(model, '鯵 を 買う', 'reading')[0]).toBeUndefined();
  });

  test('in another tag set lends its readings, and none of its tags', async () => {
    const dictionary = dictionaryOf('鯵,1,1,5000,名詞,一般,*,*,*,*,鯵,アジ,アジ\n');
    const model = await open(learn(seen, undefined, { dictionary }));
    expect(rowsIn(model, '鯵 を 買う', 'reading', 'pos')[0]).toBe('あじ 名詞-普通名詞');
    expect(model.fields).not.toContain('pronunciation');
  });

  test('is carried once, however often it is given or lent', () => {
    const dictionary = dictionaryOf(csv);
    const first = learn(seen, undefined, { dictionary });
    const { sections } = learn(seen, first, { dictionary, lender: first });
    expect(Object.keys(sections).filter((name) => name.startsWith('rows.dictionary'))).toEqual([
      'rows.dictionary.0',
    ]);
  });
});

describe('from the starter', () => {
  const line = 'ええ 、 今日 は 猫 を 見た 。';
  const known = { ええ: { pos: '相づち' }, 今日: { reading: 'こんにち' }, 見た: { pos: '動詞' } };

  test('one partly known sentence is learnt in an update, and the rest stays', async () => {
    const file = learn([...seen, only(line, known)], starter, { changed: [seen.length] });
    const [before, after] = [await open(starter), await open(file)];
    const rows = (model) => rowsIn(model, line, 'pos', 'reading', 'conjugationForm');
    expect(rows(after)).toEqual(rows(before).with(0, '相づち ええ').with(2, '名詞-時相名詞 こんにち'));
    expect(scoreOf(after)).toBeGreaterThan(99);
    for (const name of ['rows.dictionary.0', 'rows.gold.0', 'rows.weights'])
      expect(Buffer.from(file.sections[name]).equals(Buffer.from(starter.sections[name]))).toBe(true);
  });

  test("a project's gold overrules the commonest word, and is forgotten when it is corrected away", async () => {
    const gold = (pos) => ['猫 を 見た 。', '本 を 読む 。'].map((own) => only(own, { を: { pos } }));
    const taught = learn(gold('目的格'), starter);
    expect(rowsIn(await open(taught), '猫 を 見た 。', 'pos')[1]).toBe('目的格');
    const corrected = learn(gold('助詞-格助詞'), taught, { changed: [0, 1] });
    const [, particle] = (await open(corrected)).analyseWords('猫を見た。', '||-|');
    expect(particle.candidates.map(({ pos }) => pos)).not.toContain('目的格');
    expect(Object.keys(corrected.sections)).not.toContain('rows.gold.2');
  });

  test('words with undecided gaps around them are learnt', async () => {
    const model = await open(learn([{ ...only(line, known), gaps: '-|????????' }], starter));
    expect(rowsIn(model, line, 'pos')[0]).toBe('相づち');
  });

  test('another tag set replaces the old one whole, and keeps its readings', async () => {
    const model = await open(learn([toTagged('猫 が', () => ({ pos: '語' }))], starter));
    expect(rowsIn(model, '犬 が 鳴いた', 'pos', 'reading', 'lemma', 'conjugationForm')).toEqual([
      '語 いぬ 犬',
      '語 が が',
      '語 ないた 鳴く',
    ]);
  });

  test('fields are kept by a run without any, but not across word standards', async () => {
    expect(scoreOf(await open(learn(GOLD, starter)))).toBe(100);
    const other = learnFields(
      { ...cuts, info: { ...cuts.info, standard: 'unidic' } },
      { train: GOLD, seed: 1 },
      starter,
    );
    expect((await open(other)).hasTags).toBe(false);
  });
});

test('the tagger of 0.1.0 stays until there is gold enough to replace it', () => {
  const old = { ...cuts, sections: { ...cuts.sections, 'tags.header': Uint8Array.of(123, 125) } };
  const notes = [];
  const kindOf = (train, more = {}) =>
    Object.keys(learn(train, old, more).sections).filter((name) => /^(tags|rows)\.header/.test(name));
  const tagged = toTagged('猫 が 鳴いた 。', () => ({ pos: '語' }));
  const much = Array(1300).fill(tagged);
  expect(kindOf([tagged], { report: (note) => notes.push(note.text.en) })).toEqual(['tags.header']);
  expect(notes).toEqual([expect.stringContaining('train from the starter')]);
  expect(kindOf(much, { changed: [0] })).toEqual(['tags.header']);
  expect(kindOf(much)).toEqual(['rows.header']);
});
