import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { RUN_LIMIT } from '../../src/formats/bytes/zipped-xml.ts';
import { docx } from './docx.ts';
import { read } from './support.ts';

const run = (text, properties = '') =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
const paragraph = (content, properties = '') => `<w:p><w:pPr>${properties}</w:pPr>${content}</w:p>`;
const mark = (type) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
const code = (text) => `<w:r><w:instrText>${text}</w:instrText></w:r>`;
const field = (inner, result) =>
  mark('begin') + inner + (result ? mark('separate') + run(result) : '') + mark('end');
const readDocx = (content) => read(content, {}, 'a.docx');
const textOf = (body, styles) => readDocx(docx(body, 6, styles)).words;

test('gives the text as it reads, without ruby, deletions and copies', () => {
  const ruby = `<w:r><w:ruby><w:rt>${run('ねこ')}</w:rt><w:rubyBase>${run('猫')}</w:rubyBase></w:ruby></w:r>`;
  const box = `<w:p>${run('囲み。')}</w:p>`;
  const body = [
    `<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>${ruby}${run('だ。A &amp; B')}<w:r><w:br/></w:r>${run('次')}<w:del><w:r><w:delText>消</w:delText></w:r></w:del></w:p>`,
    `<w:p><mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback></w:p>`,
    `<w:tbl><w:tr><w:tc><w:p>${run('表')}</w:p></w:tc></w:tr></w:tbl>`,
  ];
  expect(read(docx(body.join('')), {}, 'a.docx')).toMatchObject({
    format: 'docx',
    words: ['猫だ。', 'A & B', '次', '囲み。', '表'],
  });
});

test('a damaged file is reported', () => {
  expect(read(docx('').subarray(0, 60), {}, 'a.docx').problems[0].text.en).toMatch(/damaged/);
});

test('reads a document from LibreOffice', () => {
  expect(readDocx(readFileSync(new URL('fixtures/libreoffice.docx', import.meta.url)))).toMatchObject({
    problems: [],
    words: [
      '東京へ行く。',
      '朝から雨が降る。',
      '答えは秘密だ。',
      '山川株式会社の案内は1頁にある。',
      '品名',
      '長靴',
    ],
  });
});

test.each([
  [String.raw`EQ \* jc2 \* "Font:ＭＳ 明朝" \* hps10 \o\ad(\s\up 9(とうきょう),東京)`, '東京'],
  [String.raw` EQ \* jc3 \* "Font:Noto Serif CJK SC" \* hps12 \o\al(\s\up 10(とうきょう),東京) `, '東京'],
  [String.raw`EQ \* jc0 \o(\s\do 9(とうきょう);東京)`, '東京'],
  [String.raw`EQ \o\ad(\s\up 9(いち\,に),1\,2\(東\))`, '1,2(東)'],
  [String.raw`EQ \o\ad(\s\up 9(なかぐろ),・) \* MERGEFORMAT`, '・'],
  [String.raw` EQ \o (\s\up 5(株式), \s\do 2(会社))`, '株式会社'],
  [String.raw`eq \o\ac(○,駅)`, '駅'],
  ['eq \\o\\ad(東京,\u3000\u3000\u3000)', '東京'],
  [String.raw`EQ \f(1,2)`, '1/2'],
  ['XE "東京"', ''],
])('the field %s shows %j', (text, shown) => {
  const pieces = [...text].map(code).join('');
  const simple = `<w:fldSimple w:instr="${text.replaceAll('"', '&quot;')}"/>`;
  for (const spelling of [field(pieces), simple])
    expect(textOf(paragraph(run('次は') + spelling + run('へ行く。')))).toEqual([`次は${shown}へ行く。`]);
});

test('a field shows its result, and not the results in its code', () => {
  const nested = field(code('IF ') + field(code('MERGEFIELD 性別'), '女') + code(' = 女 姉 兄'), '姉');
  expect(textOf(paragraph(nested + run('が来た。')))).toEqual(['姉が来た。']);
});

test('a paragraph whose mark is deleted runs on, but not out of its cell; a deleted row is gone', () => {
  const deleted = (text) => paragraph(run(text), '<w:rPr><w:del/></w:rPr>');
  const row = (content, properties = '') =>
    `<w:tr><w:trPr>${properties}</w:trPr><w:tc>${content}</w:tc></w:tr>`;
  const table = `<w:tbl>${row(paragraph(run('旧')), '<w:del/>')}${row(deleted('品名'))}</w:tbl>`;
  const body =
    deleted('朝から') + deleted('雨が') + paragraph(run('降る。')) + deleted('表') + table + deleted('以上');
  expect(textOf(body)).toEqual(['朝から雨が降る。', '表', '品名', '以上']);
});

test('leaves out hidden text, but not text that is no longer hidden', () => {
  const styles = `<w:style w:styleId="b"><w:basedOn w:val="a"/></w:style><w:style w:styleId="a"><w:rPr><w:vanish/></w:rPr></w:style>`;
  const runs = [
    run('答えは'),
    run('三', '<w:vanish/>'),
    run('四', '<w:rStyle w:val="b"/>'),
    run('秘密', '<w:rStyle w:val="b"/><w:vanish w:val="0"/>'),
    run('だ。', '<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>'),
  ];
  const hiddenField = field(code('EQ \\o(東)')).replaceAll('<w:r>', '<w:r><w:rPr><w:vanish/></w:rPr>');
  expect(textOf(paragraph(hiddenField + runs.join('')), styles)).toEqual(['答えは秘密だ。']);
});

test('refuses a paragraph past the limit, though each of its runs is short', () => {
  const body = paragraph(run('a'.repeat(RUN_LIMIT / 64)).repeat(65));
  expect(readDocx(docx(body, 0)).problems[0].text.en).toMatch(/four million characters/);
});
