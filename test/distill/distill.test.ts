import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { decodeModel, encodeModel } from '../../src/model/file.ts';
import { loadModel } from '../../src/model/index.ts';
import { leadOf } from '../../src/project/annotators.ts';
import { entryChange } from '../../src/project/dictionary.ts';
import { commit } from '../../src/project/log.ts';
import { distill } from '../../src/studio/models/distill.ts';
import { activeBytes } from '../../src/studio/models/bytes.ts';
import { trainProject } from '../../src/studio/models/train-project.ts';
import { fromWords } from '../../src/text/gaps.ts';
import { scratch } from '../support/scratch.ts';
import { asFile, asRaw, kireme, newStudio } from '../support/studio.ts';
import { HELD_OUT, TRAIN } from '../support/sentences.ts';
import { evaluate } from '../../src/studio/evaluation/evaluate.ts';
import { scoreModel } from '../../src/studio/models/score.ts';

const gold = TRAIN.filter((_, i) => i % 4 === 0);
const taught = TRAIN.filter((line) => !gold.includes(line));
const unseen = HELD_OUT;
const textOf = (line) => line.replaceAll(' ', '');
const read = (path) => loadModel(readFileSync(path));

/** What a student has learnt, without the names of its files and the project's words that it only carries. */
function learntIn(bytes) {
  const { sections, ...file } = decodeModel(bytes);
  const { recipe: _, words: __, ...learnt } = sections;
  return Buffer.from(encodeModel({ ...file, sections: learnt }));
}

const f1Of = (model) =>
  scoreModel(
    model,
    unseen.map((line) => fromWords(line.split(' '))),
  ).f1;

/** Distils from the files, which are all teachers but text.txt. */
async function studentOf(files, options = {}) {
  const folder = scratch(files);
  const teachers = Object.keys(files).flatMap((name) => (name === 'text.txt' ? [] : join(folder, name)));
  const paths = 'text.txt' in files ? [join(folder, 'text.txt')] : [];
  const result = await distill(null, {
    teachers,
    paths,
    out: join(folder, 'out.kmodel'),
    epochs: 6,
    ...options,
  });
  return { ...result, file: readFileSync(result.out), model: await read(result.out) };
}

async function trainedStudio(standard) {
  const studio = newStudio(standard);
  await studio.add({ 'gold.txt': asFile(gold) }, { split: 'train' });
  await trainProject(studio.project, { epochs: standard ? 1 : 12 });
  return studio;
}

let tunedStarter;

test.each([
  ['tiny', 80],
  ['fast', 80],
  ['lstm', 60, { width: 16, layers: 1, epochs: 15 }],
])(
  "a %s student learns its teacher's cuts, and records its gold and its raw text apart",
  async (preset, floor, size) => {
    tunedStarter ??= activeBytes((await trainedStudio('juman')).project);
    const { model } = await studentOf(
      { teacher: tunedStarter, 'text.txt': asRaw(taught) },
      { preset, ...size },
    );
    expect(model.info).toMatchObject({ preset, standard: 'juman', sentences: 0 });
    expect(model.recipe.sources).toContainEqual(
      expect.objectContaining({ name: 'KWDLC', through: '試し 1' }),
    );
    expect(f1Of(model)).toBeGreaterThan(floor);
    const met = (lines) =>
      ['hasSeen', 'hasSeenRaw'].map((how) => lines.filter((line) => model[how](textOf(line))).length);
    expect([gold, taught, unseen].map(met)).toEqual([
      [gold.length, 0],
      [0, taught.length],
      [0, 0],
    ]);
  },
);

test("with no project to filter by, a score says what a student's text held, and so does its own student's", async () => {
  const { project, add } = newStudio('juman');
  await add({ 'test.txt': asFile(unseen) }, { split: 'test' });
  const first = await studentOf({ 'silver.txt': asFile([...taught, ...unseen.slice(0, 20)]) }, { epochs: 1 });
  const second = await studentOf(
    { teacher: first.file, 'text.txt': asRaw(unseen.slice(15, 30)) },
    { epochs: 1 },
  );
  for (const [{ out }, seenRaw] of [
    [first, 20],
    [second, 30],
  ]) {
    const score = await evaluate(project, { split: 'test', model: out });
    expect(score).toMatchObject({ seen: 0, seenRaw, unseenRaw: { sentences: 64 - seenRaw } });
    expect(score.notes.map(({ en }) => en).join()).toContain(
      `${seenRaw} of these 64 sentences were in the raw text`,
    );
  }
});

test('a word that was added from a test sentence does not reach the student', async () => {
  const { project } = await trainedStudio();
  const folder = scratch({ 'text.txt': asRaw(taught) });
  const student = async (entry) => {
    if (entry) commit(project, leadOf(project, 'cli'), { action: 'word', changes: [entryChange(entry)] });
    const options = {
      teachers: ['current'],
      paths: [join(folder, 'text.txt')],
      out: join(folder, 'out.kmodel'),
      epochs: 1,
      overwrite: true,
    };
    return learntIn(readFileSync((await distill(project, options)).out));
  };
  const word = taught[0].split(' ').slice(0, 3).join('');
  const plain = await student();
  expect((await student({ word, heldOut: true })).equals(plain)).toBe(true);
  expect((await student({ word })).equals(plain)).toBe(false);
});

