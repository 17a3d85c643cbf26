import { describe, expect, test } from 'vitest';
import { encode } from '../../src/formats/bytes/encodings.ts';
import { cutSentences } from '../../src/formats/prose/sentences.ts';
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
  '本稿では新しい手法を提案する. /精度は98.5%であった. /今後の課題を述べる.',
  '先行研究がある [1]. /誤りは2%. /次に Fig. 1 と資料.pdf を見る... 以上',
  '1. はじめに',
  '(1). はじめに',
  '一．はじめに',
  '詳細は後で示す（付録A）．/次に結果を述べる．',
  '生年（1590年）? - 没年',
  'ありがとう！😊/また来ます。 👨‍👩‍👧❤️/晴れ。🇯🇵👍🏽/終わり♪',
  '楽しかった。(笑)/また行く。（苦笑）/ねむい。ｗｗ/朝だ！(^_^;)/では。m(_ _)m/以上。/wikiを見た。/www.example.jp だ',
  '手順を示す。/(1)水を入れる。/［２］火にかける。/（株）山川の品だ。/(user_id)を見る',
  'これは重要である。[1]/次の文である。[2][注 3]/諸説ある。[要出典]/別の研究もある。/[4]では逆だ。',
  '次の通り。/ア. 目的 イ. 方法 ウ. 結果',
  '第1章. はじめに',
  '悲しい。(T_T)/式を示す。/(x>0)のとき正である。/¹⁴Cを測った。²/Ver. 2はMr. 田中が作った',
  '元気ですか？/ともかく連絡をください。',
  '高い？/とはいえ買う！/というわけで来た！/ともだちも来た',
  '本当か？とも思うが、最高！と言っても過言でない。',
  'それは Yahoo!。/次だ......。/終わり',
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
  expect(read(content).notes[0].cli).toMatch(/--sentences unwrap/);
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
        files: [{ table: { columns: ['番号', '本文', '日付'] } }],
      });
    }
  });

  test('asks which column when several have text, or the one named is absent', () => {
    const content = '部署,所見\n内科,熱がある。\n';
    expect(read(content, {}, 'a.csv')).toMatchObject({
      problems: [{ text: { cli: expect.stringMatching(/--column: 部署, 所見/) } }],
    });
    expect(read(content, { column: '3' }, 'a.csv').problems[0].text.en).toMatch(/no column "3"/);
    expect(read(content, { column: '所見' }, 'a.csv').words).toEqual(['熱がある。']);
  });

  test('takes a first row of data for data', () => {
    expect(read('1\t熱がある\n2\t咳もある\n', {}, 'a.tsv').words).toEqual(['熱がある', '咳もある']);
    expect(read('熱がある\n"咳も, ある"\n', {}, 'a.csv').words).toEqual(['熱がある', '咳も, ある']);
  });

  test('reads quoted cells across chunks, and reports a quote that never closes', () => {
    expect(read(`id,text\n${'1,"猫\n犬"\n'.repeat(20_000)}`, {}, 'a.csv').sentences).toHaveLength(40_000);
    expect(read('id,text\n1,猫\n2,"犬\n3,鳥\n', {}, 'a.csv').problems).toMatchObject([{ line: 3 }]);
  });
});
