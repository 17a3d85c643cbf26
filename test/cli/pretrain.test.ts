import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { keyOfCells } from '../../src/model/cells.ts';
import { decodeModel, encodeModel } from '../../src/model/file.ts';
import { packagePath } from '../../src/package.ts';
import { BLOCK_CELLS, TextReader, TextWriter } from '../../src/training/semi-supervised/text-file.ts';
import { scratch } from '../support/scratch.ts';
import { serve } from '../support/server.ts';
import { asFile, asRaw, kireme, newStudio } from '../support/studio.ts';
import { HELD_OUT, TRAIN } from '../support/sentences.ts';
import { trainProject, updateModel } from '../../src/studio/models/train-project.ts';
import { gapsOf } from '../../src/text/gaps.ts';

const lines = TRAIN;
const SMALL = ['--width', '16', '--layers', '1'];

function pretrain(...args) {
  const { status, stdout, stderr } = kireme(['pretrain', ...SMALL, '--json', ...args]);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** A model's file without its recipe, which names the files. */
function learntIn(path) {
  const file = decodeModel(readFileSync(path));
  const { recipe, ...sections } = file.sections;
  return Buffer.from(encodeModel({ ...file, sections }));
}

test('the blocks hold every sentence once, and a twentieth of them is held out', () => {
  const path = join(scratch(), 'cells');
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 192 }), { minLength: 30, maxLength: 200 }), (lengths) => {
      const texts = lengths.map((length, i) => String.fromCharCode(0x4e00 + i).repeat(length));
      const writer = new TextWriter(path);
      texts.forEach((text) => writer.add(text));
      const text = writer.finish();
      writer.close();
      fc.pre(text.size >= 2 * BLOCK_CELLS);
      const reader = new TextReader(text);
      const split = (cells) => keyOfCells(cells, 0, cells.length).split('\0').filter(Boolean);
      let at = 0;
      const whole = text.size - (text.size % BLOCK_CELLS);
      const wanted = texts.filter(({ length }) => (at += length + 1) - length - 1 < whole);
      const { heldOut, training } = reader;
      expect(split(reader.read([...training.toReversed(), ...heldOut])).sort()).toEqual(wanted);
      expect(heldOut).toHaveLength(Math.ceil(whole / BLOCK_CELLS / 20));
      reader.close();
    }),
    { numRuns: 20 },
  );
});

test('a run that is killed halfway resumes, and ends as if it never stopped', async () => {
  const folder = scratch({ '文.txt': asRaw(lines) });
  const [text, whole, out] = ['文.txt', 'whole.klm', 'out.klm'].map((name) => join(folder, name));
  const settings = ['--epochs', '40', '--checkpoint-seconds', '0'];
  const { perplexity } = pretrain(text, '--out', whole, '--epochs', '40');
  expect(perplexity).toBeLessThan(150);

  const child = spawn(process.execPath, [
    packagePath('dist', 'cli.js'),
    'pretrain',
    text,
    '--out',
    out,
    ...SMALL,
    ...settings,
  ]);
  const closed = once(child, 'close');
  let measures = 0;
  for await (const line of createInterface(child.stderr))
    if (/perplexity/.test(line) && ++measures === 4) break;
  child.kill('SIGKILL');
  await closed;
  expect(readdirSync(folder)).not.toContain('out.klm');

  const other = kireme(['pretrain', text, '--out', out, ...SMALL, '--epochs', '3']);
  expect(other).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/checkpoint.*other text or settings/),
  });
  expect(pretrain(text, '--out', out, ...settings).resumedAt).toBeGreaterThan(0.39);
  expect(learntIn(out).equals(learntIn(whole))).toBe(true);
  expect(readdirSync(folder).sort()).toEqual(['out.klm', 'whole.klm', '文.txt']);
});

test('CP932, CRLF and paragraphs give the same model as clean text', () => {
  const paragraphs = asRaw(lines).replace(/(.*)\n(.*)\n/g, '$1$2\r\n\r\n');
  const folder = scratch({ 'a.txt': asRaw(lines), 'b.txt': iconv.encode(paragraphs, 'cp932') });
  const [a, b] = ['a', 'b'].map((name) =>
    pretrain(join(folder, `${name}.txt`), '--out', join(folder, `${name}.klm`), '--epochs', '1'),
  );
  expect(learntIn(a.out).equals(learntIn(b.out))).toBe(true);
});

