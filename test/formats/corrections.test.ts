import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeFiles } from '../../src/formats/writing/write.ts';
import { scratch } from '../support/scratch.ts';
import { SAMPLES } from './samples.ts';
import { cut, exported, lines, read, readPath, recut, write } from './support.ts';

const word = (surface) => `${surface} ${surface} ${surface} 名詞 6 普通名詞 1 * 0 * 0 NIL`;
const rel = (target, sid, id) => `<rel type="ガ" target="${target}" sid="${sid}" id="${id}"/>`;
const chunksOf = (text) => text.split('\n').filter((line) => /^[*+] /.test(line));
const counts = ({ losses }) =>
  Object.fromEntries(
    losses.map(({ text, count }) => [
      text.en.match(/renumbered\.$|dropped\.$/) && text.en.slice(0, 8) + text.en.match(/\w+\.$/),
      count,
    ]),
  );

describe('KNP', () => {
  const DOCUMENT = lines(
    ...[
      '# S-ID:d-1',
      '* 1D',
      '+ 1D <NE:LOCATION:京都>',
      word('京都'),
      `+ 2D ${rel('京都', 'd-1', 0)}`,
      word('大学'),
      word('が'),
    ],
    ...['* -1D', `+ -1D ${rel('大学', 'd-1', 1)}`, word('開校'), 'EOS'],
    ...[
      '# S-ID:d-2',
      '* -1D',
      `+ -1D ${rel('京都', 'd-1', 0)}${rel('開校', 'd-1', 2)}<rel type="ニ" target="著者"/>`,
      word('朗報'),
      'EOS',
    ],
  );
  const [first, second] = read(DOCUMENT).sentences;

  test('a merge renumbers heads and links, those of other sentences too, and drops what is no longer true', () => {
    const result = write([recut(first, '京都大学|が|開校'), second], 'knp');
    expect(chunksOf(result.text)).toEqual([
      ...['* 1D', '+ 1D', '* -1D', `+ -1D ${rel('大学', 'd-1', 0)}`],
      ...['* -1D', `+ -1D ${rel('開校', 'd-1', 1)}<rel type="ニ" target="著者"/>`],
    ]);
    expect(counts(result)).toEqual({
      'Bunsetsurenumbered.': 1,
      'Named endropped.': 1,
      'Case anddropped.': 2,
      'Case andrenumbered.': 2,
    });
  });

  test('a merge across bunsetsu leaves one root', () => {
    expect(chunksOf(write([recut(first, '京都|大学|が開校')], 'knp').text)).toEqual([
      '* -1D',
      '+ 1D <NE:LOCATION:京都>',
      '+ -1D',
    ]);
  });

  test('moving a unit’s boundary keeps the dependencies that still hold, and makes up none', () => {
    const flagged = (start, end, bunsetsu, basePhrase) =>
      write([{ ...first, attributes: [{ start, end, bunsetsu, basePhrase }] }], 'knp');
    const heads = ({ text }) => chunksOf(text).map((line) => line.split(' <')[0]);
    const split = flagged(2, 4, 'B', 'B');
    expect(heads(split)).toEqual(['* -1D', '+ 1D', '* 2D', '+ 2D', '* -1D', '+ -1D']);
    expect(split.said).toMatch(/split off has no dependency/);
    expect(heads(flagged(5, 7, 'I', 'B'))).toEqual(['* -1D', '+ 1D', '+ 2D', '+ -1D']);
  });

  test('links and named entities follow their word when its phrase is divided', () => {
    const divided = { ...first, attributes: [{ start: 4, end: 5, basePhrase: 'B' }] };
    expect(chunksOf(write([divided], 'knp').text).at(-1)).toBe(`+ -1D ${rel('大学', 'd-1', 1)}`);
    const [named] = read(DOCUMENT.replace('+ 2D ', '+ 2D <NE:ORGANIZATION:京都大学>')).sentences;
    expect(chunksOf(write([{ ...named, attributes: divided.attributes }], 'knp').text).slice(2, 4)).toEqual([
      '+ -1D <NE:ORGANIZATION:京都大学>',
      `+ 3D ${rel('京都', 'd-1', 0)}`,
    ]);
  });

  test('a split changes no chunk', () => {
    const result = write([recut(first, '京|都|大学|が|開校'), second], 'knp');
    expect([chunksOf(result.text), result.losses]).toEqual([chunksOf(DOCUMENT), []]);
  });

  test.each([
    ['left out', []],
    ['split', [{ ...first, ...cut('京都'), id: 'x-1', generatedIds: true }]],
  ])('links to a sentence that was %s are dropped', (_, before) => {
    expect(chunksOf(write([...before, second], 'knp').text).at(-1)).toBe(
      '+ -1D <rel type="ニ" target="著者"/>',
    );
  });

  test('chunks and links pass among the dialects', () => {
    expect(chunksOf(write([first], 'kc').text)).toEqual(['* 0 1D', '* 1 -1D']);
    expect(chunksOf(write(read(SAMPLES.kc).sentences.slice(0, 1), 'knp').text)).toEqual([
      '* 1D',
      '+ 1D',
      '* -1D',
      '+ -1D',
    ]);
    const knbc = readPath(exported([first, second], 'knbc').folder).sentences;
    expect(chunksOf(knbc[0].original.lines).map((line) => line.split(' <')[0])).toEqual([
      '* 1D',
      '+ 2D',
      '* -1D',
    ]);
    expect(chunksOf(write(knbc, 'knp').text)).toEqual(
      chunksOf(DOCUMENT.replaceAll(/sid="d-(\d)"/g, 'sid="d_1-1-$1-01"')),
    );
  });

  test('KNBC’s links are renumbered across its files', () => {
    const [cat, mother] = read(SAMPLES.knbc).sentences;
    const folder = scratch();
    const file = (name, sentence) => ({ name, sentences: [sentence], format: 'knbc', encoding: 'utf-8' });
    writeFiles([file('a/1', recut(cat, '子猫|が鳴いた')), file('a/2', mother)], folder);
    expect(chunksOf(readFileSync(join(folder, 'a/1'), 'utf8'))).toEqual(['* -1D']);
    expect(readFileSync(join(folder, 'a/2'), 'utf8')).toContain(
      ';ガ;1;0;9.999:KN900_Sports_1-1-1-01(1文前):0タグ>',
    );
  });

  test('KNP’s case analysis is renumbered or emptied', () => {
    const analysis = '<格解析結果:開校/かいこう:動1:ガ/C/大学/1/0/d-1;ノ/C/京都/0/0/d-1>';
    const [sentence] = read(DOCUMENT.replace(rel('大学', 'd-1', 1), analysis)).sentences;
    expect(write([recut(sentence, '京都大学|が|開校')], 'knp').text).toContain(
      ':ガ/C/大学/0/0/d-1;ノ/U/-/-/-/->',
    );
  });

  test('reads the irregular word lines of real corpora', () => {
    const body = [
      '猫 ねこ  猫 名詞 6 普通名詞 1 * 0 * 0 NIL',
      '（ ´｀） （ ´｀） （ ´｀） 特殊 1 記号 5 * "顔文字" <顔文字>',
      '\\ \\ \\ 特殊 1 空白 6 * 0 * 0',
      'だ だ だ 判定詞 4 * 0 判定詞 25 基本形 2  ',
      '\\  \\  \\  特殊 1 空白 6 * 0 * 0 NIL',
      '＜ ＜ ＜ 特殊 1 記号 5 * 0 * 0 "元半角"',
    ];
    expect(read(lines('# S-ID:1', '* -1D', ...body, 'EOS')).words).toEqual(['猫|（ ´｀）| |だ| |<']);
  });

  test.each([
    ['w201106-0000100791-1-02', 'w201106-0000100791'],
    ['wiki00039980-00-01', 'wiki00039980'],
    ['KN012_Kyoto_08-1-13-02', 'KN012_Kyoto_08'],
    ['950101003-001', '950101003'],
  ])('%s belongs to %s', (id, document) => {
    expect(read(SAMPLES.knp.replace('demo-1', id)).sentences[0]).toMatchObject({ id, document });
  });
});

