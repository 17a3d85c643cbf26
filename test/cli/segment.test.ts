import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { encode } from '../../src/formats/bytes/encodings.ts';
import { loadModel } from '../../src/model/index.ts';
import { packagePath } from '../../src/package.ts';
import { starterFor } from '../../src/studio/models/starter.ts';
import { wordsOf } from '../../src/text/gaps.ts';
import { readPath } from '../formats/support.ts';
import { scratch } from '../support/scratch.ts';
import { asFile, asRaw, kireme, madeUpLines } from '../support/studio.ts';

const COMMAND = [packagePath('dist', 'cli.js'), 'segment'];
const segment = (input, ...args) =>
  spawnSync(process.execPath, [...COMMAND, ...args], { input, encoding: 'utf8', maxBuffer: 1e9 });

test('a line goes out for each line in, and blanks are only boundaries', () => {
  const { stdout, status } = segment('痛い\n\n胃\n \t\n 朝  夕\t𩸽を食べた \n\u3000\n# 熱がある');
  expect([status, stdout]).toEqual([0, '痛い\n\n胃\n\n朝 夕 𩸽 を 食べた\n\u3000\n# 熱 が ある\n']);
  expect(segment('').stdout).toBe('');
});

test('each word standard has its starter', () => {
  expect(['juman', 'unidic'].map((name) => segment('本を書いた', '--standard', name).stdout)).toEqual([
    '本 を 書いた\n',
    '本 を 書い た\n',
  ]);
});

test('jsonl keeps every character and every line, and is not gold', () => {
  const lines = ['BP 120 mmHg ', '', '🧑\u200D⚕\uFE0Fに相談', '5㎎を投与…'];
  const records = segment(asFile(lines), '--format', 'jsonl').stdout.trim().split('\n').map(JSON.parse);
  expect(records.map(({ id, text, words, gold }) => [id, text, words.join(''), gold])).toEqual(
    lines.map((line, i) => [String(i + 1), line, line, false]),
  );
});

test('other formats keep their place for an empty line', () => {
  expect(segment('猫だ\n\n犬\n', '--format', 'kytea', '--no-tags').stdout).toBe('猫 だ\n\n犬\n');
  expect(segment('猫だ\n\n犬\n', '--format', 'mecab').stdout.match(/^EOS$/gm)).toHaveLength(3);
  expect(segment('猫だ\n\n犬\n', '--format', 'bccwj-xml').stdout.match(/<\?xml|<sentence/g)).toHaveLength(3);
});

test('files in any encoding give what UTF-8 gives', () => {
  const text = '今朝から熱がある。\r\n咳も出る。\r\n';
  const files = {
    a: `\ufeff${text}`,
    b: encode(`\ufeff${text}`, 'utf-16le'),
    c: encode(text, 'cp932'),
    d: encode(text, 'euc-jp'),
  };
  const folder = scratch(files);
  const { stdout } = segment(text, '-', ...Object.keys(files).map((name) => join(folder, name)));
  expect(stdout).toBe('今朝 から 熱 が ある 。\n咳 も 出る 。\n'.repeat(5));
});

test('threads change nothing, from a file or a pipe', async () => {
  const lines = Array(12)
    .fill(asRaw(madeUpLines(10_000)))
    .join('')
    .trim()
    .split('\n');
  const gaps = (await loadModel(starterFor('juman'))).cutAll(lines);
  const expected = asFile(lines.map((text, i) => wordsOf({ text, gaps: gaps[i] }).join(' ')));
  const file = join(scratch({ 'in.txt': asFile(lines) }), 'in.txt');
  expect(segment('', file, '--threads', '3').stdout === expected).toBe(true);
  expect(segment(asFile(lines), '--threads', '2').stdout === expected).toBe(true);
});

