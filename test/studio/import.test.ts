import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { packagePath } from '../../src/package.ts';
import { allGold } from '../../src/project/annotations.ts';
import { deadImports, sweepImports } from '../../src/project/imports.ts';
import { countSentences } from '../../src/project/sentences.ts';
import { importFiles } from '../../src/studio/import/import.ts';
import { listSources, setSourceState } from '../../src/studio/import/sources.ts';
import { scratch } from '../support/scratch.ts';
import { asFile, asRaw, madeUpLines, newStudio } from '../support/studio.ts';

const jsonl = (rows) =>
  asFile(rows.map(([id, words, more]) => JSON.stringify({ id, text: words.join(''), words, ...more })));
const documents = (count) =>
  Object.fromEntries(madeUpLines(count).map((line, i) => [`d${i}.txt`, asRaw([line, 'はい。'])]));

test('equal texts stay separate, and importing again doubles nothing', () => {
  const { add, sentences, project } = newStudio();
  const files = { 'a.txt': 'はい。\n猫だ。\nはい。\n', 'copy.txt': 'はい。\n猫だ。\nはい。\n' };
  expect(add(files).added).toBe(6);
  expect(add(files)).toMatchObject({ added: 0, matched: 6, id: null });
  expect(add({ 'renamed.txt': '\ufeffはい。猫だ。\r\n\r\nはい。' }).added).toBe(0);
  expect(add({ 'other.txt': 'はい。\n' }).added).toBe(1);
  expect(sentences()).toHaveLength(7);
  expect(listSources(project)).toHaveLength(2);
});

test('a file that was added to brings only its new sentences', () => {
  const { add } = newStudio();
  const lines = madeUpLines(12);
  add({ 'a.txt': asRaw(lines.slice(0, 10)) });
  expect(add({ 'a.txt': asRaw(lines) })).toMatchObject({ added: 2, matched: 10 });
});

test("a second import matches by the file's ids, and never overwrites a decision", () => {
  const { add, decide, gold } = newStudio();
  add({
    'a.jsonl': jsonl([
      ['s1', ['猫が', '鳴く']],
      ['s2', ['犬']],
    ]),
  });
  decide(1, '??|', undefined, 'decide');
  const again = add({
    'b.jsonl': jsonl([
      ['s2', ['別', 'の', '文']],
      ['s1', ['猫', 'が', '鳴く']],
    ]),
  });
  expect(again).toMatchObject({ added: 1, matched: 1, updated: 1 });
  expect(gold()).toEqual(['|||', '', '||']);
});

test('gold for raw text that is already there lands on it, spaces and all', () => {
  const { add, goldWords } = newStudio();
  add({ 'raw.txt': 'iPhone 15 を買った。\n雨だ。\n' });
  expect(add({ 'gold.txt': 'iPhone 15 を 買った 。\n雨 だ 。\n' }, { format: 'words' })).toMatchObject({
    added: 0,
    updated: 2,
  });
  expect(goldWords()).toEqual(['iPhone   15   を 買った 。', '雨 だ 。']);
});

test("an analyser's output is a suggestion unless it is called gold", () => {
  const { add, gold } = newStudio();
  const files = {
    'out.txt': '猫\t名詞,一般,*,*,*,*,猫,ネコ,ネコ\nだ\t助動詞,*,*,*,特殊・ダ,基本形,だ,ダ,ダ\nEOS\n',
  };
  expect(add(files).role).toBe('suggestion');
  expect(gold()).toEqual([]);
  expect(add(files, { as: 'gold' })).toMatchObject({ added: 0, updated: 1 });
  expect(gold()).toEqual(['|']);
});

test("--annotator adds that person's layer, by text and order", () => {
  const { add, gold, project } = newStudio();
  add({ 'a.txt': '高血圧症\n雨だ\n高血圧症\n' });
  add({ 'x.txt': '高血圧 症\n高血圧 症\n' }, { format: 'words', annotator: 'A' });
  add({ 'y.txt': '高 血圧 症\n' }, { format: 'words', annotator: 'B' });
  expect(allGold(project).map(({ id }) => id)).toEqual([1, 3]);
  expect(gold()).toEqual(['?-|', '--|']);
});

test('a malformed file gives file, line and cause, and changes nothing', () => {
  const { add, project } = newStudio();
  add({ 'a.txt': '猫だ。\n' });
  const before = project.db.serialize();
  const files = {
    'good.jsonl': jsonl([['1', ['雨']]]),
    'worse.jsonl': `${jsonl([['2', ['雪']]])}{"text":"猫だ","words":["犬"]}\n`,
  };
  expect(() => add(files)).toThrow(/worse\.jsonl:2: .*\n.*Nothing was imported/);
  expect(project.db.serialize().equals(before)).toBe(true);
  expect(add(files, { skipErrors: true })).toMatchObject({ added: 2, problemCount: 1 });
});

