import { describe, expect, test } from 'vitest';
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
