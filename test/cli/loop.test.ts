import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/package.ts';
import { scratch } from '../support/scratch.ts';
import { asFile, asRaw, kireme, madeUpLines } from '../support/studio.ts';

function ok(...args) {
  const { status, stdout, stderr } = kireme(args);
  expect(status, stderr).toBe(0);
  return args.includes('--json') ? JSON.parse(stdout) : stdout;
}

test('the whole loop runs from the command line', () => {
  const lines = madeUpLines(300);
  const folder = scratch({
    'gold.txt': asFile(lines.slice(0, 200)),
    'raw.txt': asRaw([...lines.slice(200), 'すももももももももだ。']),
  });
  const at = (name) => join(folder, name);
  const project = at('私の コーパス.kireme');
  expect(kireme(['init', project]).stderr).toMatch(/juman word standard/);
  expect(ok('import', project, at('gold.txt'), '--as', 'gold', '--json')).toMatchObject({
    added: 200,
    role: 'gold',
  });
  expect(ok('import', project, at('raw.txt'), '--split', 'train', '--json')).toMatchObject({
    added: 101,
    role: 'raw',
  });
  expect(ok('train', project, '--from', 'scratch', '--out', at('m.kmodel'), '--json').activated).toBe(true);
  expect(ok('evaluate', project, '--json').f1).toBeGreaterThan(95);
  expect(ok('evaluate', project, '--model', at('m.kmodel'), '--json')).toEqual({
    ...ok('evaluate', project, '--json'),
    name: 'm.kmodel',
  });
  expect(kireme(['segment', '--project', project], asRaw(lines.slice(0, 2))).stdout).toBe(
    asFile(lines.slice(0, 2)),
  );

  const [first] = ok('rank', project, '--top', '5', '--json');
  expect(first).toMatchObject({ text: 'すももももももももだ。', margin: expect.any(Number) });
  const corrected = ['すもも', 'も', 'もも', 'も', 'もも', 'だ', '。'];
  const fix = scratch({ 'fix.jsonl': JSON.stringify({ id: first.id, text: first.text, words: corrected }) });
  expect(ok('import', project, fix, '--annotator', 'lead', '--json')).toMatchObject({ added: 0, updated: 1 });
  ok('train', project, '--from', 'current');
  expect(ok('rank', project, '--top', '5', '--json').map(({ id }) => id)).not.toContain(first.id);

  ok('export', project, '--format', 'words', '--out', at('out'));
  expect(readFileSync(at('out/train.txt'), 'utf8')).toContain(corrected.join(' '));
  expect(ok('undo', project)).toMatch(/import/);
  expect(ok('export', project, '--format', 'words', '--dry-run', '--json').sentences).toBe(200);
});

test('a failure is one message on standard error, and a non-zero exit', () => {
  const folder = scratch({
    'bad.txt': Buffer.concat([Buffer.from('熱がある。\n'.repeat(30)), Buffer.from('e786b1e3810a', 'hex')]),
  });
  const project = join(folder, 'p.kireme');
  ok('init', project, '--standard', 'custom');
  for (const [args, cause] of [
    [['import', project, join(folder, 'bad.txt')], /bad\.txt:31: /],
    [['import', project, join(folder, 'none.txt')], /none\.txt/],
    [['import', project, join(folder, 'bad.txt'), '--encoding', 'UTF8'], /bad\.txt:31: /],
    [
      ['convert', join(folder, 'bad.txt'), '--to', 'raw', '--skip-bad', '--out', project, '--force'],
      /is a project/,
    ],
    [['imprt', project], /not a command/],
    [['init', project], /already exists/],
    [['rank', project], /no model/],
    [['train', project, '--out', project], /is a project/],
    [['train', project, '--theta', '2'], /0 to 0.5/],
    [['export', project, '--format', 'knp', '--out', join(folder, 'out')], /no gold/],
    [[join(folder, 'none.kireme')], /no project/],
  ]) {
    const { status, stdout, stderr } = kireme(args);
    expect([status, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(cause);
    expect(stderr).not.toMatch(/\n\s+at /);
  }
});

test('a reader that closes the pipe early is no failure', async () => {
  const folder = scratch({ 'gold.txt': asFile(madeUpLines(3000)) });
  const child = spawn(process.execPath, [packagePath('dist', 'cli.js'), 'convert', folder, '--to', 'knp']);
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await once(child, 'exit')).toEqual([0, null]);
});

test('import reads standard input, and calls it that', () => {
  const project = join(scratch(), 'p.kireme');
  ok('init', project);
  expect(kireme(['import', project, '-'], '{"text": "猫"}\n{"text": 1}\n').stderr).toMatch(
    /^kireme: standard input:2: /,
  );
  expect(kireme(['import', project, '-', '--as', 'gold'], asFile(madeUpLines(20))).stdout).toMatch(
    /Added 20 sentences/,
  );
});
