import { describe, expect, test } from 'vitest';
import { encode } from '../../src/formats/bytes/encodings.ts';
import { cutSentences } from '../../src/formats/prose/sentences.ts';
import { docx } from './docx.ts';
import { lines, read } from './support.ts';

test.each([
  '猫だ。/犬だ！？/鳥だ',
  '「寒い。帰ろう。」と言った。/そして帰った。',
  '「はい。」/「いいえ。」',
  '雪舟（画家。禅僧）は号だ。\u3000/諱は等楊。',
  '「閉じない。/次の文。',
  '遠くから続く引用。」/次の文。',
  'えっ！と驚いた。/本当か？/とても良い。',
  'Yahoo!で３．１４と a.b?c=1 を見た．/次だ!/終わり',
  'そうか。。。/うん。…/はい',
])('cuts %s', (marked) => {
  expect(cutSentences(marked.replaceAll('/', ''))).toEqual(marked.split('/'));
});

test('takes a sentence a line when told to', () => {
  expect(read('猫だ。犬だ。\n', { sentences: 'lines' }).words).toEqual(['猫だ。犬だ。']);
});

test('offers to join wrapped lines, and keeps headings and paragraphs apart', () => {
  const content = lines(
    '経過',
    '患者は昨日から熱があり、咳',
    'も続いている。食欲はあるが',
    '夜は眠れない。薬は with',
    'water と指示した。次の',
    '受診は来週。',
    '\u3000以上。',
  );
  expect(read(content).notes[0].en).toMatch(/--sentences unwrap/);
  expect(read(content, { sentences: 'unwrap' })).toMatchObject({
    notes: [],
    words: [
      '経過',
      '患者は昨日から熱があり、咳も続いている。',
      '食欲はあるが夜は眠れない。',
      '薬は with water と指示した。',
      '次の受診は来週。',
      '\u3000以上。',
    ],
  });
});

describe('Word', () => {
  const run = (text) => `<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`;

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
});

describe('CSV and TSV', () => {
  const TABLE =
    '番号,本文,日付\r\n1,"熱がある。咳も, ある。",2024/1/5\r\n,,\r\n2,"""頓用""\n=1+1",2024/1/6\r\n';
  const CELLS = ['熱がある。', '咳も, ある。', '"頓用"', '=1+1'];

  test.each([
    ['CP932', encode(TABLE, 'cp932')],
    ['a BOM', `\ufeff${TABLE}`],
    ['semicolons', TABLE.replace(/,(?! )/g, ';')],
    ['a separator line', `sep=;\n${TABLE.replace(/,(?! )/g, ';')}`],
    ['tabs in UTF-16', encode(`\ufeff${TABLE.replace(/,(?! )/g, '\t')}`, 'utf-16le')],
    ['a title', `問診の記録,,\n,,\n${TABLE}`],
  ])('reads the one column with text, with %s', (_, content) => {
    for (const column of [undefined, '本文', '2']) {
      expect(read(content, { column }, 'a.csv')).toMatchObject({
        words: CELLS,
        problems: [],
        columns: ['番号', '本文', '日付'],
      });
    }
  });

  test('asks which column when several have text, or the one named is absent', () => {
    const content = '科,所見\n内科,熱がある。\n';
    expect(read(content, {}, 'a.csv')).toMatchObject({
      columns: ['科', '所見'],
      problems: [{ text: { en: expect.stringMatching(/--column\): 科, 所見/) } }],
    });
    expect(read(content, { column: '3' }, 'a.csv').problems[0].text.en).toMatch(/no column "3"/);
    expect(read(content, { column: '所見' }, 'a.csv').words).toEqual(['熱がある。']);
  });

  test('takes a first row of data for data', () => {
    expect(read('1\t熱がある\n2\t咳もある\n').words).toEqual(['熱がある', '咳もある']);
    expect(read('熱がある\n"咳も, ある"\n', {}, 'a.csv').words).toEqual(['熱がある', '咳も, ある']);
  });

  test('reads quoted cells across chunks, and reports a quote that never closes', () => {
    expect(read(`id,text\n${'1,"猫\n犬"\n'.repeat(20_000)}`, {}, 'a.csv').sentences).toHaveLength(40_000);
    expect(read('id,text\n1,猫\n2,"犬\n3,鳥\n', {}, 'a.csv').problems).toMatchObject([{ line: 3 }]);
  });
});
