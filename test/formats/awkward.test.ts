import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { encode } from '../../src/formats/bytes/encodings.ts';
import { SENTENCE_LIMIT } from '../../src/formats/common/format.ts';
import { writeCorpus, writeFile } from '../../src/formats/writing/write.ts';
import { scratch } from '../support/scratch.ts';
import { checkConllu } from './rules.ts';
import { SAMPLES } from './samples.ts';
import { cut, exported, read, readPath, shown, write } from './support.ts';

const FORMATS = Object.keys(SAMPLES);

describe.each(FORMATS)('%s', (format) => {
  const through = (sentences, encoding = 'utf-8') =>
    readPath(exported(sentences, format, { encoding }).folder, { format, encoding }).words;

  test('leaves the text unchanged', () => {
    const words = [
      '𩸽|を|食べた',
      '🧑\u200D⚕\uFE0F|に',
      '辻\u{E0100}褄|が',
      'か\u3099ん|ｶﾞｰｾﾞ',
      '5|㎎|…|"|頓用|"',
      '\u3000|所見',
      '<img|=1+1|%|_',
    ];
    expect(through(words.map((one) => cut(one)))).toEqual(words);
  });

  test.each(['utf-8', 'euc-jp'])('keeps each awkward word whole in %s', (encoding) => {
    const words = [
      '+',
      '*',
      '@',
      '#',
      'EOS',
      '1/2錠',
      '(-)',
      'A&B',
      '\\',
      ...(format === 'words' ? [] : ['vitamin D']),
    ];
    const sentences = [...words.map((word) => cut([word, 'だ'])), cut(words)];
    expect(through(sentences, encoding)).toEqual(sentences.map(shown));
  });

  test.skipIf(format === 'words').each(['utf-8', 'euc-jp'])('keeps every space in %s', (encoding) => {
    const words = ['BP| |120| |mmHg| ', '朝|  |夕'];
    expect(
      through(
        words.map((one) => cut(one)),
        encoding,
      ),
    ).toEqual(words);
  });

  test('names the sentence and a character that the encoding lacks, also beforehand', () => {
    const writing = () =>
      writeCorpus([cut('𠮷|田', { id: 'a-7' })], { format, folder: null, name: 'train', encoding: 'euc-jp' });
    expect(writing).toThrow(/Sentence a-7 .*EUC-JP has no 𠮷 \(U\+20BB7\)/);
  });
});

test('words says what happens to spaces', () => {
  const { text, said } = write([cut('vitamin D| |を')], 'words');
  expect(text).toBe('vitamin\u3000D を\n');
  expect(said).toMatch(/cuts only[^]*full-width space/);
});

test('a line break is kept in CoNLL-U, and stated as lost where it cannot be', () => {
  const sentence = cut('食後|に|\n|服用|する');
  const { text, losses } = write([sentence], 'conllu');
  checkConllu(text, 1);
  expect([read(text).words, losses]).toEqual([[shown(sentence)], []]);
  expect(write([sentence], 'kytea')).toMatchObject({
    text: '食後 に 服用 する\n',
    said: expect.stringMatching(/Line breaks/),
  });
});

test('legacy encodings never change a character silently', () => {
  expect(write([cut('〜|é')], 'words', { encoding: 'euc-jp' }).losses).toEqual([]);
  expect(write([cut('～')], 'words', { encoding: 'euc-jp' }).said).toMatch(/other of their pair/);
  expect(write([cut('〜')], 'words', { encoding: 'cp932' }).said).toMatch(/other of their pair/);
  expect(write([cut('①')], 'words', { encoding: 'euc-jp' }).said).toMatch(/extension of EUC-JP/);
  expect(() => write([cut('¥')], 'words', { encoding: 'cp932' })).toThrow(/U\+00A5/);
});

test.each([
  ['# 貧血の疑い\n#A 貧血\n', ['# 貧血の疑い', '#A 貧血']],
  ['iPhone 15 を買った。昨日届いた。', ['iPhone 15 を買った。', '昨日届いた。']],
  ['Python と Ruby と Go\n', ['Python と Ruby と Go']],
  ['BP 120 mmHg \n\u3000所見なし\n', ['BP 120 mmHg ', '\u3000所見なし']],
  ['熱がある\n咳もある', ['熱がある', '咳もある']],
  ['痛い\n\n胃\n', ['痛い', '胃']],
  ['1-2\n2020/1/1\nEOS\n', ['1-2', '2020/1/1', 'EOS']],
  [encode('髙値①', 'cp932'), ['髙値①']],
])('%j is raw text', (content, words) => {
  expect(read(content)).toMatchObject({ format: 'raw', words, problems: [] });
});

