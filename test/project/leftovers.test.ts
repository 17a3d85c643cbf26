import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { checkDestination, saveFile } from '../../src/destination.ts';
import { readIds } from '../../src/formats/recognition/ids.ts';
import { listFolder } from '../../src/formats/recognition/walk.ts';
import { loadModel } from '../../src/model/index.ts';
import { packagePath } from '../../src/package.ts';
import { listAnnotators } from '../../src/project/annotators.ts';
import { copyProject } from '../../src/project/backups.ts';
import { listImports } from '../../src/project/imports.ts';
import { modelSource, parseInput, path as pathField } from '../../src/server/fields.ts';
import { exportProject } from '../../src/studio/export/export.ts';
import { printable } from '../../src/terminal.ts';
import { scratch } from '../support/scratch.ts';
import { serve } from '../support/server.ts';
import { asFile, kireme, madeUpLines, newStudio } from '../support/studio.ts';

const eventually = (condition) => vi.waitUntil(condition, { timeout: 100_000, interval: 10 });
const large = () => scratch({ 'large.txt': asFile(madeUpLines(1000)).repeat(100) });
const isWriting = (project) => () => project.value('SELECT 1 FROM sentences');

describe('one rule for what is written', () => {
  test('nothing is replaced unasked, and a project, an input or a folder not even then', () => {
    const { project, path, folder } = newStudio();
    const at = (name) => join(folder, name);
    saveFile({ out: at('new/a.txt') }, '一');
    expect(() => saveFile({ out: at('new/a.txt') }, '二')).toThrow(
      expect.objectContaining({ code: 'exists' }),
    );
    saveFile({ out: at('new/a.txt'), overwrite: true }, '三');
    expect([readdirSync(at('new')), readFileSync(at('new/a.txt'), 'utf8')]).toEqual([['a.txt'], '三']);

    copyProject(project, { out: at('copy.kireme') });
    copyProject(project, { out: at('copy.kireme'), overwrite: true });
    copyProject(project, { out: at('closed.db') });
    symlinkSync(path, at('link.kmodel'));
    const refusals = {
      'copy.kireme': /a project/,
      'closed.db': /a project/,
      'link.kmodel': /is open/,
      new: /a folder/,
    };
    for (const [name, reason] of Object.entries(refusals))
      expect(() => checkDestination({ out: at(name), overwrite: true })).toThrow(reason);
    expect(() => checkDestination({ out: `${path}-wal`, overwrite: true })).toThrow(/a project/);
    expect(() =>
      checkDestination({ out: at('new/a.txt'), overwrite: true }, { inputs: [at('new/a.txt')] }),
    ).toThrow(/the input/);
  });

  test('every command that writes a file takes --overwrite', async () => {
    const { program } = await import('../../src/cli/program.ts');
    const all = (command) => [command, ...command.commands.flatMap(all)];
    const takes = (command, ...flags) => command.options.some(({ long }) => flags.includes(long));
    const writers = all(program).filter((command) => takes(command, '--out', '--report', '--chart'));
    expect(writers.length).toBeGreaterThan(10);
    expect(
      writers.filter((command) => !takes(command, '--overwrite')).map((command) => command.name()),
    ).toEqual([]);
  });

  test("a path on screen starts from the project's folder, or from home", () => {
    const folder = scratch();
    const read = (field, typed) => parseInput(field, typed, join(folder, 'p.kireme')).data;
    expect(['out', '~/out', '~out', `"${folder}"`].map((typed) => read(pathField, typed))).toEqual([
      join(folder, 'out'),
      join(homedir(), 'out'),
      join(folder, '~out'),
      folder,
    ]);
    expect(['run:3', 'm.kmodel'].map((typed) => read(modelSource, typed))).toEqual([
      'run:3',
      join(folder, 'm.kmodel'),
    ]);
  });
});

test('a walk opens no project, nor what lies beside one', () => {
  const { folder, path } = newStudio();
  for (const name of ['a.txt', 'old.db', 'old.db-wal', 'old.db-shm', 'b.kireme-journal', 'wall-journal'])
    writeFileSync(join(folder, name), '猫が鳴く\n');
  expect(listFolder(folder).files.map(({ name }) => name)).toEqual(['a.txt', 'wall-journal']);
  expect(kireme(['import', path, path])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Kireme project/),
  });
});

