// The programs that researchers read these formats with take the exports, and have no warning to give.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { exportProject } from '../../src/studio/export/export.ts';
import { seededRandom } from '../../src/text/random.ts';
import { scratch } from '../support/scratch.ts';
import { asFile, newStudio } from '../support/studio.ts';
import { PYTHON, run, testWithPython } from '../support/tools.ts';
import { corrected, foretoldFindings, newFindings } from './correct.ts';
import { SAMPLES } from './samples.ts';
import { exported, lines, read, readPath, shown, write } from './support.ts';

const SCRIPT = fileURLToPath(new URL('readers.py', import.meta.url));
const readWith = (reader, paths) =>
  JSON.parse(run([PYTHON, SCRIPT, reader, ...paths], '', { quietly: true }));

/** An imported corpus with a correction, gold cuts with no fields, partial gold and raw text, exported with each fill. */
async function exports(format, standard = 'juman') {
  const { project, add, decide } = newStudio(standard);
  add({ 'demo.knp': SAMPLES.knp }, { split: 'train' });
  add(
    { '日記 一.txt': asFile(['café は ３ 時 から 。', '1/2 と A&B を 見た 。']) },
    { format: 'words', split: 'train' },
  );
  add({ 'メモ.txt': asFile(['東京で雨が降っている。', '鳥も鳴いた。']) }, { split: 'train' });
  decide(1, '|||--');
  decide(6, '|????', undefined, 'decide');
  const paths = [];
  for (const fill of [undefined, 'fields', 'model']) {
    const out = join(scratch(), 'out');
    await exportProject(project, { format, fill, out });
    paths.push(
      join(
        out,
        readdirSync(out).find((name) => name.startsWith('train')),
      ),
    );
  }
  return paths;
}

const surfacesIn = (sentences) => sentences.map(({ words }) => words.map(([word]) => word).join('|'));

/** Reads each export, and holds the reader to the words that Kireme reads. */
function expectWords(reader, paths) {
  const found = readWith(reader, paths);
  expect(found.map(({ length }) => length)).toEqual([4, 4, 6]);
  for (const [i, path] of paths.entries()) {
    const own = readPath(path).sentences.map(({ text, gaps, filled }) => ({ text, gaps: filled ?? gaps }));
    expect(surfacesIn(found[i]).sort()).toEqual(own.map(shown).sort());
    expect(found[i].flatMap(({ words }) => words)).toContainEqual(['鳴いた', 'ないた', '鳴く', '動詞']);
  }
  return found;
}

for (const reader of ['rhoknp', 'pyknp']) {
  testWithPython(reader)(
    `${reader} reads knp, with its ids, unknown fields and the model’s bunsetsu`,
    async () => {
      const [gold, , filled] = expectWords(reader, await exports('knp'));
      expect(gold.map(({ id }) => id)).toEqual(['demo-1', 'demo-2', 'doc-00002-1', 'doc-00002-2']);
      expect(gold[2].words[1]).toEqual(['は', '*', '*', '*']);
      expect([gold[0].bunsetsu, filled[4].bunsetsu]).toEqual([
        ['子猫が', '鳴いた'],
        ['東京で', '雨が', '降っている。'],
      ]);
    },
  );
}

for (const reader of ['rhoknp', 'pyknp']) {
  testWithPython(reader)(`${reader} reads a parsed sentence from which a bunsetsu was split off`, () => {
    const [first, second] = read(SAMPLES.knp).sentences;
    const split = { ...first, attributes: [{ start: 2, end: 3, bunsetsu: 'B', basePhrase: 'B' }] };
    const { folder } = exported([split, second], 'knp');
    expect(readWith(reader, [join(folder, 'train.knp')])[0][0].bunsetsu).toEqual(['子猫', 'が', '鳴いた']);
  });
}

testWithPython('rhoknp')('rhoknp reads juman', async () => {
  expectWords('rhoknp', await exports('juman'));
});

testWithPython('nltk')('NLTK reads knbc', async () => {
  expectWords('nltk', await exports('knbc'));
});

testWithPython('Mykytea')('KyTea reads its full and partial formats', async () => {
  const paths = [...(await exports('kytea')), ...(await exports('kytea-partial'))];
  const [full, tagged, , partial, , filled] = readWith('kytea', paths);
  expect([full[0], full[3]]).toEqual([
    '子 猫 が/助詞-格助詞/が 鳴いた/動詞/ないた',
    '1\\/2 と A\\&B を 見た 。',
  ]);
  expect(tagged[3]).toContain(' 見た/動詞/みた ');
  expect([partial.at(-1), filled.length]).toEqual(['鳥|も 鳴 い た 。', 6]);
});

testWithPython('udtools')('CoNLL-U with no tree meets the first level of UD’s validator', async () => {
  expect(readWith('ud-level-1', await exports('conllu', 'unidic'))).toEqual([[], [], []]);
});