test.each(['朝  夕\n', '山田 太郎\n鈴木 一郎\n', 'きょうは いい てんきです。\n', '東京 大阪 京都 奈良\n'])(
  '%j is never gold by a guess',
  (content) => {
    const { files, problems } = read(content);
    expect([files, problems[0].text.cli]).toEqual([[], expect.stringContaining('--format words')]);
    expect(read(content, { format: 'raw' }).words).toEqual(content.trimEnd().split('\n'));
  },
);

test('words are taken as they are', () => {
  expect(read('IL-6 が 上昇\n', { format: 'words' }).words).toEqual(['IL-6|が|上昇']);
});

test.each([
  ['咳\n', 2],
  ['', 1],
])('invalid bytes give their line, and nothing of it is read', (before, line) => {
  const found = read(Buffer.concat([Buffer.from(before), Buffer.from('e786b1e3810a', 'hex')]));
  expect(found).toMatchObject({
    words: before ? ['咳'] : [],
    problems: [{ line, text: { en: expect.stringMatching(/not valid UTF-8/) } }],
  });
});

test('invalid bytes spoil only their own annotated sentence', () => {
  const bytes = Buffer.from(SAMPLES.knp);
  bytes[bytes.indexOf('こねこ')] = 0xff;
  expect(read(bytes)).toMatchObject({ words: ['母|だ'], problems: [{ line: 4 }] });
});

test('a long line is cut into sentences, and a sentence past the limit is refused by its line', () => {
  expect(read('経過は良好。'.repeat(5000)).sentences).toHaveLength(5000);
  const found = read(`${'💊'.repeat(SENTENCE_LIMIT)}\n${'痛'.repeat(1_000_000)}\n胃`);
  expect([found.sentences.length, found.problems]).toMatchObject([2, [{ line: 2 }]]);
});

test.each(FORMATS)('%s refuses a huge line or sentence by its line', (format) => {
  for (const content of [
    '猫 1 '.repeat(500_000),
    '猫'.repeat(1_000_000),
    SAMPLES[format].split('\n')[3]?.concat('\n').repeat(50_000),
  ]) {
    for (const { text } of read(content ?? '', { format }).sentences)
      expect(text.length).toBeLessThanOrEqual(SENTENCE_LIMIT);
  }
  expect(read('猫'.repeat(1_000_000), { format }).problems[0].line).toBeGreaterThanOrEqual(1);
});

test.each(['knbc', 'bccwj-xml'])('ids never steer a %s path or collide', (format) => {
  const documents = [
    '../../x',
    '/etc/x',
    'C:\\x',
    'a',
    'A',
    'a',
    'CON',
    'com1',
    'x.',
    '..',
    'が',
    'か\u3099',
    '長'.repeat(300),
  ];
  const sentences = documents.map((document) => cut('猫', { document, id: `${document}-1-1-01` }));
  const parent = scratch();
  const { files } = writeCorpus(sentences, { format, folder: join(parent, 'out'), name: 'train' });
  expect(readdirSync(parent)).toEqual(['out']);
  expect(new Set(files.map(({ name }) => name.normalize().toLowerCase())).size).toBe(documents.length);
  for (const { name } of files)
    expect(name).toMatch(/^train(\/(?!(con|com1)(\.|\/))[\p{L}\w-]{1,80}){1,2}(\.xml)?$/iu);
  expect(
    readPath(join(parent, 'out'))
      .sentences.map(({ id }) => id)
      .sort(),
  ).toEqual(sentences.map(({ id }) => id).sort());
});

test.each(['../x', '/x', 'a/../../x', 'C:\\x', '..\\x'])('the name %s is refused', (name) => {
  expect(() =>
    writeFile([cut('猫')], { format: 'words', folder: scratch(), name, encoding: 'utf-8' }),
  ).toThrow(/outside/);
});

test('a report names the same files and hashes as the real thing, and writes nothing', () => {
  const sentences = read(SAMPLES.knp).sentences;
  const { folder, ...real } = exported(sentences, 'kc');
  expect(writeCorpus(sentences, { format: 'kc', folder: null, name: 'train' })).toEqual(real);
  expect([existsSync('train.KNP'), readdirSync(folder)]).toEqual([false, ['train.KNP']]);
  expect(() => writeCorpus(sentences, { format: 'kc', folder, name: 'train' })).toThrow(/already/);
});