test.each(['knp', 'bccwj'])('threads change nothing in %s, whose sentences are numbered', (format) => {
  const file = join(scratch({ 'in.txt': asRaw(madeUpLines(10_000)).repeat(2) }), 'in.txt');
  const [one, three] = ['1', '3'].map((threads) =>
    segment('', file, '--format', format, '--threads', threads),
  );
  expect([one.status, one.stdout.length > 1e6, three.stdout === one.stdout]).toEqual([0, true, true]);
  expect(three.stderr).toBe(one.stderr);
});

test('nothing follows a line that the format cannot hold, on any thread', () => {
  const good = asRaw(madeUpLines(10_000));
  const file = join(
    scratch({ 'in.txt': `${good.repeat(2)}猫\0犬\n${good.replaceAll('。', '！')}` }),
    'in.txt',
  );
  const { status, stdout, stderr } = segment('', file, '--format', 'mecab', '--threads', '3');
  expect([status, stdout.length > 1e6, stdout.includes('！')]).toEqual([1, true, false]);
  expect(stderr).toMatch(/20001/);
});

test.each(['words', 'jsonl'])('%s is answered while the pipe stays open', async (format) => {
  const child = spawn(process.execPath, [...COMMAND, '--format', format]);
  onTestFinished(() => child.kill());
  for (const word of ['猫', '犬']) {
    child.stdin.write(`${word}がいる\n`);
    expect(String(await once(child.stdout, 'data'))).toContain(word);
  }
  child.stdout.destroy();
  child.stdin.end('鳥がいる\n');
  expect(await once(child, 'exit')).toEqual([0, null]);
});

test('a huge line is segmented whole, and a larger one refused by its number', () => {
  const huge = '痛'.repeat(1_000_000);
  expect(segment(huge).stdout.replaceAll(' ', '') === `${huge}\n`).toBe(true);
  const { status, stdout, stderr } = segment(`猫\n${'a'.repeat(3_000_000)}\n犬\n`);
  expect([status, stdout]).toEqual([1, '猫\n']);
  expect(stderr).toMatch(/standard input:2: The line is longer/);
});

test.each(['knp', 'bccwj'])('a long line that %s cannot take whole becomes several sentences', (format) => {
  const text = '子猫が*鳴いた𠮷。'.repeat(6000);
  const { status, stdout, stderr } = segment(`猫\n${text}\n犬\n`, '--format', format);
  expect([status, stderr]).toEqual([0, expect.stringMatching(/written as several sentences/)]);
  const file = join(scratch({ 'out.txt': stdout }), 'out.txt');
  const texts = readPath(file, { format }).sentences.map(({ text }) => text);
  expect([texts.length > 5, texts.join('') === `猫${text}犬`]).toEqual([true, true]);
});

test('a failure names the file and the cause', () => {
  const broken = Buffer.concat([Buffer.from('熱がある\n'), Buffer.of(0xe7, 0x86, 0xb1, 0xe3, 0x81, 0x0a)]);
  const folder = scratch({ 'broken.txt': broken, 'half.kmodel': starterFor('juman').subarray(0, 5000) });
  expect(segment('', join(folder, 'broken.txt'))).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/broken\.txt:2: .*not valid UTF-8/),
  });
  expect(segment('猫', '--model', join(folder, 'half.kmodel')).stderr).toMatch(/half\.kmodel: .*truncated/);
  expect(segment('', join(folder, 'none.txt')).stderr).toMatch(/none\.txt: There is no such file/);
});

test("a project's model and its file both segment", () => {
  const folder = scratch({ 'gold.txt': asFile(madeUpLines(60).map((line) => line.replace(' を ', 'を '))) });
  const [project, model] = [join(folder, 'p.kireme'), join(folder, 'p.kmodel')];
  kireme(['init', project, '--standard', 'custom']);
  kireme([
    'import',
    project,
    join(folder, 'gold.txt'),
    '--format',
    'words',
    '--as',
    'gold',
    '--split',
    'train',
  ]);
  kireme(['train', project, '--out', model]);
  for (const args of [
    ['--project', project],
    ['--model', model],
  ]) {
    expect(segment('猫が地図を見た。', ...args).stdout).toBe('猫 が 地図を 見た 。\n');
  }
});
