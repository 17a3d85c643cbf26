import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { attributesOf } from '../../src/formats/corpora/attributes.ts';
import { encode } from '../../src/formats/bytes/encodings.ts';
import { FORMATS } from '../../src/formats/corpora/registry.ts';
import { standardOf, TRAITS } from '../../src/formats/writing/traits.ts';
import { FORMAT_NAMES } from '../../src/formats/types.ts';
import { UNIT_FLAGS } from '../../src/text/corpus.ts';
import { SAMPLES, WORDS } from './samples.ts';
import { cut, exported, lines, read, readPath, recut, write } from './support.ts';

const SEGMENTED = Object.keys(SAMPLES);
const sample = (format) => read(SAMPLES[format], { format }).sentences;

describe.each(SEGMENTED)('%s', (format) => {
  const content = SAMPLES[format];

  test('is recognised and read', () => {
    // Without one of the characters that they spell differently, the two partial formats are the same.
    const expected = format === 'vaporetto-partial' ? 'kytea-partial' : format;
    expect(read(content)).toMatchObject({ format: expected, words: WORDS, problems: [] });
  });

  test.each([
    ['a BOM and CRLF', `\ufeff${content.replaceAll('\n', '\r\n')}`],
    ['UTF-16LE', encode(`\ufeff${content.replaceAll('\n', '\r\n')}`, 'utf-16le')],
    ['CP932', encode(content, 'cp932')],
    ['EUC-JP', encode(content, 'euc-jp')],
    ['ISO-2022-JP', encode(content, 'iso-2022-jp')],
  ])('reads the same with %s, and goes back as it came', (_, saved) => {
    const { files, sentences } = read(saved, { format });
    expect(sentences.map(({ text, gaps }) => ({ text, gaps }))).toEqual(WORDS.map((words) => cut(words)));
    const { encoding, bom, newline } = files[0];
    if (format === 'bccwj-xml') return;
    const named = sentences.map((sentence, i) => ({
      id: `a-${i}`,
      generatedIds: !sentence.id,
      document: 'input.txt',
      ...sentence,
    }));
    expect(readFileSync(write(named, format, { encoding, bom, newline }).path)).toEqual(Buffer.from(saved));
  });

  test('reads the same with no final line end, and with blank lines around', () => {
    expect(read(content.trimEnd(), { format }).words).toEqual(WORDS);
    if (format !== 'bccwj-xml') expect(read(`\n${content}\n\n`, { format }).words).toEqual(WORDS);
  });

  test('leaves untouched as it came', () => {
    expect(write(sample(format), format)).toMatchObject({ text: content, losses: [], sentences: 2 });
  });

  test('keeps the other words’ attributes through a correction', () => {
    const [first, second] = sample(format);
    const corrected = recut(first, '子|猫|が|鳴いた');
    const { sentences, words } = read(write([corrected, second], format).text, { format });
    expect(words).toEqual(['子|猫|が|鳴いた', '母|だ']);
    const [before, after] = [first, sentences[0]].map((sentence) => attributesOf(sentence));
    expect(after.filter(({ start }) => start > 1)).toEqual(before.filter(({ start }) => start > 0));
    // The new words lie in the old one's larger units, and nothing else is known of them.
    const flags = UNIT_FLAGS.filter((flag) => before[0]?.[flag]);
    const flagged = (start, value) => ({
      start,
      end: start + 1,
      ...Object.fromEntries(flags.map((flag) => [flag, value])),
    });
    expect(after.filter(({ start }) => start < 2)).toEqual(
      flags.length ? [flagged(0, 'B'), flagged(1, 'I')] : [],
    );
  });

  test.each(SEGMENTED)('converts to %s with the attributes that it holds', (target) => {
    const sentences = sample(format);
    const { folder } = exported(sentences, target);
    const back = readPath(folder);
    const joins = format === 'bccwj-xml' && target === 'bccwj-luw';
    expect(back).toMatchObject({
      words: WORDS,
      problems: [],
      files: back.files.map(() => ({ splitInName: 'train' })),
    });
    for (const word of attributesOf(sentences[0])) {
      const found = attributesOf(back.sentences[0]).find(({ start }) => start === word.start);
      for (const field of FORMATS[target].holds)
        if (word[field] && !(joins && field === 'longUnit')) expect(found?.[field], field).toBe(word[field]);
    }
  });

  test.runIf(FORMATS[format].holds.includes('reading'))(
    'writes an edited attribute over the original’s',
    () => {
      const [first] = sample(format);
      const edited = { ...first, attributes: [{ start: 0, end: 2, reading: 'にゃん' }] };
      const [back] = read(write([edited], format).text, { format }).sentences;
      expect(attributesOf(back)).toMatchObject(attributesOf(edited));
      expect(attributesOf(back)[0].reading).toBe('にゃん');
    },
  );

  test('uses only a sentence’s own attributes once its text has changed', () => {
    const successor = { ...sample(format)[0], ...cut('子猫|が'), id: 'new-1', generatedIds: true };
    expect(attributesOf(successor)).toEqual([]);
    expect(read(write([successor], format).text, { format }).words).toEqual(['子猫|が']);
  });
});

