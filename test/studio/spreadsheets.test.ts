import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { encode } from '../../src/formats/bytes/encodings.ts';
import { readWorkbook } from '../../src/formats/tables/workbook.ts';
import { listDocuments } from '../../src/project/documents.ts';
import { splitSentence } from '../../src/studio/edit/restructure.ts';
import { exportProject } from '../../src/studio/export/export.ts';
import { importFiles } from '../../src/studio/import/import.ts';
import { dealAgain } from '../../src/studio/splits/deal.ts';
import { cut, lines } from '../formats/support.ts';
import { LIBREOFFICE, workbook } from '../formats/workbooks.ts';
import { scratch } from '../support/scratch.ts';
import { kireme, newStudio, treeOf } from '../support/studio.ts';

const ROWS = [
  'A01,飲食,店員が早口だった。注文を間違えられた。',
  'A02,交通,バスが遅れた。案内もなかった。',
  'A03,飲食,席が狭い。',
];
const table = (...rows) => ({ 'rows.csv': lines('id,業種,本文', ...rows) });
const crlf = (...rows) => lines(...rows).replaceAll('\n', '\r\n');

async function sourcesOf({ project, folder }, options = {}) {
  const out = join(folder, 'out');
  const report = await exportProject(project, { layout: 'source', out, overwrite: true, ...options });
  return {
    ...report,
    out,
    tree: treeOf(out),
    said: report.losses.map(({ text, count }) => `${count} ${text.en}`),
  };
}

test('a row stays in one split, also when it is added to or dealt again', async () => {
  const { add, project, lead, sentences } = newStudio();
  add(table(...ROWS));
  expect(listDocuments(project).map(({ name, genre }) => `${name} ${genre}`)).toEqual([
    'A01 飲食',
    'A02 交通',
    'A03 飲食',
  ]);
  const splits = () => sentences().map(({ split }) => split);
  expect(new Set(splits()).size).toBe(3);
  expect(add(table(ROWS[2] + '椅子も固い。', ROWS[1], ROWS[0]))).toMatchObject({ added: 1, matched: 5 });
  expect(splits()[5]).toBe(splits()[4]);
  for (const seed of [1, 2, 3]) {
    await dealAgain(project, lead, { seed, shares: { train: 34, dev: 33, test: 33 } });
    const [a, b, c, d, e, f] = splits();
    expect([a, c, e]).toEqual([b, d, f]);
  }
});

test("another survey's same short answer is its own, and a renamed table is known", () => {
  const { add } = newStudio();
  add(table(...ROWS, 'A04,交通,特になし'));
  expect(add({ 'b.csv': lines('本文', '特になし', '駅から遠い。', '坂が多い。') })).toMatchObject({
    added: 3,
    matched: 0,
  });
  expect(add({ 'c.csv': table(...ROWS)['rows.csv'] }).added).toBe(0);
});

test('a table whose text is in the project as one document is not doubled', () => {
  const { add } = newStudio();
  add({ 'a.txt': lines(...ROWS.map((row) => row.split(',')[2])) });
  expect(add(table(...ROWS))).toMatchObject({ added: 0, matched: 5 });
});