describe('CoNLL-U', () => {
  const [first, second] = read(SAMPLES.conllu).sentences;
  const tree = (text) =>
    text
      .split('\n')
      .filter((line) => /^\d/.test(line))
      .map((line) => line.split('\t'))
      .map((cells) => [0, 1, 6, 7].map((i) => cells[i]).join(' '));

  test('heads follow a split and a merge', () => {
    expect(tree(write([recut(first, '子猫|が|鳴い|た')], 'conllu').text)).toEqual([
      '1 子猫 3 nsubj',
      '2 が 1 case',
      '3 鳴い 0 root',
      '4 た 3 dep',
    ]);
    expect(tree(write([recut(first, '子猫が|鳴いた')], 'conllu').text)).toEqual([
      '1 子猫が 2 nsubj',
      '2 鳴いた 0 root',
    ]);
  });

  test('a document goes on until the next, and is announced even without its first sentence', () => {
    expect(second.document).toBe('demo');
    const { text } = write([cut('犬', { id: '1', document: 'other' }), second], 'conllu');
    expect(read(text).sentences.map(({ document }) => document)).toEqual(['other', 'demo']);
  });

  test('reads spacing, multiword tokens and empty nodes', () => {
    const row = (id, form, head, misc = '_') => `${id}⇥${form}⇥_⇥X⇥_⇥_⇥${head}⇥dep⇥_⇥${misc}`;
    const content = lines(
      '# text = Red\u3000del猫',
      row(1, 'Red', 0),
      row('2-3', 'del', '_', 'SpaceAfter=No'),
      row(2, 'de', 1),
      row(3, 'el', 2),
      row('3.1', '_', '_'),
      row(4, '猫', 3, 'SpacesAfter=\\n'),
    );
    const { sentences, words } = read(content);
    expect(words).toEqual(['Red|\u3000|del|猫']);
    const { text, said } = write([recut(sentences[0], 'R|ed|\u3000|del|猫')], 'conllu');
    expect(tree(text)).toEqual([
      '1 R 2 dep',
      '2 ed 0 dep',
      '3-4 del _ dep',
      '3 de 2 dep',
      '4 el 3 dep',
      '5 猫 4 dep',
    ]);
    expect(said).toMatch(/empty nodes/);
  });
});