const TREEBANK = [
  '彼 彼 PRON 代名詞 _ 10 nsubj B B',
  'は は ADP 助詞-係助詞 _ 1 case I B',
  '猫 猫 NOUN 名詞-普通名詞-一般 _ 10 obl B B',
  'に に ADP 助詞-格助詞 _ 3 case I B',
  'つい つく VERB 動詞-一般 _ 4 fixed I I',
  'て て SCONJ 助詞-接続助詞 _ 4 fixed I I',
  '、 、 PUNCT 補助記号-読点 _ 3 punct I B',
  '知ら 知る VERB 動詞-一般 _ 10 acl B B',
  'ない ない AUX 助動詞 Polarity=Neg 8 aux I B',
  '学生 学生 NOUN 名詞-普通名詞-一般 _ 0 root B B',
  'だ だ AUX 助動詞 _ 10 cop I B',
  '。 。 PUNCT 補助記号-句点 _ 10 punct I B',
].map((row) => row.split(' '));

const treebank = (count) =>
  Array.from({ length: count }, (_, id) =>
    lines(
      `# sent_id = s${id}`,
      `# text = ${TREEBANK.map(([form]) => form).join('')}`,
      ...TREEBANK.map((cells, i) => {
        const [bunsetsu, longUnit] = cells.slice(7);
        const misc = `BunsetuBILabel=${bunsetsu}|LUWBILabel=${longUnit}|SpaceAfter=No`;
        return [i + 1, ...cells.slice(0, 7), '_', misc].join('\t');
      }),
      '',
    ),
  ).join('');

testWithPython('udtools')(
  'UD’s validator finds nothing new in a corrected treebank but what the losses name',
  () => {
    const random = seededRandom(1);
    const { sentences } = read(treebank(200));
    const changed = sentences.map((sentence) => corrected(sentence, random));
    const paths = [sentences, changed].map((all) => write(all, 'conllu').path);
    const [before, after] = readWith('ud', paths);
    expect(before).toContain('s0 fixed-without-extpos');
    const [added, foretold] = [newFindings(before, after), foretoldFindings(changed)];
    expect(new Set(added.map((finding) => finding.split(' ')[1]))).toEqual(
      new Set(['aux-lemma', 'pron-det-without-prontype']),
    );
    expect([newFindings(foretold, added), newFindings(after, foretold)]).toEqual([[], []]);
  },
);

test('a retagged word gives up a relation that it cannot have, and an odd auxiliary is pointed out', () => {
  const [sentence] = read(treebank(1)).sentences;
  const row = (change, start = 14) => {
    const { text, said } = write(
      [{ ...sentence, attributes: [{ start, end: start + 1, ...change }] }],
      'conllu',
    );
    const cells = text
      .split('\n')
      .map((line) => line.split('\t'))
      .find(([, form]) => form === sentence.text[start]);
    return [cells[3], cells[7], /rejects them/.test(said)];
  };
  expect(row({ upos: 'X' })).toEqual(['X', 'dep', false]);
  expect(row({ pos: '名詞-普通名詞-一般' })).toEqual(['NOUN', 'dep', false]);
  expect(row({ pos: '助動詞' }, 2)).toEqual(['X', 'obl', false]);
  expect(row({ lemma: '語' })).toEqual(['X', 'dep', false]);
  expect(row({ lemma: 'のだ' })).toEqual(['AUX', 'cop', false]);
  expect(row({ lemma: '語', upos: 'AUX' })).toEqual(['AUX', 'dep', true]);
  expect(row({ upos: 'AUX' }, 2)).toEqual(['AUX', 'obl', true]);
  const [bare] = read(treebank(1).replace('だ\tだ', 'だ\t_')).sentences;
  const supplied = [{ start: 14, end: 15, lemma: '語' }];
  expect(write([{ ...bare, supplied }], 'conllu').text).toContain('\tだ\t_\tAUX\t');
});

test('punctuation does not reach across a word that has stopped being punctuation', () => {
  const row = (id, form, upos, head, relation) =>
    `${id}⇥${form}⇥${form}⇥${upos}⇥_⇥_⇥${head}⇥${relation}⇥_⇥SpaceAfter=No`;
  const dots = [4, 1, 1].map((head, i) => row(i + 1, '.', 'PUNCT', head, 'punct'));
  const [sentence] = read(lines('# text = ...猫', ...dots, row(4, '猫', 'NOUN', 0, 'root'), '')).sentences;
  const { text } = write([{ ...sentence, attributes: [{ start: 1, end: 2, upos: 'SYM' }] }], 'conllu');
  expect(text.match(/\d\t(punct|dep)/g)).toEqual(['4\tpunct', '4\tdep', '4\tpunct']);
});