test("an analyser's output teaches alike in any format and encoding", async () => {
  const mecab = taught
    .map(
      (line) =>
        `${line
          .split(' ')
          .map((word) => `${word}\t名詞,一般\r\n`)
          .join('')}EOS\r\n`,
    )
    .join('');
  const plain = await studentOf({ 'silver.txt': asFile(taught) }, { standard: 'unidic' });
  const other = await studentOf({ 'silver.mecab': iconv.encode(mecab, 'cp932') }, { standard: 'unidic' });
  expect(f1Of(plain.model)).toBeGreaterThan(75);
  expect(plain.model.info.standard).toBe('unidic');
  expect(learntIn(other.file).equals(learntIn(plain.file))).toBe(true);
  expect(other.model.recipe.sources).toEqual([{ name: 'silver.mecab', role: 'analyser', terms: null }]);
});

test('distributions pass on their doubt, and --hard does not', async () => {
  // The teacher is sure of everything but the gap in 時間.
  const records = taught.map((line) => {
    const { text, gaps } = fromWords(line.split(' '));
    return { text, cuts: [...gaps].map((gap, i) => (text.startsWith('時間', i) ? 0.4 : +(gap === '|'))) };
  });
  const asTags = ({ text, cuts }) => ({ text, tags: [1, ...cuts].map((B) => ({ B, I: 1 - B })) });
  const file = (all) => ({
    'teacher.jsonl': `\ufeff${asFile(all.map((record) => JSON.stringify(record)))}\n`,
  });
  const text = textOf(taught.find((line) => line.includes('時間')));
  const marginOf = ({ model }) => model.analyse(text).margins[text.indexOf('時間')];
  const soft = await studentOf(file(records));
  expect(marginOf(soft)).toBeLessThan(2);
  expect(marginOf(await studentOf(file(records), { hard: true }))).toBeGreaterThan(5);
  expect((await studentOf(file(records.map(asTags)))).file.equals(soft.file)).toBe(true);
});

test("with a project, gold is mixed in, dev and test stay out, and the project's gold is untouched", async () => {
  const studio = await trainedStudio();
  await studio.add({ 'dev.txt': asFile(unseen.slice(0, 20)) }, { split: 'dev' });
  await studio.add({ 'test.txt': asRaw(unseen.slice(20)) }, { split: 'test' });
  const before = studio.gold();
  const folder = scratch({
    'text.txt': asRaw([...taught, ...unseen.slice(10)]),
    'silver.txt': asFile(unseen),
  });
  const out = join(folder, '生徒 1.kmodel');
  const teachers = ['--teacher', 'current', '--teacher', join(folder, 'silver.txt')];
  const { status, stdout, stderr } = kireme([
    'distill',
    ...teachers,
    '--text',
    join(folder, 'text.txt'),
    '--project',
    studio.path,
    '--epochs',
    '4',
    '--out',
    out,
    '--json',
  ]);
  expect(status, stderr).toBe(0);
  const result = JSON.parse(stdout);
  expect(result).toMatchObject({ preset: 'tiny', gold: 64, sentences: 256, withheld: 54 + 64 });
  expect(result.dev.f1).toBeGreaterThan(65);
  expect((await read(out)).info.sentences).toBe(64);
  expect(studio.gold()).toEqual(before);
});

test.each([
  [{ 'raw.txt': asRaw(taught) }, /raw\.txt: This holds no cuts/],
  [{ 'cut.kmodel': 'KIREMEMD' }, /cut\.kmodel: The model file is truncated/],
  [
    { 't.jsonl': '{"text":"猫だ","cuts":[1]}\n{"text":"犬だ","cuts":[1,0]}\n' },
    /t\.jsonl:2: "cuts" needs one/,
  ],
  [{ 't.jsonl': '{"text":"猫だ","cuts":[-2.3]}\n' }, /t\.jsonl:1: .*from 0 to 1/],
])('a teacher that cannot teach is refused with the cause', (files, message) =>
  expect(studentOf(files)).rejects.toThrow(message),
);

test('no input is replaced, and a cancelled run writes nothing', async () => {
  const { project, folder } = await trainedStudio();
  const [teacher, text, out] = ['teacher.kmodel', 'text.txt', 'out.kmodel'].map((name) => join(folder, name));
  writeFileSync(teacher, activeBytes(project));
  writeFileSync(text, asRaw(taught));
  const options = { teachers: [teacher], paths: [text] };
  for (const input of [teacher, text])
    await expect(distill(null, { ...options, out: input })).rejects.toThrow('not replaced');
  await expect(distill(null, { teachers: [teacher], out })).rejects.toThrow('no text');
  const cancel = new AbortController();
  const job = { signal: cancel.signal, training: () => cancel.abort(new Error('cancelled')) };
  await expect(distill(null, { ...options, out }, job)).rejects.toThrow('cancelled');
  expect(existsSync(out)).toBe(false);
});
