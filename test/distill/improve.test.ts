import { join } from 'node:path';
import { expect, test } from 'vitest';
import { decodeModel } from '../../src/model/file.ts';
import { loadModel } from '../../src/model/index.ts';
import { entriesOf } from '../../src/model/lexicon.ts';
import { activeBytes } from '../../src/studio/models/bytes.ts';
import { activeRun, listRuns } from '../../src/studio/models/runs.ts';
import { trainBest, trainProject, updateModel } from '../../src/studio/models/train-project.ts';
import { fromWords } from '../../src/text/gaps.ts';
import { seededRandom } from '../../src/text/random.ts';
import { scratch } from '../support/scratch.ts';
import { asFile, asRaw, kireme, newStudio } from '../support/studio.ts';
import { HELD_OUT, TRAIN } from '../support/sentences.ts';

// Teachers need half a million characters, so they get a language whose words are random runs of the same 40 kanji: only having met a word tells where it ends.
const random = seededRandom(1);
const kanji = () => String.fromCharCode(0x4e9c + Math.floor(random() * 40));
const WORDS = Array.from({ length: 400 }, (_, i) => Array.from({ length: 3 + (i % 2) }, kanji).join(''));
const word = () => WORDS[Math.floor(random() * WORDS.length)];
const linesOf = (count) => Array.from({ length: count }, () => Array.from({ length: 6 }, word).join(' '));
const [gold, dev, raw] = [40, 60, 25_000].map(linesOf);

async function studioWithGold(standard) {
  const studio = newStudio(standard);
  await studio.add({ 'gold.txt': asFile(gold) }, { format: 'words', split: 'train' });
  await studio.add({ 'dev.txt': asFile(dev) }, { format: 'words', split: 'dev' });
  return studio;
}

// Only the larger text is enough for teachers and a student.
test.each([1200, 25_000])(
  '%i raw sentences make a better model, which keeps its gain through a quick update',
  async (size) => {
    const studio = await studioWithGold();
    const { project } = studio;
    await studio.add({ 'raw.txt': asRaw(raw.slice(0, size)) }, { split: 'train' });
    const alone = (await trainProject(project, {})).record.dev.f1;
    const before = studio.gold();
    const { status, stdout, stderr } = kireme(['improve', studio.path, '--json']);
    expect(status, stderr).toBe(0);
    const improved = JSON.parse(stdout);
    expect(100 - improved.dev.f1).toBeLessThan((100 - alone) / 2);
    expect(activeRun(project).record.settings).toMatchObject({
      rawText: true,
      preset: 'fast',
      from: 'scratch',
    });
    expect(studio.gold()).toEqual(before);
    const model = await loadModel(activeBytes(project));
    expect(model.info).toMatchObject({ sentences: gold.length, dictionaryWords: 0 });
    expect(raw.some((line) => model.hasSeen(line.replaceAll(' ', '')))).toBe(false);

    studio
      .sentences()
      .slice(-20)
      .forEach(({ id }, i) => studio.decide(id, fromWords(raw[size - 20 + i].split(' ')).gaps));
    const update = await updateModel(project);
    expect(update.record.activated).toBe(true);
    expect(update.record.dev.f1).toBeGreaterThan(improved.dev.f1 - 3);
  },
);

test('on Japanese it keeps its accuracy, and the model records the raw text but none of dev', async () => {
  const { project, add } = newStudio();
  await add({ 'gold.txt': asFile(TRAIN.slice(0, 128)) }, { format: 'words', split: 'train' });
  await add({ 'dev.txt': asFile(HELD_OUT) }, { format: 'words', split: 'dev' });
  const texts = [...TRAIN.slice(128), ...HELD_OUT];
  // Each stands again in brackets, since equal sentences count once.
  const paths = [scratch({ 'raw.txt': asRaw([...texts, ...TRAIN.slice(128).map((line) => `（${line}）`)]) })];
  const { record } = await trainProject(project, { rawText: true, paths });
  expect(record.dev.f1).toBeGreaterThan(72);
  const model = await loadModel(activeBytes(project));
  expect(texts.filter((line) => model.hasSeenRaw(line))).toEqual(TRAIN.slice(128));
});

test('it starts as the model in use did, and mines no word from test', async () => {
  const studio = await studioWithGold('juman');
  const secret = raw.slice(0, 30).map((line) => `ヒミツ、${line}`);
  await studio.add({ 'test.txt': asRaw(secret) }, { split: 'test' });
  await trainProject(studio.project, { from: 'scratch', activate: true, epochs: 1 });
  const text = asRaw([
    ...raw.slice(0, 300),
    ...secret,
    ...raw.slice(30, 60).map((line) => `コウカイ、${line}`),
  ]);
  const paths = [join(scratch({ 'more.txt': text }), 'more.txt')];
  const { record } = await trainProject(studio.project, { rawText: true, paths, activate: true });
  expect(record.settings.from).toBe('scratch');
  expect(record.notes.map(({ en }) => en).join()).toContain('dev or test: 30.');
  const mined = [...entriesOf(decodeModel(activeBytes(studio.project)).sections.mined).keys()].join();
  expect(mined).toContain('コウカイ');
  expect(mined).not.toContain('ヒミツ');
});

test('the one button tries raw text where dev can judge, and keeps it only if it helps', async () => {
  const { project, add } = await studioWithGold();
  await add({ 'raw.txt': asRaw(raw.slice(0, 1200)) }, { split: 'train' });
  await expect(trainBest(project, ['ない.txt'])).rejects.toThrow(/ない\.txt/);
  expect((await trainBest(project)).notes[0].en).toMatch(/^Raw text was not tried/);

  await add({ 'more.txt': asFile(linesOf(40)) }, { format: 'words', split: 'dev' });
  const [plain, improved] = (await trainBest(project)).runs;
  expect(improved.record).toMatchObject({
    activated: true,
    before: { run: plain.id, dev: plain.record.dev },
  });
  expect(improved.record.dev.f1).toBeGreaterThan(plain.record.dev.f1);
  // The same text again makes the same model, which is no gain.
  expect((await trainProject(project, { rawText: true })).record.heldBack.en).toMatch(/no gain on dev/);
  const later = await trainBest(project);
  expect(later.runs.map(({ record }) => record.settings.rawText)).toEqual([true]);
});

test('too little text is refused before a run starts', async () => {
  const { project } = await studioWithGold();
  await expect(trainProject(project, { rawText: true })).rejects.toThrow('too few to learn from');
  expect(listRuns(project)).toEqual([]);
});
