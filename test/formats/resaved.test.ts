import { describe, expect, test } from 'vitest';
import { SAMPLES, WORDS as SAMPLE_WORDS } from './samples.ts';
import { cut, read, write } from './support.ts';

const WORDS = ['子猫|,|"|鳴く', '母|;|"a"|だ'];
const quote = (cell) => `"${cell.replaceAll('"', '""')}"`;
const asExcel = (cell) => (/[",;]/.test(cell) ? quote(cell) : cell);

describe.each(['bccwj', 'bccwj-luw'])('a %s table that a spreadsheet saved', (format) => {
  const clean = () =>
    write(
      WORDS.map((words) => cut(words)),
      format,
    ).text;

  test.each([
    ['tabs, quoting where needed', 'a.txt', (cells) => cells.map(asExcel).join('\t')],
    ['tabs, quoting everything', 'a.tsv', (cells) => cells.map(quote).join('\t')],
    ['commas', 'a.csv', (cells) => cells.map(asExcel).join(',')],
    ['semicolons', 'a.csv', (cells) => cells.map(asExcel).join(';')],
    ['a trailing tab', 'a.txt', (cells) => `${cells.join('\t')}\t`],
  ])('with %s reads as the clean one', (_, name, spell) => {
    const rows = clean()
      .slice(0, -1)
      .split('\n')
      .map((line) => line.split('\t'));
    const blank = rows[0].map(() => '');
    const header = rows[0].map((_, i) => (i ? `列${i}` : 'サブコーパス名'));
    const found = read(`\ufeff${[header, ...rows, blank].map(spell).join('\r\n')}\r\n`, {}, name);
    expect(found).toMatchObject({ format, problems: [], notes: [], words: WORDS });
    expect(found.sentences).toEqual(read(`${header.join('\t')}\n${clean()}`).sentences);
  });
});

test("MeCab's output that a spreadsheet saved keeps its words and features", () => {
  const saved = SAMPLES.mecab.replace(/\t(.*)/g, (_, features) => `\t${quote(features)}`);
  const found = read(saved.replaceAll('EOS', 'EOS\t'));
  expect(found).toMatchObject({ format: 'mecab', problems: [], words: SAMPLE_WORDS });
  expect(found.sentences[0].original.lines).not.toContain('"');
});

describe('segmented sentences in a column', () => {
  const table =
    'id,文,備考\r\n1,"値段 は 1,000 円 だ 。",高い\r\n,,\r\n2,"母 が 来た 。\n犬 も 来た 。",\r\n';

  test.each([[{ column: '文' }], [{ column: '2', format: 'words' }]])(
    'are read as words with %o',
    (options) => {
      expect(read(table, options, 'a.csv')).toMatchObject({
        format: 'words',
        problems: [],
        words: ['値段|は|1,000|円|だ|。', '母|が|来た|。', '犬|も|来た|。'],
      });
    },
  );

  test('never take in the other columns', () => {
    expect(read(table, { format: 'words' }, 'a.csv').problems[0].text.cli).toMatch(/--column/);
  });

  test('are raw text when that is asked for', () => {
    expect(read(table, { column: '文', format: 'csv' }, 'a.csv').words[0]).toBe('値段 は 1,000 円 だ 。');
  });
});

test.each([
  ['値段は1,000円だ。', '母が来た。', ['値段は1,000円だ。', '母が来た。']],
  ['値段 は 1,000 円 だ 。', '母 が 来た 。', ['値段|は|1,000|円|だ|。', '母|が|来た|。']],
])('one column saved as text loses the quotation marks around %s', (first, second, words) => {
  expect(read(`${quote(first)}\r\n${second}\r\n`).words).toEqual(words);
});

test.each(['"はい"\n母が来た。\n', '"はい, どうぞ"\n1,000円だ。\n'])(
  "the text's own quotation marks stay in %j",
  (text) => {
    expect(read(text).words).toEqual(text.trim().split('\n'));
  },
);

test('CoNLL-U that a spreadsheet quoted is refused with that cause', () => {
  const { problems } = read(SAMPLES.conllu.replace(/^# text.*/m, quote));
  expect(problems).toMatchObject([{ text: { en: expect.stringContaining('spreadsheet') } }]);
});
