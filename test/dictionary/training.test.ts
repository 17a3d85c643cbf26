import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readDictionary } from '../../src/formats/dictionaries/dictionary.ts';
import { encode } from '../../src/formats/bytes/encodings.ts';
import { scratch } from '../support/scratch.ts';

function entries(files) {
  const { surfaces, classes, classNames, costs } = readDictionary([scratch(files)]);
  return surfaces.map((surface, i) =>
    classes[i] < 0 ? surface : [surface, classNames[classes[i]], costs[i]],
  );
}

test('a word list gives the first field of each line', () => {
  expect(
    entries({ 'a.txt': '\ufeff高血圧症\r\n\r\n 1,000 \r\nvitamin\t名詞\r\n', 'README.txt': '説明' }),
  ).toEqual(['高血圧症', '1,000', ['vitamin', '名詞 (a)', NaN]]);
  expect(entries({ 'a.csv': encode('髙値,こうち\n"頓,用",とんよう\n', 'cp932') })).toEqual(['髙値', '頓,用']);
});

test('MeCab rows give classes and costs, in each layout', () => {
  expect(
    entries({
      'ipa.csv':
        '泳い,10,10,500,動詞,自立,*,*,五段・ガ行,連用タ接続,泳ぐ,オヨイ,オヨイ\n",",1,1,-5,記号,読点,*,*,*,*,",",",",","\n',
      'sub/juman.csv': '泳いだ,1,1,700,動詞,*,子音動詞ガ行,タ形,泳ぐ,およいだ,代表表記:泳ぐ/およぐ\n',
      'user.csv': '頓用,,,,名詞\n',
    }),
  ).toEqual([
    ['泳い', '動詞-自立 連用タ接続 (ipa)', 500],
    [',', '記号-読点 (ipa)', -5],
    ['泳いだ', '動詞 タ形 (juman)', 700],
    ['頓用', '名詞 (user)', NaN],
  ]);
});

test.each([
  '頓用;1;1;800;名詞',
  '頓用\t1\t1\t800\t名詞',
  '"頓用","1","1","800","名詞"',
  '頓用, 1, 1, 800.0, 名詞',
])('a row that a spreadsheet saved as %j reads alike', (row) =>
  expect(entries({ 'a.csv': row })).toEqual([['頓用', '名詞 (a)', 800]]),
);

test('a few broken lines are reported, and many are refused', () => {
  const fileWith = (good) =>
    scratch({
      'a.txt': Buffer.concat([Buffer.from('高血圧症\n'.repeat(good)), Buffer.of(0xe3, 0x81, 0x0a)]),
    });
  const { surfaces, notes } = readDictionary([fileWith(50)]);
  expect(surfaces).toHaveLength(50);
  expect(notes[1].en).toMatch(/Left out 1 \(line 51\)\. The row is damaged\.$/);
  expect(() => readDictionary([fileWith(5)])).toThrow(/a\.txt:6/);
});

test('a place with no words is named', () => {
  const folder = scratch({ 'sys.dic': 'x', 'empty/a.txt': '\n', 'bare/sys.dic': 'x' });
  expect(() => readDictionary([join(folder, 'bare')])).toThrow(/bare: The folder has no/);
  expect(() => readDictionary([join(folder, 'empty')])).toThrow(/empty: There are no words/);
});
