import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { delimitedRows } from '../../src/formats/tables/delimited.ts';
import { readTags } from '../../src/formats/tables/lists.ts';
import { scratch } from '../support/scratch.ts';
import { lines, read } from './support.ts';
import { LIBREOFFICE, workbook, workbookOf } from './workbooks.ts';

const csv = (content, options = {}) => read(content, options, 'a.csv');
const answer = (n) => `${n}番目の回答を記した。`;
const answers = (...numbers) => numbers.map((n) => `${n},${answer(n)}`);

test('any cells come back from their CSV, however the lines arrive', () => {
  const cell = fc.string({ unit: fc.constantFrom('猫', '"', ',', ';', '\t', '\n', ' '), maxLength: 6 });
  const table = fc.array(fc.array(cell, { minLength: 2, maxLength: 3 }), { minLength: 1, maxLength: 5 });
  const property = fc.property(table, fc.constantFrom(',', ';', '\t'), fc.boolean(), (rows, mark, always) => {
    const spell = (text) =>
      always || /["\n]/.test(text) || text.includes(mark) ? `"${text.replaceAll('"', '""')}"` : text;
    const text = rows.map((cells) => cells.map(spell).join(mark)).join('\n');
    const batches = text.split('\n').map((line) => [line]);
    expect([...delimitedRows(batches, mark, () => expect.unreachable())].map(({ cells }) => cells)).toEqual(
      rows,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each([
  ['no later row has one', answers(11, 12), [answer(11), answer(12)]],
  ['a later cell is quoted', [...answers(11), '12,"値段は1,000円だ。"'], [answer(11), '値段は1,000円だ。']],
  [
    'a later text has some',
    [...answers(11), '12,母は"はい"と言った。'],
    [answer(11), '母は"はい"と言った。'],
  ],
])('a quotation mark that is never closed costs only its row, when %s', (_, later, texts) => {
  const before = [1, 2, 3, 4, 5, 6, 7, 8, 9];
  expect(csv(lines('id,text', ...answers(...before), '10,"引用符が閉じていない。', ...later))).toMatchObject({
    words: [...before.map(answer), ...texts],
    problems: [{ line: 11, text: { en: expect.stringContaining('never closed') } }],
  });
});

test('an unquoted comma is reported, and does not cut the text short', () => {
  expect(csv(lines('id,text', ...answers(1), '2,売上は1,200円だった。', ...answers(3)))).toMatchObject({
    words: [answer(1), answer(3)],
    problems: [{ line: 3, text: { en: expect.stringContaining('more cells') } }],
  });
});

test('an unquoted line break is reported, and its sentence is not taken for an id', () => {
  expect(
    csv(lines('id,text', ...answers(1), '続きもある。', ...answers(2)), { column: 'text' }).problems,
  ).toMatchObject([{ line: 3 }]);
});

test('a space after every separator is no part of the text', () => {
  expect(csv(lines('id, text', '1, 席が狭い。')).words).toEqual(['席が狭い。']);
});

test('a row is a document, with the id and genre that its header names or that are chosen', () => {
  const table = lines('id,業種,本文', 'A01,飲食,店員が早口だった。注文を間違えられた。', ',,席が狭い。');
  expect(csv(table).sentences).toEqual([
    { text: '店員が早口だった。', document: 'A01', genre: '飲食', row: 2 },
    { text: '注文を間違えられた。', document: 'A01', genre: '飲食', row: 2 },
    { text: '席が狭い。', document: 'a-2', row: 3 },
  ]);
  const chosen = csv(table, { column: '本文', idColumn: 'none', genreColumn: '1' });
  expect(chosen.sentences[0]).toMatchObject({ document: 'a-1', genre: 'A01' });
  expect(chosen.notes[0].en).toContain('not read as text: 業種');
});

test('a column of answers that starts far down is neither passed over nor replaced by another', () => {
  const table = (header, rest) =>
    lines(header, ...Array.from({ length: 250 }, (_, i) => `${i},${rest}`), `250,席が狭い。${rest}`);
  expect(csv(table('id,ご意見', '')).words).toEqual(['席が狭い。']);
  expect(csv(table('id,ご意見,店名', ',本店'))).toMatchObject({
    words: [],
    problems: [{ question: 'column' }],
  });
});

describe('the header', () => {
  const texts = ['席が狭い', '駅から遠い。'];

  test.each([
    ['is absent', lines('A01,席が狭い', 'A02,駅から遠い。')],
    [
      'is absent, and a category is called as a column might be',
      lines('1,要望,席が狭い', '2,苦情,駅から遠い。'),
    ],
    [
      'is a long question',
      lines('タイムスタンプ,ご意見をお聞かせください。', '2024/1/5,席が狭い', '2024/1/6,駅から遠い。'),
    ],
    ['lacks a name for the index', lines(',text', '0,席が狭い', '1,駅から遠い。')],
    ['stands below notes', lines('作成,総務課', '', 'id,本文', '1,席が狭い', '2,駅から遠い。')],
    ['is repeated', lines('id,本文', '1,席が狭い', 'id,本文', '2,駅から遠い。')],
    ['heads one column below a title', lines('調査の結果', '', 'ご意見', ...texts)],
  ])('is told from the text when it %s', (_, content) => {
    const column = content.includes('要望') ? '3' : undefined;
    expect(csv(content, { column })).toMatchObject({ words: texts, problems: [] });
  });

  test.each([
    ['an odd id beside the first answer', lines('匿名,席が狭かった', '23,駅から遠い。', '45,坂が多い。')],
    ["a form's question", lines('お名前,ご感想をお聞かせください。', '甲,駅から遠い。', '乙,坂が多い。')],
  ])('is not guessed from %s', (_, table) => {
    expect(csv(table, { column: '2' })).toMatchObject({ words: [], problems: [{ question: 'header' }] });
  });

  test('is asked about where it could be the first text', () => {
    const table = lines('甲府,席が狭い', '松本,駅から遠い。');
    expect(csv(table, { column: '2' })).toMatchObject({ words: [], problems: [{ question: 'header' }] });
    expect(csv(table, { column: '2', header: 0 }).words).toEqual(texts);
    expect(csv(table, { column: '2', header: 1 }).words).toEqual(texts.slice(1));
  });
});

describe('a workbook', () => {
  test('that LibreOffice wrote gives the text of each visible sheet, and names the others', () => {
    const { sentences, skipped, problems } = read(LIBREOFFICE, {}, 'a.xlsx');
    expect(sentences.map(({ document, genre, text }) => [document, genre, text])).toEqual([
      ['007', '飲食', '店員が早口だった。'],
      ['007', '飲食', '席も狭い。'],
      ['8', undefined, '=印の札 & 値段が見えない。'],
      ['10', '交通', 'バスが遅れた。'],
      ['a-追加-1', undefined, '駐車場を増やしてほしい。'],
    ]);
    expect(skipped.map(({ text }) => text.en).join()).toMatch(/下書き.*hidden.*集計.*no Japanese/);
    expect(problems).toEqual([]);
  });

  test('gives one sheet when that is named', () => {
    expect(read(LIBREOFFICE, { sheet: '下書き' }, 'a.xlsx').words).toEqual(['まだ見せない文だ。']);
    expect(read(LIBREOFFICE, { sheet: '無い' }, 'a.xlsx').problems[0].text.en).toMatch(
      /no sheet "無い".*回答, 追加/,
    );
  });

  test('gives no furigana, and the line breaks that Excel spells', () => {
    const strings = '<si><t>東京へ行く_x000D_\n雨だ</t><rPh sb="0" eb="2"><t>トウキョウ</t></rPh></si>';
    const content = workbookOf('<row r="1"><c r="B1" t="s"><v>0</v></c></row>', strings);
    expect(read(content, {}, 'a.xlsx').words).toEqual(['東京へ行く', '雨だ']);
  });

  test('that a script wrote may have empty and formatted strings in its cells', () => {
    const cells =
      '<c r="A1" t="inlineStr"/><c r="B1" t="inlineStr"><is><r><t>猫</t></r><r><t>だ。</t></r></is></c>';
    expect(read(workbookOf(`<row r="1">${cells}</row>`), {}, 'a.xlsx').words).toEqual(['猫だ。']);
  });

  const textAt = (place) => `<c r="${place}" t="inlineStr"><is><t>猫だ。</t></is></c>`;

  test('keeps every digit of a long id', () => {
    const row = `<row r="1"><c r="A1"><v>1234567890123456</v></c>${textAt('B1')}</row>`;
    expect(read(workbookOf(row), { idColumn: '1' }, 'a.xlsx').sentences[0].document).toBe('1234567890123456');
  });

  test('is refused for stray cells far from the rest, but not for empty ones', () => {
    const sheet = (cell) => workbookOf(`<row r="1">${textAt('A1')}</row><row r="9000">${cell}</row>`);
    expect(read(sheet(textAt('XFD9000')), {}, 'a.xlsx').problems[0].text.en).toMatch(
      /column XFD and row 9000/,
    );
    expect(read(sheet('<c r="XFD9000"/>'), {}, 'a.xlsx').words).toEqual(['猫だ。']);
  });

  test('is refused for the size that a part states, before that is unpacked', () => {
    const content = workbook([['猫だ。']]);
    // The size of the last part in the directory, which is the shared strings.
    content.writeUInt32LE(400 * 2 ** 20, content.lastIndexOf('PK\x01\x02') + 24);
    expect(read(content, {}, 'a.xlsx').problems[0].text.en).toMatch(/sharedStrings.*more than 200 MB/);
  });

  test('can hold a list of tags', () => {
    const content = workbook([['一覧'], ['番号', '品詞'], ['1', '名詞'], ['2', '動詞']]);
    expect(readTags(join(scratch({ 'a.xlsx': content }), 'a.xlsx'))).toEqual(['名詞', '動詞']);
  });
});
