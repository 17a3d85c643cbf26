import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../src/package.ts';
import { convert } from '../../src/studio/convert.ts';
import { scoreFiles } from '../../src/studio/evaluation/score-files.ts';
import { RawText } from '../../src/studio/models/raw-text.ts';
import { scratch } from '../support/scratch.ts';
import { SAMPLES, WORDS } from './samples.ts';
import { readPath } from './support.ts';

const kireme = (args, input) =>
  spawnSync(process.execPath, [packagePath('dist', 'cli.js'), ...args], { input, encoding: 'utf8' });

test('the commands that learn from raw text take the header that they ask about', () => {
  const paths = [join(scratch({ 'a.csv': '甲府,席が狭い\n松本,駅から遠い。\n' }), 'a.csv')];
  const read = (options) => [...new RawText(null, []).sentences({ paths, column: '2', ...options })];
  expect(() => read()).toThrow(/--header none/);
  expect(read({ header: 0 })).toEqual(['席が狭い', '駅から遠い。']);
});

describe('convert', () => {
  function setUp(files) {
    const folder = scratch(files);
    const run = (input, out, options) =>
      convert([join(folder, input)], { out: join(folder, out), ...options });
    return { folder, run, contentOf: (name) => readFileSync(join(folder, name), 'utf8') };
  }

  test('works in a pipe, with its notes on standard error', () => {
    const { stdout, stderr, status } = kireme(['convert', '-', '--to', 'words'], SAMPLES.knp);
    expect([status, stdout]).toEqual([0, '子猫 が 鳴いた\n母 だ\n']);
    expect(stderr).toMatch(/Readings, lemmas and tags .* \(2; for example demo-1, demo-2\)/);
    expect(kireme(['convert', '-', '--to', 'words'], '{"text": 1}\n')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/standard input:1: /),
    });
  });

  test('replaces a file only when asked', () => {
    const { run, contentOf } = setUp({ in: SAMPLES.knp, out: 'mine' });
    expect(() => run('in', 'out', { to: 'knp' })).toThrow(/--overwrite/);
    expect(contentOf('out')).toBe('mine');
    run('in', 'out', { to: 'knp', overwrite: true });
    expect(contentOf('out')).toBe(SAMPLES.knp);
  });

  test('replaces a folder only if it is an earlier output', () => {
    const { folder, run } = setUp({ in: SAMPLES.knp, 'mine/notes.txt': '大事だ。' });
    expect(() => run('in', 'mine', { to: 'knbc', overwrite: true })).toThrow(/is not replaced/);
    run('in', 'new/out', { to: 'knbc' });
    run('in', 'new/out', { to: 'knbc', overwrite: true });
    expect(readPath(join(folder, 'new')).words).toEqual(WORDS);
    expect(() => run('new/out', 'new/out', { to: 'knbc', overwrite: true })).toThrow(/holds, the input/);
  });

  test('leaves nothing behind when it fails, and can take the rest', () => {
    const { folder, run, contentOf } = setUp({ bad: SAMPLES.knp.slice(0, -4), emoji: '猫 が 鳴く 💊\n' });
    expect(() => run('bad', 'out', { to: 'words' })).toThrow(/bad:10: /);
    expect(() => run('emoji', 'out', { to: 'kc' })).toThrow(/emoji-1 .*💊.*--to-encoding utf-8/);
    expect(readdirSync(folder).sort()).toEqual(['bad', 'emoji']);
    expect(run('bad', 'out', { to: 'words', skipBad: true }).problems).toMatchObject([{ line: 10 }]);
    expect(contentOf('out')).toBe('子猫 が 鳴いた\n');
  });

  test('points out that the word standard stays', () => {
    expect(setUp({ in: SAMPLES.knp }).run('in', 'out', { to: 'bccwj' }).notes[0].en).toMatch(
      /juman standard.*unidic/,
    );
  });
});

describe('score', () => {
  function score(gold, system) {
    const folder = scratch({ gold, system });
    return scoreFiles(join(folder, 'gold'), join(folder, 'system'));
  }

  test('counts word spans', () => {
    expect(score('高血圧 症\n', '高 血圧 症\n')).toMatchObject({
      f1: 40,
      recall: 50,
      sentenceAccuracy: 0,
      sentences: 1,
      words: 2,
    });
  });

  test("names the option that settles a table's header, and takes it", () => {
    const folder = scratch({
      'gold.txt': '席 が 狭い\n駅 から 遠い 。\n',
      'a.csv': '甲府,席 が 狭い\n松本,駅 から 遠い 。\n',
    });
    const run = (options) =>
      scoreFiles(join(folder, 'gold.txt'), join(folder, 'a.csv'), {
        goldFormat: 'words',
        systemFormat: 'words',
        systemColumn: '2',
        ...options,
      });
    expect(() => run()).toThrow(/--system-header none/);
    expect(run({ systemHeader: 0 })).toMatchObject({ f1: 100, sentences: 2 });
  });

  test('takes any two formats, and prints JSON', () => {
    const { stdout } = kireme(
      ['score', join(scratch({ gold: SAMPLES.conllu }), 'gold'), '-', '--json'],
      SAMPLES.mecab,
    );
    expect(JSON.parse(stdout)).toMatchObject({ f1: 100, sentences: 2, words: 5 });
  });

  test('passes over spaces that only one side has, and widened letters', () => {
    expect(
      score('{"words": ["Red", " ", "Fox", "が", "\u3000", "鳴く", " "]}\n', 'Ｒｅｄ Fox が \u3000 鳴く\n'),
    ).toMatchObject({ f1: 100, words: 5 });
    expect(score('{"words": ["vitamin D", "が", "要る"]}\n', 'vitamin D が 要る\n')).toMatchObject({
      precision: 50,
    });
  });

  test('takes other sentence divisions, and counts a word across two sentences as wrong', () => {
    expect(score(SAMPLES.words, '子猫 が\n鳴いた 母 だ\n')).toMatchObject({
      f1: 100,
      sentences: 2,
      sentenceAccuracy: 100,
    });
    expect(score(SAMPLES.words, '子猫 が 鳴いた母 だ\n')).toMatchObject({
      precision: 75,
      recall: 60,
      sentences: 2,
      sentenceAccuracy: 0,
    });
  });

  test('leaves out gold that is unfinished', () => {
    expect(score('子-猫|が|鳴 い た\n母|だ\n', SAMPLES.words)).toMatchObject({
      f1: 100,
      sentences: 1,
      unscored: 1,
    });
  });

  test('says where the texts differ, and refuses raw text', () => {
    expect(() => score(SAMPLES.knp, '子猫 が 鳴いた\n父 だ\n')).toThrow(/gold has "母だ" .*demo-2.* "父だ"/);
    expect(() => score(SAMPLES.knp, '子猫 が 鳴いた\n')).toThrow(/system has nothing more/);
    expect(() => score(SAMPLES.knp, '子猫が鳴いた\n母だ\n')).toThrow(/--system-format/);
  });
});

test('segment reads ISO-2022-JP from a file and from a pipe', () => {
  const bytes = '\x1b$BD+$+$i1+$,9_$k!#\x1b(B\n';
  const cutInto = { status: 0, stdout: '朝 から 雨 が 降る 。\n' };
  expect(kireme(['segment'], bytes)).toMatchObject(cutInto);
  expect(kireme(['segment', join(scratch({ 'a.txt': bytes }), 'a.txt')])).toMatchObject(cutInto);
});
