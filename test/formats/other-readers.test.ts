import { join } from 'node:path';
import { expect, test } from 'vitest';
import { attributesOf } from '../../src/formats/corpora/attributes.ts';
import { PYTHON, run, testWith, testWithPython } from '../support/tools.ts';
import { checkConllu, checkKnp } from './rules.ts';
import { SAMPLES } from './samples.ts';
import { cut, exported, read, recut, write } from './support.ts';

const MECAB = ['mecab', '-d', process.env.MECAB_IPADIC ?? '/var/lib/mecab/dic/ipadic-utf8'];

const names = (id) => ({ id, document: '日記.txt', generatedIds: true });

testWithPython('conllu')('the conllu package reads a CoNLL-U export', () => {
  const [first] = read(SAMPLES.conllu).sentences;
  const sentences = [recut(first, '子猫|が|鳴い|た'), cut('#|𩸽|vitamin D| |_|\n|だ', names('a b'))];
  const script = `
import conllu, json, sys
sentences = conllu.parse(open(sys.argv[1], encoding='utf-8').read())
print(json.dumps([[[token['form'] for token in s] for s in sentences], sentences[1].metadata['text'], sentences[0].to_tree().token['form']]))`;
  expect(
    JSON.parse(run([PYTHON, '-c', script, join(exported(sentences, 'conllu').folder, 'train.conllu')])),
  ).toEqual([
    [
      ['子猫', 'が', '鳴い', 'た'],
      ['#', '𩸽', 'vitamin D', '_', 'だ'],
    ],
    '#𩸽vitamin D _ だ',
    '鳴い',
  ]);
});

testWith(MECAB).each([[[]], [['-Owakati']], [['-Ochasen']]])('real output of mecab %j imports', (options) => {
  const found = read(run([...MECAB, ...options], '猫が鳴いた。\n\n\u3000EOS と,言う\n'));
  expect(found).toMatchObject({ problems: [], words: ['猫|が|鳴い|た|。', '\u3000|EOS|と|,|言う'] });
  if (options[0] !== '-Owakati')
    expect(attributesOf(found.sentences[0])[2]).toMatchObject({
      lemma: '鳴く',
      reading: 'ナイ',
      pos: '動詞-自立',
    });
});

const AWKWARD = cut(
  ['*', '+', '#', '@', 'EOS', ' ', 'a b', '\u3000', '1/2', 'A&B', '\\', '-', '|', '?'],
  names('文書 1'),
);

test('KNP exports follow rhoknp’s rules', () => {
  const converted = ['kc', 'knbc', 'juman', 'conllu', 'mecab'].flatMap((format) =>
    read(SAMPLES[format]).sentences.slice(0, 1),
  );
  const { text } = write([...converted, AWKWARD], 'knp');
  checkKnp(text);
  expect(text).toContain('\n\\␣ \\␣ \\␣ 特殊 1 空白 6 * 0 * 0 NIL\na b a b a b * 0 * 0 * 0 * 0 NIL\n');
  expect(text).toContain('\n鳴いた ないた 鳴く 動詞 2 * 0 子音動詞カ行 2 タ形 10 NIL\n');
  expect(write(converted, 'juman').text).not.toMatch(/^[*+] /m);
});

test('CoNLL-U exports follow the rules of UD’s validator', () => {
  checkConllu(write([...read(SAMPLES.knp).sentences, AWKWARD, AWKWARD], 'conllu').text, 1);
});

test('KyTea’s and Vaporetto’s formats are spelled as each program reads them', () => {
  const sentence = cut(['A', '-', '1/2', '& \\', '|?'], {
    attributes: [{ start: 0, end: 1, pos: '名詞-普通名詞', reading: 'a/b' }],
  });
  expect(write([sentence], 'kytea').text).toBe('A/名詞-普通名詞/a\\/b - 1\\/2 \\&\\ \\\\ |?\n');
  const partial = { ...sentence, gaps: '||-?|--|-' };
  expect(write([partial], 'kytea-partial').text).toBe(
    'A/名詞\\-普通名詞/a\\/b|\\-|1-\\/ 2|\\&-\\ -\\\\|\\|-\\?\n',
  );
  expect(write([partial], 'vaporetto-partial').text).toBe('A/名詞\\-普通名詞/a\\/b|-|1-/ 2|&- -\\||-?\n');
  expect(read('猫?が|鳴 く\n', { format: 'kytea-partial' }).sentences[0].gaps).toBe('?|?');
  expect(read('猫|-|犬\n')).toMatchObject({ format: 'vaporetto-partial', words: ['猫|-|犬'] });
});