describe('what is killed leaves nothing behind', () => {
  test('a cancelled import leaves no sentence and no annotator', async () => {
    const { project, path } = newStudio();
    const { call } = await serve(['serve', path]);
    const { id } = await call('import/start', {
      paths: [large()],
      format: 'words',
      as: 'gold',
      annotator: '佐藤',
    });
    await eventually(isWriting(project));
    await call('jobs/cancel', { job: id });
    await eventually(() => !project.value('SELECT 1 FROM imports'));
    expect([isWriting(project)(), listAnnotators(project).length]).toEqual([undefined, 1]);
  });

  test('an import dies with its server, and is never published', async () => {
    const { project, path } = newStudio();
    const { call, stop } = await serve(['serve', path]);
    await call('import/start', { paths: [large()], format: 'raw' });
    await eventually(isWriting(project));
    // The job shares the server's standard error, so this also waits for the job's end.
    await stop('SIGKILL');
    expect(listImports(project)).toEqual([]);
    expect(project.column('SELECT state FROM imports')).toEqual(['pending']);
  });

  test('a trainer dies with its command', async () => {
    const { path, add } = newStudio();
    add({ 'a.txt': asFile(madeUpLines(300)) }, { split: 'train', as: 'gold' });
    const child = spawn(process.execPath, [
      packagePath('dist', 'cli.js'),
      'train',
      path,
      '--epochs',
      '10000',
    ]);
    let said = '';
    child.stderr.on('data', (text) => (said += text));
    child.stdout.resume();
    await eventually(() => said.includes('Training on'));
    child.kill('SIGKILL');
    // The pipe closes only when the trainer, which shares it, has gone too.
    expect(await once(child, 'close')).toEqual([null, 'SIGKILL']);
  });

  test.skipIf(process.platform === 'win32').each(['SIGINT', 'SIGKILL'])(
    '%s leaves no half-written text',
    async (signal) => {
      const folder = scratch();
      const source = new URL('../../src/whole-file.ts', import.meta.url);
      const write = `import { replaceFile } from '${source}'; import { writeFileSync } from 'node:fs';
      replaceFile(process.argv[1], (partial) => { writeFileSync(partial, '秘密'); writeFileSync(1, 'written'); for (;;); })`;
      const child = spawn(process.execPath, [
        '--import',
        'tsx',
        '--input-type=module',
        '-e',
        write,
        join(folder, 'out'),
      ]);
      await once(child.stdout, 'data');
      expect(readdirSync(folder)).toEqual([expect.stringMatching(/^\.kireme-partial/)]);
      child.kill(signal);
      await eventually(() => !readdirSync(folder).length);
    },
  );
});

test.runIf(process.platform === 'linux')(
  'a project can be read and exported when its disk takes no more',
  () => {
    const { project, path, add } = newStudio();
    add({ 'a.txt': '猫 が 鳴く\n' }, { split: 'train', format: 'words', as: 'gold' });
    project.close();
    // No file may grow past 8 KB, which stops SQLite's shared memory and its log but not this small export.
    const limited = (...args) =>
      spawnSync(
        'sh',
        ['-c', 'ulimit -f 16; exec "$@"', 'sh', process.execPath, packagePath('dist', 'cli.js'), ...args],
        {
          encoding: 'utf8',
        },
      );
    expect(limited('status', path)).toMatchObject({ status: 0, stderr: '' });
    const out = join(scratch(), 'out');
    expect(limited('export', path, '--format', 'words', '--out', out)).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('could not record it'),
    });
    expect(readFileSync(join(out, 'train.txt'), 'utf8')).toBe('猫 が 鳴く\n');
  },
);

test('an id stays one id in an id list, whatever it holds', async () => {
  const { project, add } = newStudio();
  const ids = ['a\nb\r\nc', ' d', '"e"', 'f\u2028g', 'plain'];
  const lines = ids.map((id, i) =>
    JSON.stringify({ id, document: id, text: `猫${i}`, words: ['猫', `${i}`] }),
  );
  add({ 'a.jsonl': asFile(lines) }, { split: 'train', as: 'gold' });
  const out = join(scratch(), 'out');
  await exportProject(project, { format: 'jsonl', out });
  expect(readFileSync(join(out, 'id', 'train.id'), 'utf8').split(/[\n\r\u2028]/)).toHaveLength(
    ids.length + 1,
  );
  expect([...readIds(join(out, 'id')).keys()].slice(0, ids.length)).toEqual(ids);
});

test("a text's escape sequences never reach the terminal", () => {
  const { path, add } = newStudio();
  const text = '猫\x1b]0;題\x07が\x9b31m鳴く';
  add({ 'a.jsonl': asFile([JSON.stringify({ id: '\x1b[2J', text, words: [text] })]) }, { as: 'gold' });
  const { stdout } = kireme(['search', path, '猫']);
  expect(stdout).toContain('\\u001b]0;題\\u0007');
  expect(stdout + kireme(['import', path, '\x1b[2J']).stderr).not.toMatch(/(?![\t\n])\p{Cc}/u);
  expect(JSON.parse(printable(JSON.stringify(text)))).toBe(text);
});

test('the library says what a call takes', async () => {
  await expect(loadModel('juman.kmodel')).rejects.toThrow(/takes a model file's bytes.*string/);
  const model = await loadModel(readFileSync(packagePath('models', 'juman.kmodel')));
  for (const call of [
    () => model.segment(5),
    () => model.segment(),
    () => model.cutAll('猫が鳴く'),
    () => model.cutAll([null]),
    () => model.analyse('猫が', 1),
    () => model.alternatives('猫が', '2'),
    () => model.setWords([1]),
    () => model.lookUp({}),
  ])
    expect(call).toThrow(/takes .* but was given/);
  expect(() => model.analyse('猫が', 'x')).toThrow(RangeError);
  expect(model.segment('猫が鳴く').map(({ text }) => text)).toEqual(['猫', 'が', '鳴く']);
});
