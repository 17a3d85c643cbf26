import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { encode } from '../../src/formats/bytes/encodings.ts';
import { readEntries } from '../../src/formats/dictionaries/read.ts';
import { dictionaryNotes } from '../../src/formats/dictionaries/report.ts';
import { scratch } from '../support/scratch.ts';

const sample = (name) => join(import.meta.dirname, 'files', name);
const file = (name, content) => join(scratch({ [name]: content }), name);

function read(path, options = {}) {
  const entries = [];
  const reports = readEntries([path], options, ({ word, fields }) => entries.push({ word, ...fields() }));
  const notes = dictionaryNotes(reports).map(({ en }) => en.replace(`${path}: `, ''));
  return { entries, words: entries.map(({ word }) => word), notes };
}

const ESTATE = { word: '月見台団地', reading: 'つきみだいだんち' };
const CANCER = { word: '非小細胞肺癌', reading: 'ひしょうさいぼうはいがん' };

test.each([
  ['glossary.csv', [ESTATE, CANCER], 'a glossary: 2 words from column 2 (用語)'],
  [
    'mecab.csv',
    [{ ...ESTATE, pos: '名詞-地名', lemma: '月見台団地' }],
    'a MeCab dictionary: 1 word from column 1',
  ],
  ['ms-ime.txt', [{ ...ESTATE, pos: '名詞' }], "an input method's dictionary: 1 word from column 2"],
  [
    'google-ime.txt',
    [ESTATE, CANCER].map((entry) => ({ ...entry, pos: '名詞' })),
    "an input method's dictionary: 2 words from column 2",
  ],
  [
    'sudachi.csv',
    [
      { word: 'ABC分析', pos: '名詞-固有名詞-一般', reading: 'エービーシーブンセキ', lemma: 'ABC分析' },
      { word: '月見(仮)', pos: '名詞-固有名詞-一般', reading: 'ツキミ', lemma: '月見' },
    ],
    'a Sudachi dictionary: 2 words from column 5',
  ],
  [
    'kuromoji.txt',
    [
      ['月見台', 'ツキミダイ'],
      ['中央', 'チュウオウ'],
      ['公園', 'コウエン'],
      ['C#', 'シーシャープ'],
      ['入門', 'ニュウモン'],
    ].map(([word, reading]) => ({ word, reading, pos: 'カスタム名詞' })),
    'a Kuromoji dictionary: 5 words from column 2',
  ],
])('%s gives its words with their fields, and says how', (name, entries, note) => {
  expect(read(sample(name))).toMatchObject({ notes: [`Read as ${note}.`] });
  expect(read(sample(name)).entries).toEqual(entries);
});

test('each sheet of a workbook from LibreOffice is read on its own terms', () => {
  const { entries, notes } = read(sample('glossary.xlsx'));
  expect(entries).toEqual([ESTATE, CANCER, { word: '咳嗽', pos: '名詞' }]);
  expect(notes).toEqual([
    expect.stringMatching(/\[用語\]: .* 2 words from column 2/),
    expect.stringMatching(/\[追加\]: .* 1 word from column 1/),
  ]);
});

