import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { attributesOf } from '../../src/formats/corpora/attributes.ts';
import { wordsOf } from '../../src/text/gaps.ts';
import { checkKnp } from './rules.ts';
import { SAMPLES } from './samples.ts';
import { cut, lines, read, recut, write } from './support.ts';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');

/** The attributes of the first word with this spelling. */
function wordIn(sentences, surface) {
  const words = sentences.flatMap((sentence) =>
    attributesOf(sentence).map(({ start, end, ...fields }) => [sentence.text.slice(start, end), fields]),
  );
  return words.find(([text]) => text === surface)?.[1];
}

const REST = ['Red Fox|は|1,200|円|/|個|だっ|た|！', 'ぽよよん|と|読ん|で|い|ます|。'];
const BY_LINE = ['傘|を|差し|た|。|雨|が|降る', ...REST];
const BY_SENTENCE = ['傘|を|差し|た|。', '雨|が|降る', ...REST];
const TAGGED = { pos: '動詞-一般', reading: 'サシ' };
const CONJUGATED = { pos: '動詞-一般', conjugationType: '五段-サ行', conjugationForm: '連用形-一般' };
const WHOLE = { ...TAGGED, ...CONJUGATED, lemma: '差す' };

describe.each([
  ['sudachi.txt', 'mecab', BY_LINE, CONJUGATED],
  ['sudachi-a.txt', 'mecab', BY_LINE, WHOLE],
  ['ginza.mecab', 'mecab', BY_LINE, WHOLE],
  ['ginza.cabocha', 'cabocha', BY_SENTENCE, { ...WHOLE, bunsetsu: 'B' }],
  ['ginza.conllu', 'conllu', BY_SENTENCE, { ...WHOLE, bunsetsu: 'B', upos: 'VERB' }],
  ['vaporetto.tok', 'kytea', BY_LINE, TAGGED],
  ['vaporetto.part', 'vaporetto-partial', BY_LINE, TAGGED],
])('%s', (name, format, words, attributes) => {
  const content = fixture(name);

  test('is recognised, and gives its words and what it says of them', () => {
    const found = read(content);
    expect(found).toMatchObject({ format, words, problems: [] });
    expect(wordIn(found.sentences, '差し')).toEqual(attributes);
  });

  test('goes back as it came, but for empty lines after EOS', () => {
    expect(write(read(content).sentences, format).text).toBe(content.replaceAll('EOS\n\n', 'EOS\n'));
  });

  test('keeps the rest through a new cut and an edited word', () => {
    const [first] = read(content).sentences;
    const edit = { reading: 'ザシ', ...('conjugationForm' in attributes && { conjugationForm: '連用形' }) };
    const corrected = recut(first, words[0].replace('傘|を', '傘を'));
    const back = read(write([{ ...corrected, attributes: [{ start: 2, end: 4, ...edit }] }], format).text, {
      format,
    });
    expect(back.sentences[0].gaps).toBe(corrected.gaps);
    expect(wordIn(back.sentences, '差し')).toEqual({ ...attributes, ...edit });
    expect(wordIn(back.sentences, 'た')).toEqual(wordIn([first], 'た'));
  });
});

test.each(['ginza.mecab', 'ginza.cabocha'])('a comma in a lemma moves no field of %s', (name) => {
  expect(wordIn(read(fixture(name)).sentences, '1,200')).toMatchObject({
    pos: '名詞-数詞',
    lemma: '1,200',
    reading: 'イチニレイレイ',
  });
});

test('an edit to GiNZA’s conjugation stays in Inf', () => {
  const [first] = read(fixture('ginza.conllu')).sentences;
  const { text } = write([{ ...first, attributes: [{ start: 2, end: 4, conjugationForm: '' }] }], 'conllu');
  expect(text).toContain('Inf=五段-サ行,*');
  expect(text).not.toContain('Conj');
});

test('Vaporetto’s tags do not make its words look like partial annotation', () => {
  const content = lines(
    '私/代名詞/ワタシ は/助詞-係助詞/ワ 学生/名詞-普通名詞-一般/ガクセー です/助動詞/デス',
  );
  expect(read(content.repeat(2))).toMatchObject({
    format: 'kytea',
    words: ['私|は|学生|です', '私|は|学生|です'],
  });
  expect(read(lines('雨/名詞-一般', '雪/名詞-一般 だ/助動詞')).words).toEqual(['雨', '雪|だ']);
});

