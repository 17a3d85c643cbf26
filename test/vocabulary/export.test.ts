import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addWords } from '../../src/studio/dictionary/words.ts';
import { exportDictionary } from '../../src/studio/vocabulary/export.ts';
import { scratch } from '../support/scratch.ts';
import { newStudio } from '../support/studio.ts';

const JUMAN = `猫,11,12,4000,名詞,普通名詞,*,*,猫,ねこ,*
犬,11,12,5000,名詞,普通名詞,*,*,犬,いぬ,*
鳥,13,13,9000,名詞,普通名詞,*,*,鳥,とり,*
走る,21,21,6000,動詞,*,子音動詞ラ行,基本形,走る,はしる,*
走った,22,22,6100,動詞,*,子音動詞ラ行,タ形,走る,はしった,*
食べる,31,31,6000,動詞,*,母音動詞,基本形,食べる,たべる,*
食べた,32,32,6100,動詞,*,母音動詞,タ形,食べる,たべた,*
`;

async function exported(words, options, gold = {}) {
  const { project, lead, add, folder } = newStudio();
  addWords(project, lead, words);
  for (const [split, text] of Object.entries(gold)) add({ 'a.txt': text }, { split, format: 'words' });
  const out = join(folder, 'user.csv');
  const { notes } = await exportDictionary(project, { out, ...options });
  return { out, rows: readFileSync(out, 'utf8').trimEnd().split('\n'), notes: notes.map(({ en }) => en) };
}

const forMecab = () => ({ format: 'mecab', system: scratch({ 'all.csv': JUMAN }) });

test("a verb gets each form of its paradigm, with the system dictionary's ids", async () => {
  const words = [
    { word: 'もふる', pos: '動詞', reading: 'もふる' },
    { word: '映える', pos: '動詞', reading: 'バエル' },
  ];
  const { rows } = await exported(words, forMecab());
  expect(rows.map((row) => row.replace(/,-?\d+,動詞,\*/, ''))).toEqual([
    'もふる,21,21,子音動詞ラ行,基本形,もふる,もふる,*',
    'もふった,22,22,子音動詞ラ行,タ形,もふる,もふった,*',
    '映える,31,31,母音動詞,基本形,映える,ばえる,*',
    '映えた,32,32,母音動詞,タ形,映える,ばえた,*',
  ]);
});

test("only train's gold that the system dictionary lacks is added, at its class's median cost", async () => {
  const gold = { train: '猫 肺癌\n', test: '咳嗽 猫\n' };
  const { rows } = await exported([], { ...forMecab(), withGold: true }, gold);
  expect(rows).toEqual(['肺癌,11,12,5000,名詞,普通名詞,*,*,肺癌,*,*']);
});

test('what the target cannot hold is named', async () => {
  const words = [
    { word: 'ばえ', pos: '動詞' },
    { word: 'しれっと', pos: '副詞', reading: 'しれっと' },
  ];
  const mecab = await exported(words, forMecab());
  expect(mecab.notes.join('\n')).toMatch(/Left out, since they end.*ばえ/);
  expect(mecab.notes.join('\n')).toMatch(/no tag like 副詞.*しれっと/);
  const kuromoji = await exported([{ word: 'C#' }, { word: '1,2-ジオール' }], { format: 'kuromoji' });
  expect(kuromoji.notes.join('\n')).toMatch(/start of a comment.*C#/);
  expect(kuromoji.rows).toEqual(['"1,2-ジオール","1,2-ジオール","1,2-ジオール",カスタム名詞']);
});

test('Sudachi looks a word up in its normalised form, and shows it as it was written', async () => {
  const { rows } = await exported([{ word: 'ＡＢＣ分析', pos: '名詞-普通名詞' }], { format: 'sudachi' });
  expect(rows[0]).toMatch(/^abc分析,5146,5146,\d+,ＡＢＣ分析,名詞,普通名詞,一般,/);
});

test('Sudachi keeps Roman numerals, and shortens a run of long marks', async () => {
  const { rows } = await exported([{ word: 'Ⅱ型ＤＭ' }, { word: 'うわーーっと' }], { format: 'sudachi' });
  expect(rows.map((row) => row.split(',')[0])).toEqual(['ⅱ型dm', 'うわーっと']);
});

test("UniDic's rows have the word's reading, and the conjugation type of its last two kana", async () => {
  const row = (word, type) =>
    `${word},1,1,5000,動詞,一般,*,*,${type},終止形-一般,*,${word},${word},*,${word}${',*'.repeat(18)}\n`;
  const lex = row('流れる', '下一段-ラ行') + row('晴れる', '下一段-ラ行') + row('考える', '下一段-ア行');
  const words = [{ word: '映える', pos: '動詞', reading: 'ばえる' }];
  const { rows } = await exported(words, { format: 'mecab', system: scratch({ 'lex.csv': lex }) });
  const features = rows[0].split(',').slice(4);
  expect([features.length, features[4], features[20]]).toEqual([29, '下一段-ア行', 'バエル']);
});

test('MeCab needs the sources of its dictionary, and an empty export is refused', async () => {
  const words = [{ word: '肺癌' }];
  await expect(exported(words, { format: 'mecab' })).rejects.toThrow(/CSV sources/);
  await expect(
    exported(words, { format: 'mecab', system: scratch({ 'a.csv': '語,読み\n' }) }),
  ).rejects.toThrow(/not the source of a MeCab dictionary/);
  await expect(exported([], { format: 'sudachi' })).rejects.toThrow(/no words to export/);
});

const [SOURCES, COMPILED] = ['/usr/share/mecab/dic/juman', '/var/lib/mecab/dic/juman-utf8'];

test.runIf(process.env.KIREME_SKIP_NOTHING || existsSync(COMPILED))(
  'MeCab with the JUMAN dictionary keeps exported words whole',
  async () => {
    const words = [
      { word: '非小細胞肺癌', pos: '名詞-普通名詞' },
      { word: '1,2-ジオール' },
      { word: 'もふる', pos: '動詞' },
      { word: 'エモい', pos: '形容詞' },
    ];
    const { out } = await exported(words, { format: 'mecab', system: SOURCES });
    const options = ['-d', COMPILED, '-u', `${out}.dic`];
    expect(
      spawnSync('/usr/lib/mecab/mecab-dict-index', [...options, '-f', 'utf-8', '-t', 'utf-8', out]).status,
    ).toBe(0);
    const input = '非小細胞肺癌に1,2-ジオールを使い、猫をもふったらエモかった\n';
    expect(spawnSync('mecab', [...options, '-Owakati'], { input, encoding: 'utf8' }).stdout.trim()).toBe(
      '非小細胞肺癌 に 1,2-ジオール を 使い 、 猫 を もふったら エモかった',
    );
  },
);