test.each([
  ['a.txt', '1,000\n\n 単語 \n猫\n#タグ\n# 覚え書き\n', ['1,000', '単語', '猫', '#タグ']],
  ['a.txt', '1,000\n2,000円\n', ['1,000', '2,000円']],
  ['a.txt', '猫\t名詞\n犬\n鳥\n', ['猫', '犬', '鳥']],
  ['a.csv', '\ufeff用語集;\r\n;\r\n単語;品詞\r\n"1;2";名詞\r\n', ['1;2']],
  ['a.csv', '番号,品詞,単語\n1,名詞,猫\n', ['猫']],
  ['a.csv', '症状の一覧,\n,\n咳嗽,がいそう\n', ['咳嗽']],
  ['a.txt', '咳嗽\n嘔吐\t名詞\n', ['咳嗽', '嘔吐']],
  ['a.csv', '単語\n猫\n', ['猫']],
  ['a.csv', '1,咳嗽,がいそう\n2,嘔吐,おうと\n', ['咳嗽', '嘔吐']],
  ['a.csv', 'がいそう,咳嗽\nめまい,めまい\nおうと,嘔吐\n', ['咳嗽', 'めまい', '嘔吐']],
  ['a.csv', 'めまい,めまい,名詞\nむくみ,むくみ,名詞\n', ['めまい', 'むくみ']],
  [
    'a.csv',
    '整理記号,薬品名,会社\nA-1,ネムリン錠,月見製薬\nA-2,ヨクナール,月見製薬\n',
    ['ネムリン錠', 'ヨクナール'],
  ],
  ['a.csv', 'Term,日本語\ncough,咳嗽\nvomiting,嘔吐\n', ['咳嗽', '嘔吐']],
  ['a.csv', '用語（必須）,読み（ひらがな）\n咳嗽,がいそう\n', ['咳嗽']],
  ['a.csv', '咳嗽,がいそう\n意味,いみ\n', ['咳嗽', '意味']],
  ['a.csv', '意味,いみ\n咳嗽,がいそう\n', ['意味', '咳嗽']],
  ['a.csv', '商品名,価格,在庫,入数,産地\n干し柿,100,20,3,長野\n', ['干し柿']],
  ['a.csv', '傷病,備考\n咳嗽,\n嘔吐,夜間\n', ['咳嗽', '嘔吐']],
  ['a.csv', '分野,キーワード,解説\n医療,咳嗽,せきのこと\n', ['咳嗽']],
  ['a.csv', '英語,訳語\ncough,咳嗽\n', ['咳嗽']],
  ['a.csv', 'No,カナ\n1,ネムリン\n', ['ネムリン']],
  ['a.txt', 'か\u3099いそう\t咳嗽\t名詞\n', ['咳嗽']],
  ['a.csv', '中央公園,中央\u00a0公園,チュウオウ コウエン,カスタム名詞,要確認\n', ['中央', '公園']],
  ['a.csv', '地名,読み\n月見台,つきみだい\n', ['月見台']],
  ['a.csv', '単語,たんご\n咳嗽,がいそう\n', ['単語', '咳嗽']],
  ['a.csv', '名称,社内の用語集,\n版,3,\n,,\nNo,用語,読み\n1,咳嗽,がいそう\n', ['咳嗽']],
  ['a.csv', '医療,咳嗽,がいそう\n医療,嘔吐,おうと\n', ['咳嗽', '嘔吐']],
  ['a.csv', '生,なま\n生,せい\n', ['生', '生']],
  ['a.txt', 'cough\t咳嗽\nvomiting\t嘔吐\n', ['咳嗽', '嘔吐']],
  ['a.csv', 'git,ギット,名詞\nvim,ビム,名詞\n', ['git', 'vim']],
  ['a.csv', 'git,版を管理する道具\nvim,文を編集する道具\n', ['git', 'vim']],
  ['a.csv', '用語,読み\n【か行】,\n咳嗽,がいそう\n', ['咳嗽']],
  ['a.txt', '| 用語 | 読み |\n|---|---|\n| 咳嗽 | がいそう |\n', ['咳嗽']],
  ['a.txt', '・咳嗽（がいそう）\n・月見(仮)\u200b\n', ['咳嗽', '月見(仮)']],
  ['a.txt', 'あざ\tあざ\t名詞\nいぼ\tいぼ\t名詞\nおうと\t嘔吐\t名詞\n', ['あざ', 'いぼ', '嘔吐']],
  ['a.txt', 'おつ\tおつかれさま\t短縮よみ\n', ['おつかれさま']],
  ['a.txt', 'db\tデータベース\t名詞\nよみ\t読み\t名詞\n', ['データベース', '読み']],
  ['a.txt', '!!ATOK_TANGO_TEXT_HEADER_1\nたなか\t田中\t固有人姓\n', ['田中']],
])('the words of %s as %j are found', (name, content, words) => {
  expect(read(file(name, content)).words).toEqual(words);
});

test('a reading in brackets is the reading of the word before it', () =>
  expect(read(file('a.txt', '咳嗽（がいそう）\n')).entries).toEqual([{ word: '咳嗽', reading: 'がいそう' }]));