describe('BCCWJ', () => {
  const columns = (text, ...numbers) =>
    text
      .trimEnd()
      .split('\n')
      .map((line) => numbers.map((n) => line.split('\t')[n - 1]).join(' '));

  test('offsets run through the sample in tens, by code points', () => {
    const { text } = write(
      [cut('𩸽|を', { document: 'a' }), cut('食べた', { document: 'a' }), cut('猫', { document: 'b' })],
      'bccwj',
    );
    expect(columns(text, 2, 3, 4, 5, 10, 24)).toEqual([
      'a 10 20 10 B 𩸽',
      'a 20 30 20 I を',
      'a 30 60 30 B 食べた',
      'b 10 20 10 B 猫',
    ]);
  });

  test('long units are made of their words', () => {
    const noun = {
      pos: '名詞-普通名詞-サ変可能',
      lemma: '研究',
      lemmaReading: 'ケンキュウ',
      pronunciation: 'ケンキュー',
      origin: '漢',
    };
    const verb = {
      pos: '動詞-非自立可能',
      conjugationType: 'サ行変格',
      conjugationForm: '連用形-一般',
      lemma: '為る',
      lemmaReading: 'スル',
      pronunciation: 'シ',
      origin: '和',
    };
    const attributes = [
      { start: 0, end: 2, ...noun, bunsetsu: 'B', longUnit: 'B', longUnitPos: '動詞-一般-サ行変格' },
      { start: 2, end: 3, ...verb, bunsetsu: 'I', longUnit: 'I' },
      { start: 3, end: 4, bunsetsu: 'I', longUnit: 'B' },
    ];
    const sentences = [cut('研究|し|た', { attributes })];
    expect(columns(write(sentences, 'bccwj-luw').text, 5, 6, 9, 10, 11, 12, 13, 14, 18, 19)).toEqual([
      'B 1 研究する ケンキュウスル 混 動詞-一般 サ行変格 連用形-一般 研究し ケンキューシ',
      ' 0       た ',
    ]);
    expect(columns(write(sentences, 'bccwj').text, 13, 14, 16, 17, 18, 19, 24, 25)[1]).toBe(
      '為る スル 和 動詞-非自立可能 サ行変格 連用形-一般 し シ',
    );
    expect(write(sentences, 'conllu').text).toContain(
      'BunsetuBILabel=I|LUWBILabel=I|LUWPOS=動詞-一般-サ行変格|',
    );
  });

  test('corrected rows fit between those that stay', () => {
    const [first, second] = read(SAMPLES.bccwj).sentences;
    const { text } = write([recut(first, '子猫|が|鳴い|た'), second], 'bccwj');
    expect(columns(text, 3, 4, 5, 24).slice(1, 5)).toEqual([
      '30 40 20 が',
      '40 60 30 鳴い',
      '60 70 31 た',
      '70 80 40 母',
    ]);
  });

  test('M-XML stays well formed when a sentence is left out, and long units that changed lose their lemma', () => {
    const [first, second] = read(SAMPLES['bccwj-xml']).sentences;
    expect(first).toMatchObject({ document: 'OC99_00001', genre: 'OC' });
    for (const sentence of [first, second])
      expect(read(write([sentence], 'bccwj-xml').text)).toMatchObject({
        problems: [],
        sentences: [{ text: sentence.text }],
      });
    expect(write([recut(first, '子猫が|鳴いた')], 'bccwj-xml').text).toContain(
      '<sentence><LUW><SUW start="10" end="40">子猫が</SUW></LUW><LUW l_lemma="鳴く">',
    );
  });

  test('M-XML that is broken or too deep is refused at its line', () => {
    expect(read(SAMPLES['bccwj-xml'].replace('母</SUW>', '母')).problems).toMatchObject([{ line: 6 }]);
    expect(read(`<mergedSample>\n${'<a>'.repeat(100_000)}`).problems[0].text.en).toMatch(/nested more than/);
  });
});
