import { copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { attributesOf } from '../../src/formats/corpora/attributes.ts';
import { allGold } from '../../src/project/annotations.ts';
import { getSetting } from '../../src/project/settings.ts';
import { wordAttributes } from '../../src/studio/attributes.ts';
import { convert } from '../../src/studio/convert.ts';
import { splitSentence } from '../../src/studio/edit/restructure.ts';
import { exportProject } from '../../src/studio/export/export.ts';
import { saveGuidelines } from '../../src/studio/guidelines.ts';
import { importFiles } from '../../src/studio/import/import.ts';
import { dealAgain } from '../../src/studio/splits/deal.ts';
import { SAMPLES } from '../formats/samples.ts';
import { readPath } from '../formats/support.ts';
import { scratch } from '../support/scratch.ts';
import { asFile, asRaw, madeUpLines, newStudio, treeOf } from '../support/studio.ts';

async function release({ project }, options) {
  const out = join(scratch(), 'out');
  const report = await exportProject(project, { out, ...options });
  const files = Object.fromEntries(Object.entries(treeOf(out)).map(([name, bytes]) => [name, `${bytes}`]));
  const listed = (split) => files[`id/${split}.id`].split('\n').slice(0, -1);
  return { out, report, files, listed, manifest: JSON.parse(files['manifest.json']) };
}

const goldFields = ({ project }) =>
  allGold(project).flatMap((sentence) => wordAttributes(project, sentence, sentence.annotations));

describe('ids', () => {
  function corpus() {
    const studio = newStudio();
    studio.add({ '日記 2024.txt': asFile(madeUpLines(2)) }, { format: 'words', split: 'train' });
    studio.add({ 'Field notes.txt': asFile(madeUpLines(160, 2)) }, { format: 'words' });
    return studio;
  }

  test.each([
    ['knp', 'doc-00001', /^Field_notes-00002-\d+$/],
    ['conllu', 'doc-00001', /^Field_notes-00002-\d+$/],
    ['jsonl', 'doc-00001', /^Field_notes-00002-\d+$/],
    ['kc', '000000001', /^000000002-\d{3}$/],
    ['knbc', 'KN001_Doc_1', /^KN002_Doc_2-1-\d+-01$/],
    ['bccwj', 'XX00_00001', /^XX0[123]_00002$/],
    ['bccwj-xml', 'XX00_00001', /^XX0[123]_00002$/],
  ])(
    'of %s follow its pattern, and the lists name exactly what the files hold',
    async (format, first, pattern) => {
      const { out, listed, report } = await release(corpus(), { format });
      expect(listed('train')[0]).toBe(first);
      const { sentences, files } = readPath(out);
      expect(sentences).toHaveLength(162);
      for (const split of ['train', 'dev', 'test']) {
        const ids = listed(split);
        for (const id of ids.filter((other) => other !== first)) expect(id).toMatch(pattern);
        const own = files
          .filter((file) => file.split === split)
          .flatMap(({ path }) => readPath(path).sentences);
        const named = own.map(({ id, document }) => (ids.includes(document) ? document : id));
        expect([[...new Set(named)], own.length]).toEqual([ids, report.splits[split].sentences]);
      }
      expect(sentences.filter(({ genre }) => genre)).toEqual([]);
    },
  );

  test('stay as they were through a deal, an exclusion and another import', async () => {
    const studio = corpus();
    const idsByText = async () =>
      readPath((await release(studio, { format: 'knp' })).out).sentences.map(
        ({ id, text }) => `${id} ${text}`,
      );
    const before = await idsByText();
    studio.edit(3, { action: 'exclude', on: true });
    studio.add({ 'Field notes.txt': asFile(madeUpLines(5, 9)) }, { format: 'words' });
    await dealAgain(studio.project, studio.lead, { seed: 7 });
    const after = await idsByText();
    expect(before.filter((one) => !after.includes(one))).toEqual([
      expect.stringMatching(/^Field_notes-00002-1 /),
    ]);
  });

  test.each(['knp', 'knbc'])('of %s stay as the halves of a split sentence are finished', async (format) => {
    const studio = newStudio();
    studio.add({ 'a.txt': asFile(['鳥 だ', '猫 だ 犬 だ', '蛙 だ']) }, { format: 'words', split: 'train' });
    const ids = async () => readPath((await release(studio, { format })).out).sentences.map(({ id }) => id);
    const [first, , last] = await ids();
    const [half] = splitSentence(studio.project, studio.lead, 2, 2);
    const all = await ids();
    expect([all.length, new Set(all).size, all[0], all[3]]).toEqual([4, 4, first, last]);
    studio.edit(half, { action: 'exclude', on: true });
    expect(await ids()).toEqual(all.toSpliced(1, 1));
  });

  test.each(['knp', 'kc', 'knbc'])(
    'of %s find their sentences again in a file that lost some',
    async (format) => {
      const studio = corpus();
      const { out, files } = await release(studio, { format, encoding: 'utf-8' });
      const text = Object.entries(files).flatMap(([name, content]) =>
        name.startsWith('train') ? content : [],
      );
      const edited = text
        .join('')
        .split(/(?<=EOS\n)/)
        .slice(3, 9)
        .join('');
      writeFileSync(join(out, 'edited.txt'), edited);
      const result = importFiles(studio.project, studio.lead, { paths: [join(out, 'edited.txt')] });
      expect(result).toMatchObject({ added: 0, matched: 6 });
    },
  );

  test('that came with the sentences stay, unless they repeat or do not fit', async () => {
    const studio = newStudio();
    studio.add({ 'a.conllu': SAMPLES.conllu }, { split: 'train' });
    const other = SAMPLES.conllu.replaceAll('猫', '犬').replaceAll('母', '父').replace('demo-2', '文2');
    studio.add({ 'b.conllu': other }, { split: 'dev' });
    const conllu = await release(studio, { format: 'conllu' });
    expect(conllu.files['train.conllu']).toBe(SAMPLES.conllu);
    expect([conllu.listed('train'), conllu.listed('dev')]).toEqual([
      ['demo-1', 'demo-2'],
      ['b-00002-1', '文2'],
    ]);
    expect(conllu.files['dev.conllu']).toMatch(/# sent_id = b-00002-1\n.*\n# kireme:id=demo-1\n/);
    const knp = await release(studio, { format: 'knp' });
    expect(knp.files['dev.knp'].match(/(?<=S-ID:)\S+/g)).toEqual(knp.listed('dev'));
    expect(readPath(join(knp.out, 'dev.knp')).sentences.map(({ id }) => id)).toEqual(['demo-1', '文2']);
  });
});

describe('fields', () => {
  const WORDS = '猫 が 鳴いた 。\n犬 も 走った 。\n';
  function cutsOnly() {
    const studio = newStudio('juman');
    studio.add({ 'a.txt': WORDS }, { format: 'words', split: 'train' });
    return studio;
  }

  test('that nobody confirmed are unknown, and named in the losses', async () => {
    const { files, manifest, report } = await release(cutsOnly(), { format: 'knp' });
    expect(files['train.knp']).toContain('\n猫 * * * 0 * 0 * 0 * 0 NIL\n');
    expect(manifest).toMatchObject({ gold: true, supplied: null, model: null });
    expect(manifest.losses).toMatchObject([
      { what: expect.stringMatching(/part of speech.*reading, lemma, bunsetsu/), count: 2 },
    ]);
    expect(report.coverage).toContainEqual({ field: 'reading', gold: 0, supplied: 0, unknown: 8 });
    expect(report.samples).toEqual([
      { kind: 'gold', isCut: false, lines: files['train.knp'].split('\n').slice(0, 8) },
    ]);
  });

  test.each([
    'knp',
    'juman',
    'kc',
    'knbc',
    'conllu',
    'jsonl',
    'bccwj',
    'bccwj-xml',
    'mecab',
    'cabocha',
    'kytea',
  ])('that the model supplied to %s never come back as gold, while the cuts do', async (format) => {
    const home = cutsOnly();
    const { out, manifest, report } = await release(home, { format, fill: 'fields' });
    expect(manifest).toMatchObject({ gold: false, supplied: 'fields', remaining: null });
    expect(report.coverage).toContainEqual({ field: 'pos', gold: 0, supplied: 8, unknown: 0 });
    const [first] = readPath(out).sentences;
    expect(attributesOf(first, { supplied: true })[1].pos).toMatch(/^助詞/);
    const away = newStudio('juman');
    for (const studio of [home, away]) {
      importFiles(studio.project, studio.lead, { paths: [out] });
      expect([asFile(studio.goldWords()), goldFields(studio)]).toEqual([WORDS, []]);
    }
    const again = await release(away, { format });
    expect([
      again.manifest.gold,
      readPath(again.out).sentences.flatMap((one) => attributesOf(one, { supplied: true })),
    ]).toEqual([true, []]);
  });

  test.each(['knp', 'conllu', 'jsonl'])(
    'that are gold stay so beside the model’s in %s, without the manifest',
    async (format) => {
      const home = newStudio('juman');
      const gold = [
        { start: 0, end: 1, reading: 'にゃん' },
        { start: 2, end: 5, pos: '名詞-普通名詞' },
      ];
      const record = { text: '猫が鳴いた', words: ['猫', 'が', '鳴いた'], attributes: gold };
      home.add({ 'a.jsonl': `${JSON.stringify(record)}\n` }, { as: 'gold', split: 'train' });
      const { out } = await release(home, { format, fill: 'fields' });
      const written = attributesOf(readPath(out).sentences[0], { supplied: true });
      expect(written).toMatchObject([gold[0], { pos: '助詞-格助詞' }, gold[1]]);
      expect(written[2].conjugationType).toBeUndefined();
      rmSync(join(out, 'manifest.json'));
      const away = newStudio('juman');
      importFiles(away.project, away.lead, { paths: [out] });
      expect(goldFields(away)).toEqual(gold);
    },
  );

  test.each([
    ['juman', 'knp'],
    ['juman', 'juman'],
    ['juman', 'mecab'],
    ['unidic', 'conllu'],
    ['unidic', 'mecab'],
  ])(
    'of the %s starter are the same in %s whether the engine or the writer spells them',
    async (standard, format) => {
      const studio = newStudio(standard);
      studio.add({ 'a.txt': WORDS }, { format: 'words', split: 'train' });
      const raw = [
        '東京都で雨が降っている。',
        '胃',
        'Red Fox と #1 を見た。',
        'Red Fox は 1,200 円だ。',
        '鳥も鳴いた。',
        '\u3000一章\u3000\u3000春の雨\u3000',
      ];
      studio.add({ 'b.txt': asFile(raw) }, { sentences: 'lines', split: 'train' });
      studio.decide(7, '|????', studio.lead, 'decide');
      // The engine writes only UTF-8.
      const [byEngine, byWriter] = [
        await release(studio, { format, fill: 'model' }),
        await release(studio, { format, fill: 'model', encoding: 'utf-16le' }),
      ];
      const { name } = byEngine.manifest.files[0];
      expect(`\ufeff${byEngine.files[name]}`).toBe(treeOf(byWriter.out)[name].toString('utf16le'));
      for (const key of ['splits', 'samples', 'losses'])
        expect(byEngine.report[key]).toEqual(byWriter.report[key]);
      const supplied = ({ report }) => report.coverage.map(({ field, supplied }) => [field, supplied]);
      expect(supplied(byEngine)).toEqual(supplied(byWriter));
      expect(byEngine.report.coverage.filter(({ field }) => field === 'lemma')).toMatchObject([
        { gold: 0, unknown: 0 },
      ]);
    },
  );

  test.each([
    ['bccwj', 'fields', 2],
    ['bccwj', 'model', 2],
    ['bccwj-luw', 'fields', 0],
    ['bccwj-luw', 'model', 0],
  ])('in a %s table are marked with --fill %s, away from the manifest too', async (format, fill, gold) => {
    const home = newStudio('unidic');
    home.add({ 'a.txt': WORDS }, { format: 'words', split: 'train' });
    home.add({ 'b.txt': '東京都で雨が降っている。\n' }, { split: 'train' });
    const { out } = await release(home, { format, fill });
    const [away, converted] = [newStudio('unidic'), newStudio('unidic')];
    rmSync(join(out, 'manifest.json'));
    importFiles(away.project, away.lead, { paths: [out] });
    const knp = join(scratch(), 'a.knp');
    convert([out], { to: 'knp', out: knp });
    importFiles(converted.project, converted.lead, { paths: [knp] });
    for (const studio of [away, converted])
      expect([studio.goldWords().length, goldFields(studio)]).toEqual([gold, []]);
  });

  test('in a table that release 0.1.0 filled are not gold, though its rows have no marks', async () => {
    const { out, manifest } = await release(cutsOnly(), { format: 'bccwj' });
    const old = {
      ...manifest,
      tool: 'kireme 0.1.0',
      gold: false,
      supplied: undefined,
      marksNames: undefined,
    };
    writeFileSync(join(out, 'manifest.json'), JSON.stringify(old));
    const away = newStudio('juman');
    importFiles(away.project, away.lead, { paths: [out] });
    expect([away.sentences().length, away.goldWords()]).toEqual([2, []]);
  });

  test('do not return to their project as gold in a file that was taken out of its export', async () => {
    const home = cutsOnly();
    home.add({ 'b.txt': '東京都で雨が降っている。\n' }, { split: 'train' });
    const { out } = await release(home, { format: 'kytea', fill: 'model' });
    const moved = join(scratch(), 'train.full');
    copyFileSync(join(out, 'train.model-cuts.full'), moved);
    const result = importFiles(home.project, home.lead, { paths: [moved] });
    expect(result).toMatchObject({ matched: 3, added: 0, updated: 0 });
    expect([asFile(home.goldWords()), goldFields(home)]).toEqual([WORDS, []]);
  });

  test.each([
    '鳴いた ないた 鳴く 動詞 2 * 0 子音動詞カ行 2 タ形 10 NIL',
    '鳴いた ないた 鳴く 動詞 2 * 0 * 0 * 0 NIL',
    '鳴いた ないた 鳴く 接尾辞 14 動詞性接尾辞 7 * 0 * 0 NIL',
    '鳴いた * 鳴く 動詞 2 * 0 子音動詞カ行 2 タ形 10 NIL',
    '鳴いた 鳴いた 鳴いた 未定義語 15 その他 1 * 0 * 0 NIL',
    '鳴いた ないた 鳴く * 0 * 0 * 0 * 0 NIL',
  ])('are counted alike in imported lines and in converted ones: %s', async (line) => {
    const studio = newStudio('juman');
    const noun = '猫 ねこ 猫 名詞 6 普通名詞 1 * 0 * 0 NIL';
    studio.add({ 'a.knp': asFile(['# S-ID:a-1', '* -1D', '+ -1D', noun, line, 'EOS']) });
    const coverage = async (format) => (await exportProject(studio.project, { format })).coverage;
    expect(await coverage('knp')).toEqual(await coverage('knbc'));
  });

  test('are not supplied where people emptied them, but are where people differ', async () => {
    const studio = cutsOnly();
    const say = (sentence, fields, person) =>
      studio.edit(sentence, { action: 'attributes', attributes: [{ start: 0, end: 1, ...fields }] }, person);
    const [a, b] = ['A', 'B'].map(studio.person);
    // A lemma is emptied only by a change to the word's tag, and then waits for a new one.
    say(1, { reading: '', lemma: '' }, a);
    say(2, { reading: 'いぬ' }, a);
    say(2, { reading: 'けん' }, b);
    const { files, report } = await release(studio, { format: 'juman', fill: 'fields' });
    expect(files['train.jmn']).toMatch(/^猫 \* 猫 名詞[^]*gold-fields=none\n犬 いぬ 犬 名詞/m);
    expect(report.coverage).toContainEqual({ field: 'reading', gold: 0, supplied: 7, unknown: 0 });
    expect(report.losses).toEqual([]);
  });

  test('cannot be supplied without a model', async () => {
    const studio = newStudio();
    studio.add({ 'a.txt': WORDS }, { format: 'words' });
    await expect(release(studio, { format: 'knp', fill: 'fields' })).rejects.toThrow(/no model/);
  });
});

describe('a file that cannot mark what a model made', () => {
  const GOLD = '猫 が 鳴いた 。\n';
  function unfinished() {
    const studio = newStudio('juman');
    studio.add({ 'a.txt': GOLD }, { format: 'words', split: 'dev' });
    studio.add({ 'b.txt': '東京都で雨が降っている。\n' }, { split: 'train' });
    return studio;
  }

  test.each([
    ['words', 'train.model-cuts.txt', 'dev.txt'],
    ['bmes', 'train.model-cuts.bmes', 'dev.bmes'],
    ['kytea', 'train.model-cuts.full', 'dev.model-fields.full'],
    ['kytea-partial', 'train.model-cuts.part', 'dev.model-fields.part'],
    ['vaporetto-partial', 'train.model-cuts.part', 'dev.model-fields.part'],
    ['mecab', 'train.model-cuts.mecab', 'dev.model-fields.mecab'],
    ['cabocha', 'train.model-cuts.cabocha', 'dev.model-fields.cabocha'],
  ])('says so in its name, in %s, and is no gold in another project', async (format, ...names) => {
    const { out, files, manifest } = await release(unfinished(), { format, fill: 'model' });
    expect(manifest.files.slice(0, 2).map(({ name }) => name)).toEqual(names);
    const moved = scratch(Object.fromEntries(names.map((name) => [name, files[name]])));
    for (const options of [{ paths: [out] }, { paths: [moved] }, { paths: [moved], as: 'gold' }]) {
      const away = newStudio('juman');
      const { splits } = importFiles(away.project, away.lead, { ...options, format });
      expect([splits, asFile(away.goldWords()), goldFields(away)]).toEqual([
        { train: 1, dev: 1, test: 0 },
        GOLD,
        [],
      ]);
    }
  });

  test('has the mark among the original files for as long as it holds a model’s cuts', async () => {
    const studio = unfinished();
    studio.add({ 'train.csv': 'id,本文\n1,鳥も鳴いた。\n' });
    const names = async (options) => {
      const { manifest } = await release(studio, { layout: 'source', ...options });
      return manifest.files.map(({ name }) => name).sort();
    };
    studio.add({ 'c.model-cuts.txt': '犬 だ\n' }, { format: 'words' });
    studio.decide(4, '|');
    expect(await names({ format: 'words', fill: 'model' })).toEqual([
      'a.txt',
      'b.model-cuts.txt',
      'c.txt',
      'changes.tsv',
      'train.model-cuts.csv',
    ]);
  });

  test('stays gold if the model had a part only in other files', async () => {
    const { out } = await release(unfinished(), { layout: 'source', fill: 'model' });
    const away = newStudio('juman');
    importFiles(away.project, away.lead, { paths: [out], format: 'words' });
    expect(asFile(away.goldWords())).toBe(GOLD);
  });

  test('is asked about if it is in a partial format and leaves no gap unknown', () => {
    const { project, lead } = newStudio();
    const bring = (line) => importFiles(project, lead, { paths: [scratch({ 'out.part': line })] });
    expect(() => bring('子-猫|が|鳴-い-た\n')).toThrow(/--as gold/);
    expect(bring('子-猫|が|鳴 い た\n').role).toBe('gold');
  });
});

describe('the README', () => {
  test('says what people and the model did, on what terms, and how many errors are left', async () => {
    const studio = newStudio('juman');
    const lines = madeUpLines(30);
    studio.add({ 'a.txt': asFile(lines.slice(0, 20)) }, { format: 'words', split: 'dev' });
    studio.add({ 'b.txt': asRaw(lines.slice(20)) }, { split: 'train' });
    const gaps = '|'.repeat(studio.sentences()[20].text.length - 1);
    for (const name of ['Secret A', 'Secret B']) studio.decide(21, gaps, studio.person(name));
    saveGuidelines(studio.project, studio.lead, { text: '# Numbers\n\n```\n# code\n```\n', base: 0 });
    const { files, manifest } = await release(studio, {
      format: 'knp',
      fill: 'model',
      licence: 'cc by-sa 4.0',
    });
    expect(manifest).toMatchObject({
      supplied: 'cuts',
      licence: 'CC-BY-SA-4.0',
      goldOrigins: { people: 1, imported: 20 },
      remaining: { sample: { enough: false } },
    });
    const { errors, low, high } = manifest.remaining;
    for (const said of [
      'JUMAN standard',
      'some or all of the cuts: 9.',
      `expected to have ${errors} wrong (90% interval: ${low} to ${high})`,
      'only a rough guess',
      '| 1 and 2 | 1 | 100.00 |',
      '(https://creativecommons.org/licenses/by-sa/4.0/)',
      '### Numbers\n\n```\n# code\n```',
    ])
      expect(files['README.md']).toContain(said);
    expect(files['README.ja.md']).toContain(`約 ${errors} か所`);
    for (const name of ['README.md', 'README.ja.md']) {
      expect(files[name]).toMatch(/^- KWDLC/m);
      expect(files[name]).not.toContain('Secret');
    }
  });

  test('keeps the licence for later exports, and shows terms in words as they are', async () => {
    const studio = newStudio();
    studio.add({ 'a.txt': '猫 だ\n' }, { format: 'words' });
    const readme = async (options) =>
      (await release(studio, { format: 'words', ...options })).files['README.md'];
    await exportProject(studio.project, { format: 'words', licence: 'CC0-1.0' });
    expect(await readme({})).toContain('No licence has been chosen');
    await readme({ licence: '# Research <b>only</b>' });
    expect(await readme({})).toContain('\n\\# Research \\<b\\>only\\</b\\>\n');
    await readme({ licence: '' });
    expect(getSetting(studio.project, 'licence')).toBeNull();
  });
});

test('the manifest says how the splits were made', async () => {
  const studio = newStudio();
  const origins = async () => (await release(studio, { format: 'words' })).manifest.splitOrigins;
  studio.add({ 'a.txt': asFile(madeUpLines(30)) }, { format: 'words' });
  await dealAgain(studio.project, studio.lead, { seed: 4, stratify: true });
  studio.add({ 'b.txt': asFile(madeUpLines(20, 2)) }, { format: 'words' });
  studio.add({ 'c.txt': asFile(madeUpLines(10, 3)) }, { format: 'words', split: 'test' });
  const dealing = { seed: 4, shares: { train: 80, dev: 10, test: 10 } };
  expect(await origins()).toEqual([
    { how: 'given', sentences: 10 },
    { how: 'proportions', sentences: 30, ...dealing, stratified: true },
    { how: 'hash', sentences: 20, ...dealing },
  ]);
  await dealAgain(studio.project, studio.lead, {});
  expect(await origins()).toEqual([{ how: 'hash', sentences: 60, ...dealing }]);
});