test('a column that is asked for applies to tables that people made, and to no other file', () => {
  const folder = scratch({
    'a.csv': '用語,成分\nネムリン錠,ネムリン酸\n',
    'b.txt': '咳嗽\n',
    'c.csv': '頓用,1,1,800,名詞,普通名詞,*,*,頓用,とんよう,*\n',
  });
  expect(read(folder, { column: '成分' }).words).toEqual(['ネムリン酸', '咳嗽', '頓用']);
  expect(read(folder, { column: '2' }).words).toEqual(['ネムリン酸', '咳嗽', '頓用']);
  expect(() => read(folder, { column: '3' })).toThrow(/a\.csv: There is no column 3.* 2 \(成分\)/);
});

test('what is left out is counted, with its line and the reason', () => {
  const rows = ['用語,読み', '咳嗽,がいそう', 'ビタミン D,', ',よみだけ', '用語,読み', `${'長'.repeat(25)},`];
  const { words, notes } = read(file('a.csv', rows.join('\n')), { longest: 24 });
  expect(words).toEqual(['咳嗽']);
  expect(notes.slice(1)).toEqual([
    expect.stringMatching(/^Left out 1 \(ビタミン D, line 3\).* cuts at a space/),
    'Left out 1 (line 4). There is no word.',
    'Left out 1 (用語, line 5). It repeats the header.',
    expect.stringMatching(/line 6\)\. It is longer than 24 characters/),
  ]);
});

test("an input method's shortcut is no reading, and a suppressed word is no word", () => {
  const { entries, notes } = read(file('a.txt', 'じゅ\t月見台一丁目\t短縮よみ\nいし\t縊死\t抑制単語\n'));
  expect(entries).toEqual([{ word: '月見台一丁目', pos: '短縮よみ' }]);
  expect(notes[1]).toMatch(/line 2.*抑制単語/);
});

describe('saved again as people save them', () => {
  const TABLES = {
    glossary: [
      ['No', '用語', '読み'],
      ['1', '月見台団地', 'つきみだいだんち'],
      ['2', '髙値', ''],
      ['3', '頓,用', 'とんよう'],
    ],
    mecab: [
      ['月見台団地', '1', '1', '100', '名詞', '地名', '*', '*', '月見台団地', 'つきみだいだんち', '*'],
      ['髙値', '1', '1', '-5', '名詞', '普通名詞', '*', '*', '髙値', 'こうち', '*'],
    ],
    kuromoji: [
      ['月見台中央', '月見台 中央', 'ツキミダイ チュウオウ', 'カスタム名詞'],
      ['髙値', '髙値', 'コウチ', 'カスタム名詞'],
    ],
    ime: [
      ['つきみだいだんち', '月見台団地', '名詞', ''],
      ['こうち', '髙値', '名詞', '覚え'],
    ],
  };
  const saving = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t'),
    encoding: fc.constantFrom('utf-8', 'cp932', 'utf-16le'),
    newline: fc.constantFrom('\n', '\r\n'),
    quoted: fc.boolean(),
    title: fc.boolean(),
    blanks: fc.boolean(),
    padding: fc.nat(2),
  });

  function save(rows, { delimiter, encoding, newline, quoted, title, blanks, padding }) {
    const width = rows[0].length + padding;
    const all = [
      ...(title ? [['医療の用語集'], []] : []),
      ...rows.flatMap((row) => (blanks ? [row, []] : [row])),
    ];
    const cell = (text = '') => (quoted || text.includes(delimiter) ? `"${text}"` : text);
    const lines = all.map((row) => Array.from({ length: width }, (_, i) => cell(row[i])).join(delimiter));
    return file('a.csv', encode((encoding === 'utf-16le' ? '\ufeff' : '') + lines.join(newline), encoding));
  }

  test.each(Object.entries(TABLES))('%s gives the same entries', (_, rows) => {
    const clean = read(save(rows, { delimiter: ',', encoding: 'utf-8', newline: '\n', padding: 0 })).entries;
    expect(clean.map(({ word }) => word)).toContain('髙値');
    const property = fc.property(saving, (how) => void expect(read(save(rows, how)).entries).toEqual(clean));
    fc.assert(property, { seed: 13, numRuns: 60 });
  });
});