describe('Janome', () => {
  const printed = (words) =>
    words.map((word) => (word ? `${word}\t名詞,一般,*,*,*,*,${word},*,*\n` : '\n')).join('');

  test('is cut into sentences at their marks and at line breaks, and leaves with EOS', () => {
    const found = read(fixture('janome.txt'));
    expect(found).toMatchObject({
      format: 'mecab',
      problems: [],
      words: [
        '傘|を|差し|た|。',
        '雨|が|降る',
        'Red| |Fox|は|1|,|200|円|/|個|だっ|た|！',
        'ぽ|よ|よん|と|読ん|で|い|ます|。',
      ],
    });
    expect(wordIn(found.sentences, '差し')).toMatchObject({
      lemma: '差す',
      reading: 'サシ',
      pos: '動詞-自立',
    });
    expect(wordIn(found.sentences, ',')).toEqual({ pos: '名詞-サ変接続', lemma: ',' });
    expect(read(fixture('janome.txt').replaceAll('\n', ' \r\n')).words).toEqual(found.words);
    expect(read(write(found.sentences, 'mecab').text).sentences).toEqual(found.sentences);
  });

  test('keeps a quotation whole however long the file, and reports a bad line by its number', () => {
    const sentence = '「|寒い|。|帰る|。|」|と|言う|。';
    const found = read(`${printed(Array(900).fill(sentence.split('|')).flat())}雨\n`);
    expect(found).toMatchObject({ words: Array(900).fill(sentence), problems: [{ line: 8101 }] });
  });

  test('keeps every word whole and in order', () => {
    const word = fc.constantFrom('猫', '。', '！？', '。と', '「', '」', '𩸽', '');
    fc.assert(
      fc.property(fc.array(word), (words) => {
        const { sentences } = read(printed(['猫', ...words]), { format: 'mecab' });
        expect(sentences.flatMap((one) => wordsOf(one))).toEqual(['猫', ...words.filter(Boolean)]);
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});

describe('CaboCha', () => {
  const chunksOf = ({ text }) => text.split('\n').filter((line) => /^[*+]( |$)/.test(line));
  const word = (surface, entity) => `${surface}⇥名詞,一般,*,*,*,*,*⇥${entity}`;
  const LATTICE = lines(
    '#! DOCID⇥1⇥日記',
    '* 0 1D 1/2 0.5',
    word('京都', 'B-LOCATION'),
    word('駅', 'I-LOCATION'),
    word('の', 'O'),
    '* 1 2D 0/1 1.5',
    word('前', 'O'),
    word('で', 'O'),
    '* 2 -1D 0/0 0.000000',
    word('待つ', 'O'),
    '#! SEGMENT_S note 0 2 ""',
    'EOS',
  );
  const corrected = (words) => write([recut(read(LATTICE).sentences[0], words)], 'cabocha');

  test('a new cut moves the positions in its bunsetsu, and keeps entities and comments', () => {
    const result = corrected('京|都|駅|の|前|で|待つ');
    expect(chunksOf(result)).toEqual(['* 0 1D 2/3 0.5', '* 1 2D 0/1 1.5', '* 2 -1D 0/0 0.000000']);
    expect(result.text.match(/[BI]-LOCATION|#! [A-Z]+/g).join()).toBe(
      '#! DOCID,B-LOCATION,I-LOCATION,I-LOCATION,#! SEGMENT',
    );
    expect(result.losses).toEqual([]);
  });

  test('a word across two bunsetsu merges them', () => {
    const result = corrected('京都|駅|の前|で|待つ');
    expect(chunksOf(result)).toEqual(['* 0 1D 2/3 1.5', '* 1 -1D 0/0 0.000000']);
    expect(result.said).toMatch(/are merged/);
  });

  test('exchanges bunsetsu and dependencies with the KNP family', () => {
    const knp = write(read(LATTICE).sentences, 'knp');
    checkKnp(knp.text);
    expect(chunksOf(knp)).toEqual(['* 1D', '+ 1D', '* 2D', '+ 2D', '* -1D', '+ -1D']);
    for (const format of ['knp', 'kc', 'knbc'])
      expect(chunksOf(write(read(SAMPLES[format]).sentences, 'cabocha'))).toEqual([
        '* 0 1D',
        '* 1 -1D',
        '* 0 -1D',
      ]);
  });

  test('makes up no bunsetsu and no dependency', () => {
    const bare = write([cut('猫|だ')], 'cabocha');
    expect([chunksOf(bare), bare.said]).toEqual([[], expect.stringMatching(/bunsetsu are unknown/)]);
    const headless = write(read(fixture('ginza.conllu')).sentences.slice(0, 1), 'cabocha');
    expect(chunksOf(headless)).toEqual(['* 0 -1D', '* 1 -1D']);
    expect(headless.said).toMatch(/no known dependencies/);
    expect(chunksOf(write(read(headless.text).sentences, 'knp'))).toEqual(['*', '+', '*', '+']);
  });

  test('says how to get words in place of trees', () => {
    expect(read(lines('京都駅の-D  ', '      前で-D', '        待つ', 'EOS')).problems[0].text.en).toMatch(
      /-f1/,
    );
  });

  test('what was stored as MeCab’s lines with a column of entities is still written', () => {
    const stored = lines(word('京都', 'B-LOCATION'), word('駅', 'I-LOCATION'), 'EOS');
    const sentence = cut('京都|駅', { original: { format: 'mecab', lines: stored.trimEnd() } });
    expect(write([sentence], 'mecab')).toMatchObject({ text: stored, losses: [] });
  });
});

describe('the Kyoto Corpus, as its script restores it', () => {
  const restored = (line) =>
    lines('# S-ID:990101001-001', '* -1D', '+ -1D ', '一 いち 一 名詞 6 数詞 7 * 0 * 0', line, 'EOS');
  const SUFFIX = '接尾辞 14 名詞性名詞助数辞 3 * 0 * 0';
  const VERB = '動詞 2 * 0 母音動詞 1 基本連用形 8';

  test.each([
    [`日 日 ${SUFFIX}`, '日', undefined, '日'],
    [`日 * ${SUFFIX}`, '日', undefined, '日'],
    [`日 にち ${SUFFIX}`, '日', 'にち', '日'],
    [`日  日 ${SUFFIX}`, '日', undefined, '日'],
    [`見 見る ${VERB}`, '見', undefined, '見る'],
    [`見 み ${VERB}`, '見', 'み', undefined],
    [`でき できる ${VERB}`, 'でき', undefined, 'できる'],
    ['\u3000 * 特殊 1 空白 6 * 0 * 0', '\u3000', undefined, '\u3000'],
  ])('reads %j, which lacks a form', (line, surface, reading, lemma) => {
    const found = read(restored(line));
    expect(found).toMatchObject({ format: 'knp', words: [`一|${surface}`], problems: [] });
    const fields = wordIn(found.sentences, surface);
    expect([fields.reading, fields.lemma]).toEqual([reading, lemma]);
    expect(write(found.sentences, 'knp').text).toBe(restored(line));
    expect(write(found.sentences, 'juman').text.split('\n')[2]).toMatch(/^([^ ]+ ){11}NIL$/);
  });

  test.each([` にち 日 ${SUFFIX}`, `日 ${SUFFIX}`, `一 日 いち にち 日 ${SUFFIX}`])(
    'reports %j, whose word cannot be told',
    (line) => {
      expect(read(restored(line))).toMatchObject({ words: [], problems: [{ line: 5 }] });
    },
  );

  test.each(['split', 'lines', 'unwrap'])(
    'its raw text has ids, not sentences, on the S-ID lines (%s)',
    (sentences) => {
      const content = lines(
        '# S-ID:note-1-1',
        '棚はどこ？分かりにくい',
        '# S-ID:note-1-2 MEMO:',
        '店員もいない。',
      );
      expect(read(content, { sentences }).sentences).toEqual([
        { id: 'note-1-1', document: 'note-1', text: '棚はどこ？分かりにくい' },
        { id: 'note-1-2', document: 'note-1', text: '店員もいない。' },
      ]);
    },
  );

  test('so has the same text divided into words', () => {
    const { sentences } = read(lines('# S-ID:note-1-1', '棚 は どこ に ある 。', '店員 も いない 。'));
    expect(sentences).toEqual([
      cut('棚|は|どこ|に|ある|。', { id: 'note-1-1', document: 'note-1' }),
      cut('店員|も|いない|。'),
    ]);
  });
});

describe('no-break and other narrow spaces', () => {
  test.each(['\xa0', '\u2009', '\u202f', ' \xa0'])('%j separates words', (space) => {
    const content = lines(
      '朝 から 雨 が 降って いる 。',
      '駅前 の パン 屋 は 休み だった 。'.replaceAll(' ', space),
      `雪${space}も 降る 。`,
    );
    const found = read(content);
    expect(found.words.slice(1)).toEqual(['駅前|の|パン|屋|は|休み|だった|。', '雪|も|降る|。']);
    expect(write(found.sentences, 'words').text).toBe(content);
    expect(read(content.replaceAll(' ', space)).words).toEqual(found.words);
  });

  test('a word that was stored with one inside stays one word', () => {
    const stored = cut('10\xa0km|だ', { original: { format: 'words', lines: '10\xa0km だ ' } });
    expect(write([stored], 'words')).toMatchObject({
      text: '10\u3000km だ\n',
      said: expect.stringMatching(/inside a word/),
    });
  });
});