test('it replaces nothing but a language model, and refuses too little text', () => {
  const folder = scratch({ 'a.txt': asRaw(lines), 'few.txt': '猫が鳴く。\n' });
  const [text, few, out] = ['a.txt', 'few.txt', 'out.klm'].map((name) => join(folder, name));
  for (const [args, message] of [
    [[text, '--out', text], /is not replaced/],
    [[few, '--out', out], /5 characters are too few/],
    [[join(folder, 'none.txt'), '--out', out], /none\.txt/],
    [['--out', out], /Name the text/],
  ]) {
    expect(kireme(['pretrain', ...args])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(message),
    });
  }
  expect(readFileSync(text, 'utf8')).toBe(asRaw(lines));
  expect(readdirSync(folder).sort()).toEqual(['a.txt', 'few.txt']);
});

test("a project's job learns nothing from dev or test, and its model goes on to segment, rank and score", async () => {
  const { add, folder, path } = newStudio();
  const secret = '鰹鰹鰹 を ２ 本 買った 。';
  await add({ 'gold.txt': asFile(lines.slice(0, 200)) }, { split: 'train' });
  await add({ 'test.txt': asFile([secret, ...HELD_OUT]) }, { split: 'test' });
  await add({ 'raw.txt': asRaw([...lines.slice(200), secret]) }, { split: 'train' });
  const more = scratch({ 'more.txt': '雨雨雨だ。鰹鰹鰹を2本買った。\n' });
  const out = join(folder, 'text.klm');

  const { call, finished, stop } = await serve(['serve', path]);
  const job = await finished(
    await call('pretrain/start', { paths: [more], folder, name: 'text', width: 32, epochs: 12 }),
  );
  await stop();
  expect(job).toMatchObject({
    state: 'done',
    progress: { fraction: 1 },
    result: { sentences: 257, withheld: 2 },
  });
  const { alphabet } = decodeModel(readFileSync(out)).sections;
  expect(keyOfCells(alphabet, 0, alphabet.length)).toMatch(/^[^鰹]*雨[^鰹]*$/);

  expect(
    kireme(['train', path, '--preset', 'lstm', '--language-model', out, '--epochs', '12']),
  ).toMatchObject({ status: 0, stdout: expect.stringContaining(`lstm from ${out}`) });
  const score = JSON.parse(kireme(['evaluate', path, '--split', 'test', '--json']).stdout);
  expect(score.f1).toBeGreaterThan(75);
  expect(score.seenRaw).toBe(0);
  expect(kireme(['segment', '--project', path], asRaw([lines[0]])).stdout).toBe(asFile([lines[0]]));
  expect(JSON.parse(kireme(['rank', path, '--top', '3', '--json']).stdout)).toHaveLength(3);
});

test('without --project it records its text, and the scores of the models that descend from it say so', async () => {
  const { add, folder, path, project, sentences, decide } = newStudio();
  await add({ 'gold.txt': asFile(lines.slice(0, 20)) }, { split: 'train' });
  await add({ 'test.txt': asFile(HELD_OUT) }, { split: 'test' });
  const text = scratch({
    'a.txt': asRaw([...lines, ...HELD_OUT.slice(0, 10)]).replace(
      /\d/g,
      (digit) => '０１２３４５６７８９'[digit],
    ),
  });
  const { out } = pretrain(text, '--out', join(folder, 'text.klm'), '--epochs', '1');
  await trainProject(project, { preset: 'lstm', languageModel: out, epochs: 1 });
  await add({ 'raw.txt': asRaw([lines[20]]) }, { split: 'train' });
  decide(sentences().at(-1).id, gapsOf(lines[20].split(' ')));
  const { id } = await updateModel(project);
  const { stdout, stderr } = kireme(['evaluate', path, '--model', `run:${id}`]);
  expect(stdout + stderr).toMatch(/10 of these 64 sentences were in the raw text.*Without them F1 is/);
});