describe('ids and marks', () => {
  const NAMING = ['jsonl', 'kc', 'knp', 'juman', 'knbc', 'conllu', 'bccwj-xml'];
  const MARKING = [...NAMING, 'bccwj', 'bccwj-luw'];

  test.each(NAMING)('%s keeps any id, document and genre', (format) => {
    const names = [
      { id: '3fa2c41be07d-12', document: 'wiki 記事.txt', genre: '医療' },
      { id: '文書/1 💊', document: '../x', genre: 'a b' },
    ];
    const { sentences } = readPath(
      exported(
        names.map((name) => cut('猫|だ', name)),
        format,
      ).folder,
    );
    expect(sentences.toSorted((a, b) => (a.id < b.id ? -1 : 1))).toMatchObject(names);
  });

  test.each(MARKING)('%s gives a model’s cuts back as not gold, until someone confirms them', (format) => {
    const filled = { text: '子猫が鳴いた', gaps: '-|???', filled: '-||--' };
    const [back] = readPath(exported([{ ...filled, id: 'a-1' }], format).folder).sentences;
    expect(back).toMatchObject(filled);
    const [confirmed] = readPath(
      exported([{ ...back, gaps: back.filled, filled: undefined }], format).folder,
    ).sentences;
    expect([confirmed.gaps, confirmed.filled]).toEqual(['-||--', undefined]);
  });

  test.each(SEGMENTED.filter((format) => !MARKING.includes(format)))(
    '%s says that it cannot mark them',
    (format) => {
      expect(write([{ text: '猫だ', filled: '|' }], format).said).toMatch(/not gold/);
    },
  );

  test.each(FORMAT_NAMES.filter((format) => !TRAITS[format].partial))('%s refuses unknown gaps', (format) => {
    expect(() => write([{ text: '猫だ', gaps: '?', id: 'a-1' }], format)).toThrow(
      /Sentence a-1 .*not all decided/,
    );
  });
});

test('jsonl loses nothing', () => {
  const sentences = [
    {
      ...sample('knp')[0],
      split: 'dev',
      genre: 'news',
      gaps: '?||--',
      attributes: [{ start: 2, end: 3, pos: '=1+1' }],
    },
    { text: '食後に\n服用する\0', id: '1', document: 'a' },
    { text: '胃', id: '2', document: 'a' },
    { text: '胃', gaps: '', id: '3', document: 'a' },
  ];
  const [first, ...rest] = readPath(exported(sentences, 'jsonl').folder).sentences;
  expect(rest).toEqual(sentences.slice(1));
  // The fields on the original's lines are spelled out too.
  expect(first).toEqual({ ...sentences[0], attributes: attributesOf(sentences[0]) });
});

test('jsonl keeps another tool’s keys through a correction, and the spaces that its words leave out', () => {
  const [sentence] = read(
    lines('{"id": 7, "text": "Red Foxだ", "words": ["Red", "Fox", "だ"], "label": [1]}'),
  ).sentences;
  expect(sentence).toMatchObject(cut('Red| |Fox|だ'));
  const record = JSON.parse(write([recut(sentence, 'Red Fox|だ')], 'jsonl').text);
  expect(record).toEqual({ id: 7, text: 'Red Foxだ', words: ['Red Fox', 'だ'], label: [1] });
});

test('tells the word standard from tags before the format', () => {
  const standards = ['knp', 'bccwj', 'conllu', 'mecab', 'bccwj-luw', 'words'].map((format) =>
    standardOf(sample(format)[0]),
  );
  expect(standards).toEqual(['juman', 'unidic', 'unidic', 'custom', 'custom', undefined]);
  expect(standardOf(read(write(sample('bccwj'), 'knp').text).sentences[0])).toBe('unidic');
});