test('documents are dealt whole, and the same whatever else is imported', () => {
  const splitsOf = (count) => {
    const { add, sentences } = newStudio();
    add(documents(count));
    return sentences().map(({ split }) => split);
  };
  const [some, more] = [splitsOf(60), splitsOf(400)];
  expect(more.slice(0, 120)).toEqual(some);
  expect(more.filter((_, i) => i % 2)).toEqual(more.filter((_, i) => i % 2 === 0));
  expect(more.filter((split) => split === 'train').length / 800).toBeCloseTo(0.8, 1);
});

test.each([3, 8, 30, 1000])('one document of %i sentences leaves no split empty', (count) => {
  const { add } = newStudio();
  expect(Math.min(...Object.values(add({ 'a.txt': asRaw(madeUpLines(count)) }).splits))).toBeGreaterThan(0);
});

test('id lists and file names give splits', () => {
  const { add, sentences } = newStudio();
  add({
    'text/a.txt': '一。\n',
    'text/b.txt': '二。\n',
    'id/train.id': 'b\r\n',
    'id/dev.id': '',
    'id/test.id': 'a\n',
  });
  add({ 'x.dev.txt': '三。\n', 'x.train.txt': '四。\n' });
  expect(
    sentences()
      .map(({ text, split }) => text + split)
      .sort(),
  ).toEqual(['一。test', '三。dev', '二。train', '四。train']);
});

test('undoing an import never takes later work unasked, and can itself be undone', () => {
  const { add, decide, project, lead, sentences, gold } = newStudio();
  const { id } = add({ 'a.txt': '猫だ\n犬だ\n' });
  decide(1, '|');
  expect(() => setSourceState(project, lead, id, 'withdrawn')).toThrow(/1 sentences .* worked on/);
  setSourceState(project, lead, id, 'withdrawn', true);
  expect([sentences(), gold()]).toEqual([[], []]);
  const again = add({ 'a.txt': '猫だ\n犬だ\n' });
  expect(() => setSourceState(project, lead, id, 'published')).toThrow(/imported again/);
  setSourceState(project, lead, again.id, 'withdrawn');
  setSourceState(project, lead, id, 'published');
  expect(gold()).toEqual(['|']);
});

test('a killed import is never seen, lets edits through, and is swept', async () => {
  const { add, decide, project, path, lead, gold } = newStudio();
  add({ 'a.txt': '猫だ\n' });
  const big = join(scratch({ 'big.txt': asRaw(madeUpLines(1000)).repeat(300) }), 'big.txt');
  const child = spawn(process.execPath, [packagePath('dist', 'cli.js'), 'import', path, big]);
  const stored = () => project.value('SELECT count(*) FROM sentences');
  await vi.waitUntil(() => stored() > 1, { timeout: 60_000, interval: 2 });
  decide(1, '|');
  expect(() => importFiles(project, lead, { paths: [scratch({ 'c.txt': '雨\n' })] })).toThrow(
    /Another import/,
  );
  child.kill('SIGKILL');
  await once(child, 'exit');
  expect(deadImports(project)).toHaveLength(1);
  expect(countSentences(project)).toEqual({ train: 1, dev: 0, test: 0 });
  sweepImports(project);
  expect([stored(), gold()]).toEqual([1, ['|']]);
  expect(project.db.pragma('foreign_key_check')).toEqual([]);
});

test("another program's manifest.json does not make an analyser's output gold", () => {
  const { add } = newStudio();
  const files = { 'out.mecab': '猫\t名詞,一般,*,*,*,*,猫,ネコ,ネコ\nだ\t助動詞,*,*,*,*,*,だ,ダ,ダ\nEOS\n' };
  expect(add({ ...files, 'manifest.json': '{"name": "an app"}' }).role).toBe('suggestion');
});

test('raw text that is imported again for another split says that it stays where it is', () => {
  const { add } = newStudio();
  const files = { 'a.txt': asRaw(madeUpLines(5)) };
  add(files, { split: 'test' });
  expect(add(files, { split: 'train' })).toMatchObject({ added: 0, elsewhere: 5 });
});

test.each(['', ' ', 'Lead'])('"%s" is refused as an annotator, and nothing is imported', (annotator) => {
  const { add, sentences } = newStudio();
  expect(() => add({ 'a.txt': asFile(madeUpLines(20)) }, { annotator })).toThrow(/name/);
  expect(sentences()).toEqual([]);
});

test("a corpus's test file stays out of train when it comes alone", () => {
  const { project, add } = newStudio();
  add({ 'gsd-test.txt': asFile(madeUpLines(50)) });
  expect(countSentences(project)).toMatchObject({ train: 0, dev: 0, test: 50 });
  expect(add({ 'test.txt': asRaw(madeUpLines(100).slice(50)) }).splits.train).toBeGreaterThan(0);
});

test('raw files among gold are not reported as gold', () => {
  const { groups } = newStudio().add({ 'a.txt': asFile(madeUpLines(20)), 'b.txt': '雨だ。風だ。\n' });
  expect(groups).toMatchObject([
    { names: ['a.txt'], role: 'gold', sentences: 20 },
    { names: ['b.txt'], role: 'raw', sentences: 2 },
  ]);
});
