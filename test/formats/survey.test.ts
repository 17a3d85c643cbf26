import { symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { encode } from '../../src/formats/bytes/encodings.ts';
import { readIds } from '../../src/formats/recognition/ids.ts';
import { FILE_LIMIT } from '../../src/formats/recognition/plan.ts';
import { survey } from '../../src/formats/recognition/survey.ts';
import { scratch } from '../support/scratch.ts';
import { SAMPLES } from './samples.ts';
import { lines, read, readPath } from './support.ts';

const baseNames = (problems) => problems.map(({ path }) => basename(path)).sort();

test('takes a KNBC release as it is, in natural order', () => {
  const sentence = encode(SAMPLES.knbc.slice(0, SAMPLES.knbc.indexOf('EOS') + 4), 'euc-jp');
  const folder = scratch({
    'corpus1/KN900_Sports_1/KN900_Sports_1-1-10-01': sentence,
    'corpus1/KN900_Sports_1/KN900_Sports_1-1-2-01': sentence,
    'corpus1/KN900_Sports_1/fileinfos': '# S-ID:KN900_Sports_1-1-2-01\n',
    'corpus1/KN900_Sports_1/2': '# S-ID:2 ERROR:Cannot make mrph\nEOS\n',
    'corpus2/Sports.tsv': 'KN900_Sports_1-1-2-01\t子猫が鳴いた\t\t\t\t\n',
    'html/index.html': '<html>',
    'manual.pdf': '%PDF-1.4',
    'README.txt': 'コーパスの説明。',
    '.DS_Store': '\0\0\0',
    'id/train.id': 'KN900_Sports_1\n',
  });
  const { files, skipped, problems, ids } = survey([folder]);
  expect(files.map(({ name }) => name.slice(-6))).toEqual(['1-2-01', '-10-01']);
  expect(files[0]).toMatchObject({
    format: 'knbc',
    encoding: 'euc-jp',
    bom: false,
    newline: '\n',
    bytes: sentence.length,
  });
  expect(baseNames(skipped)).toEqual([
    '.DS_Store',
    '2',
    'README.txt',
    'corpus2',
    'fileinfos',
    'html',
    'manual.pdf',
    'train.id',
  ]);
  expect([problems, ids]).toEqual([[], join(folder, 'id')]);
});

test('skips nothing that is named, and no text that only sounds like a README', () => {
  const folder = scratch({
    README: '説明だ。',
    'license-terms-2020.txt': '規約だ。',
    'docs/notes.md': '覚え書きだ。',
    'a.png': '\x89PNG\0\0\0\r',
  });
  expect(readPath(folder)).toMatchObject({ words: ['覚え書きだ。', '規約だ。'], problems: [] });
  expect(readPath(join(folder, 'README')).words).toEqual(['説明だ。']);
  expect(readPath(join(folder, 'a.png')).problems[0].text.en).toMatch(/not a text file/);
});

/** A folder with a manifest that lists these files, as an export leaves it. */
function exportOf(files, manifest) {
  const listed = Object.entries(files).map(([name, text]) => ({ name, bytes: Buffer.byteLength(text) }));
  return scratch({
    ...files,
    'manifest.json': JSON.stringify({ tool: 'kireme 0.1.0', files: listed, ...manifest }),
  });
}

test('reads an export by its manifest, however small a split is', () => {
  const files = { 'train.txt': 'はい\n', 'dev.txt': '朝 夕\n', 'test.txt': '', 'changes.tsv': 'a\tb\n' };
  expect(readPath(exportOf(files, { format: 'words' }))).toMatchObject({
    files: [{ split: 'dev' }, { split: 'train' }],
    sentences: [{ gaps: '|' }, { gaps: '-' }],
    problems: [],
  });
});

test.each([
  ['train.txt', ''],
  ['train.txt', 'train.txt'],
  ['notes/a.txt', ''],
])(
  'takes nothing for gold in %s of a filled export whose format has no mark, read as "%s"',
  (name, named) => {
    const folder = exportOf({ [name]: '猫 だ\n' }, { format: 'words', gold: false });
    expect(readPath(join(folder, named)).sentences).toEqual([{ text: '猫だ', gaps: '?', filled: '|' }]);
  },
);

test('an exported file that was divided into words and saved in another encoding is recognised afresh', () => {
  const folder = exportOf({ 'train.txt': '猫が庭で鳴いた。\n' }, { format: 'raw', encoding: 'utf-8' });
  writeFileSync(join(folder, 'train.txt'), encode('猫 が 庭 で 鳴いた 。\n', 'cp932'));
  expect(readPath(folder)).toMatchObject({ sentences: [{ gaps: '||||--|' }], problems: [] });
});

test('finds the split in a file’s or a folder’s name', () => {
  const names = [
    'a/knbc.dev.txt',
    'b/ja_gsd-ud-test.conllu',
    'c/latest.txt',
    'd/training-notes/x.txt',
    'train/test_1.txt',
  ];
  const { files } = survey([scratch(Object.fromEntries(names.map((name) => [name, '猫だ。'])))]);
  expect(files.map(({ splitInName }) => splitInName)).toEqual(['dev', 'test', undefined, undefined, 'train']);
});

test.each([
  ['a.pdf', '%PDF-1.7\n', /pdftotext/],
  [
    '950101.num',
    lines('# S-ID:950101003-001', '* 0 -1D', '0-1 ねこ * 名詞 6 普通名詞 1 * 0 * 0', 'EOS'),
    /Mainichi/,
  ],
  ['a.ods', 'PK\x03\x04', /as \.xlsx or CSV/],
  ['a.xlsx', 'PK\x03\x04', /damaged/],
  ['a.txt.gz', Buffer.from([0x1f, 0x8b, 8]), /Unpack/],
  ['a.json', '[\n{"text": "猫"}\n]', /one object a line/i],
  ['a.txt', SAMPLES.bccwj.replaceAll('\tヨミ\n', '\n'), /columns have changed/],
  ['a.html', '<!DOCTYPE html>\n<p>猫', /choose raw/],
  ['empty.txt', '', /no sentence/],
])('%s gets an explanation', (name, content, remedy) => {
  const { files, problems } = read(content, {}, name);
  expect([files, problems[0].text.en]).toEqual([[], expect.stringMatching(remedy)]);
});

test('reports a missing path, reads a file once, and does not circle in links', () => {
  const folder = scratch({ 'a.txt': '猫だ。' });
  symlinkSync(folder, join(folder, 'loop'), 'junction');
  const { files, problems } = survey([folder, join(folder, 'a.txt'), join(folder, 'absent')]);
  expect([files.length, baseNames(problems)]).toEqual([1, ['absent']]);
});

test.skipIf(process.platform === 'win32')('refuses a file past the limit without reading it', () => {
  const path = join(scratch({ 'a.txt': '' }), 'a.txt');
  truncateSync(path, FILE_LIMIT + 1);
  expect(survey([path]).problems[0].text.en).toMatch(/larger than 8 GB/);
});

test('recognises the encoding after a long ASCII opening', () => {
  const found = read(encode(`${'plain text\n'.repeat(20_000)}発熱あり`, 'cp932'));
  expect([found.files[0].encoding, found.words.at(-1), found.problems]).toEqual(['cp932', '発熱あり', []]);
});

test('reads id lists as people save them, and refuses an id in two', () => {
  const folder = scratch({ 'train.id': '\ufeffa \r\n\r\n文書 b\r\n', 'test.id': 'c' });
  expect(Object.fromEntries(readIds(folder))).toEqual({ a: 'train', '文書 b': 'train', c: 'test' });
  expect(() => readIds(scratch({ 'train.id': 'a\n', 'dev.id': 'b\na\n' }))).toThrow(
    /dev\.id:2: a is also in train\.id/,
  );
  expect(() => readIds(scratch())).toThrow(/no train\.id/);
});