describe('the source layout', () => {
  test('gives a CSV back as it came, with a column of words', async () => {
    const studio = newStudio();
    const rows = [
      '調査,,',
      '',
      'id,本文,額',
      '007,"雨だ。風だ。\n雪だ。",-5',
      ',,',
      '"8",=印だ',
      '9,未完だ。,1',
    ];
    studio.add({ 'a.csv': encode(crlf(...rows), 'cp932') });
    for (const [i, words] of ['雨|だ|。', '風|だ|。', '雪|だ|。', '=|印|だ'].entries())
      studio.decide(i + 1, cut(words).gaps);
    splitSentence(studio.project, studio.lead, 1, 1);
    const { tree, said, out } = await sourcesOf(studio);
    const added = ['', '', ',words', ',"雨 だ 。 風 だ 。\n雪 だ 。"', '', ",,'= 印 だ", ','];
    expect(tree['a.csv']).toEqual(encode(crlf(...rows.map((row, i) => row + added[i])), 'cp932'));
    expect(said).toEqual([expect.stringMatching(/^1 Rows with an unfinished sentence/)]);
    const away = newStudio();
    importFiles(away.project, away.lead, { paths: [out], column: 'words' });
    expect(away.goldWords()).toEqual(['雨 だ 。 風 だ 。', '雪 だ 。', '= 印 だ']);
  });

  test("gives a table's later version the words of the rows that came before", async () => {
    const studio = newStudio();
    studio.add(table(ROWS[2]));
    studio.decide(1, cut('席|が|狭い|。').gaps);
    studio.add(table('A00,交通,遠い。', ROWS[2]));
    const { tree, leftOut } = await sourcesOf(studio);
    expect(tree['2/rows.csv'].toString()).toBe(
      lines('id,業種,本文,words', 'A00,交通,遠い。,', `${ROWS[2]},席 が 狭い 。`),
    );
    expect(leftOut).toBe(0);
  });

  test('gives a workbook back with only its sheets of text changed', async () => {
    const studio = newStudio();
    studio.add({ 'a.xlsx': LIBREOFFICE });
    studio.decide(3, cut('=|印|の|札| |&| |値段|が|見え|ない|。').gaps);
    const { out, tree } = await sourcesOf(studio);
    const [answers] = readWorkbook(join(out, 'a.xlsx'));
    expect(answers.rows.map(({ cells }) => cells[4])).toEqual([
      undefined,
      'words',
      undefined,
      '= 印 の 札 & 値段 が 見え ない 。',
      undefined,
      undefined,
    ]);
    const [before, after] = [LIBREOFFICE, tree['a.xlsx']].map((bytes) => unzipSync(bytes));
    const withoutAdded = (part) =>
      Buffer.from(part)
        .toString()
        .replace(/<c r="\w+" t="inlineStr">.*?<\/c>|<dimension .*?>/g, '');
    expect(Object.values(after).map(withoutAdded)).toEqual(Object.values(before).map(withoutAdded));
  });

  test("lists raw text's annotation, and says how to have it in the files", async () => {
    const studio = newStudio();
    studio.add({ 'a.txt': '雨だ。\n風だ。\n' });
    studio.decide(1, '||');
    const { tree, said } = await sourcesOf(studio);
    expect(tree['a.txt'].toString()).toBe('雨だ。\n風だ。\n');
    expect(tree['changes.tsv'].toString()).toMatch(/^id.*\n\S+\tannotated\t雨だ。\t雨\|だ\|。\n$/);
    expect(said).toEqual([expect.stringMatching(/^1 Raw text cannot hold words/)]);
  });

  test('with a format keeps the encoding and the name, and reports what is missing', async () => {
    const studio = newStudio();
    const content = Buffer.concat([
      encode(crlf('朝から雨が降っている。', '風だ。', '雪だ。'), 'cp932'),
      Buffer.from([0x81, 0x0d, 0x0a]),
    ]);
    studio.add({ 'a.txt': content }, { encoding: 'cp932', skipErrors: true });
    studio.decide(2, '||');
    studio.edit(3, { action: 'skip', on: true });
    const { tree, said } = await sourcesOf(studio, { format: 'words' });
    expect(tree['a.txt']).toEqual(encode('風 だ 。\r\n', 'cp932'));
    expect(tree['changes.tsv'].toString()).toContain('\tleft out as unfinished\t雪だ。');
    expect(said).toEqual([
      expect.stringMatching(/^2 Unfinished and skipped/),
      expect.stringMatching(/^1 What could not be read/),
    ]);
  });
});

describe('segment', () => {
  const folder = () =>
    scratch({
      'a.csv': crlf('id,本文,備考', '007,"雨が降る。\n風が吹く。",至急', '8,,'),
      'a.txt': '売上は1,200円だ。\n',
      'a.xlsx': workbook([
        ['id', '本文'],
        ['-1', '=雨が降る。'],
        ['+81', ''],
      ]),
      'a.docx': readFileSync(new URL('../formats/fixtures/libreoffice.docx', import.meta.url)),
    });

  test('gives a table back with a column of words, and cuts the text beside it whole', () => {
    const at = folder();
    const { stdout } = kireme(['segment', join(at, 'a.csv'), join(at, 'a.txt'), '--column', '2']);
    const expected = crlf(
      'id,本文,備考,words',
      '007,"雨が降る。\n風が吹く。",至急,"雨 が 降る 。\n風 が 吹く 。"',
      '8,,,',
    );
    expect([stdout.slice(0, expected.length), stdout.slice(expected.length).replaceAll(' ', '')]).toEqual([
      expected,
      '売上は1,200円だ。\n',
    ]);
  });

  test.each([
    ['a header', lines('id,本文', '1,雨が降る。')],
    ['two columns of text', lines('本文\t備考', '雨が降る。\t傘が要る。')],
    ['quotation marks', lines('"はい,そうです"', '', '雨が降る。')],
  ])('gives the same lines with --out as without, for text with %s', (_, text) => {
    const at = scratch({ 'a.txt': text });
    expect(kireme(['segment', join(at, 'a.txt'), '--out', join(at, 'b.txt')])).toMatchObject({
      status: 0,
      stderr: '',
    });
    expect(readFileSync(join(at, 'b.txt'), 'utf8')).toBe(kireme(['segment'], text).stdout);
  });

  test('gives a workbook back as CSV or as a workbook, with its text as text', () => {
    const [path, out] = ['a.xlsx', 'b.xlsx'].map((name) => join(folder(), name));
    expect(kireme(['segment', path]).stdout).toBe(
      "\ufeffid,本文,words\n-1,'=雨が降る。,'= 雨 が 降る 。\n'+81,,\n",
    );
    kireme(['segment', path, '--out', out]);
    expect(readWorkbook(out)[0].rows[1].cells).toEqual(['-1', '=雨が降る。', '= 雨 が 降る 。']);
  });

  test('reads a Word document as convert does, and names a workbook that comes through a pipe', () => {
    const path = join(folder(), 'a.docx');
    const [cutText, text] = [
      ['segment', path],
      ['convert', path, '--to', 'raw'],
    ].map((args) => kireme(args).stdout.replace(/\s/g, ''));
    expect([cutText, text.length > 10]).toEqual([text, true]);
    expect(kireme(['segment'], LIBREOFFICE)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('This is a workbook'),
    });
  });
});