test.each([
  ['knp', SAMPLES.knp.replace('が が が 助詞 9 格助詞 1 * 0 * 0', 'が が'), 5, /11 fields/],
  ['kc', SAMPLES.kc.replace('助詞 格助詞', '助詞'), 4, /7 fields/],
  ['bccwj', SAMPLES.bccwj.replace('\t助詞-格助詞', ''), 2, /25 tab-separated/],
  ['conllu', SAMPLES.conllu.replace('2\tが', '5\tが'), 5, /word number 2/],
  ['mecab', SAMPLES.mecab.replace('が\t', 'が '), 2, /a tab/],
  ['bmes', SAMPLES.bmes.replace('猫 E', '猫 B'), 2, /impossible/],
  ['kytea', SAMPLES.kytea.replace(' が', ' /'), 1, /cannot be read/],
  ['jsonl', SAMPLES.jsonl.replace('"が",', ''), 1, /joins to "text"/],
])('a bad %s sentence is reported with its line, and the rest is read', (format, content, line, cause) => {
  const found = read(content);
  expect(found).toMatchObject({ format, words: ['母|だ'], problems: [{ line }] });
  expect(found.problems[0].text.en).toMatch(cause);
});

test.each(['words', 'jsonl', 'knp', 'kytea', 'kytea-partial', 'bmes'])(
  '%s reads the same with spaces at line ends',
  (format) => {
    expect(read(`${SAMPLES[format]}\n`.replaceAll('\n', ' \n'))).toMatchObject({
      format,
      words: WORDS,
      problems: [],
    });
  },
);

test('jsonl with a stray first line is not taken for raw text', () => {
  expect(read(`// exported\n${SAMPLES.jsonl}`)).toMatchObject({ words: WORDS, problems: [{ line: 1 }] });
});

test('a missing EOS is reported, in the middle and at the end', () => {
  expect(read(SAMPLES.knp.replace('EOS\n', '')).problems).toMatchObject([{ line: 9 }]);
  expect(read(SAMPLES.knp.slice(0, -4))).toMatchObject({ words: [WORDS[0]], problems: [{ line: 10 }] });
});

test('reads the other layouts of MeCab, ChaSen, BMES and SIGHAN', () => {
  const attributes = (content) => attributesOf(read(content).sentences[0])[0];
  const expected = { reading: 'ナイ', lemma: '鳴く', conjugationType: '五段', conjugationForm: '連用形' };
  expect(attributes(lines('鳴い⇥ナイ⇥鳴く⇥動詞-自立⇥五段⇥連用形', 'EOS'))).toMatchObject({
    ...expected,
    pos: '動詞-自立',
  });
  expect(attributes(lines('鳴い⇥動詞,*,五段,連用形,鳴く,ナイ,*', 'EOS'))).toMatchObject({
    ...expected,
    pos: '動詞',
  });
  const unidic = `鳴い⇥動詞,一般,*,*,五段,連用形,ナイ,鳴く${',*'.repeat(16)},"0,2",C4,*,1,2`;
  const { reading: lemmaReading, ...others } = expected;
  expect(attributes(lines(unidic, 'EOS'))).toMatchObject({ ...others, lemmaReading, pos: '動詞-一般' });
  expect(read(lines('子⇥b', '猫⇥i', '#⇥b', ' ⇥b')).words).toEqual(['子猫|#| ']);
  expect(read(lines('山田 B-PERSON', 'が O', '来た O')).words).toEqual(['山田|が|来た']);
  expect(read('猫\u3000が\u3000鳴く\u3000。\r\n').words).toEqual(['猫|が|鳴く|。']);
  expect(read('猫  が  \u3000  鳴く  。  \r\n').words).toEqual(['猫|が|\u3000|鳴く|。']);
});

test('a model’s value that the encoding lacks is left unknown, while a gold one stops the writing', () => {
  const fields = [{ start: 0, end: 3, reading: 'りゅうゖさき', pos: '名詞-地名' }];
  const { folder } = exported([cut('竜ヶ崎', { supplied: fields })], 'knbc');
  expect(readPath(folder).sentences[0].original.lines).toContain('\n竜ヶ崎 * * 名詞 6 地名 4 ');
  expect(() => exported([cut('竜ヶ崎', { attributes: fields })], 'knbc')).toThrow(/EUC-JP has no ゖ/);
});
