// These install from the registry and take minutes, so they run by themselves: npm run test:package.
import { execFileSync, execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import Ajv from 'ajv';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parse } from 'yaml';
import { packagePath } from '../../src/package.ts';
import { madeUpLines } from '../support/lines.ts';
import { scratch } from '../support/scratch.ts';

const NODE_24 =
  process.env.KIREME_NODE24 ?? (parseInt(process.versions.node) >= 24 ? process.execPath : undefined);
if (!NODE_24) throw new Error('Set KIREME_NODE24 to a Node 24 executable.');

const under = (node) => ({
  env: { ...process.env, PATH: dirname(node) + delimiter + process.env.PATH },
  encoding: 'utf8',
  stdio: 'pipe',
});

/** Import, train, rank, correct, retrain and export through the server, then segment through the command. */
async function runLoop(node, root) {
  const lines = madeUpLines(120);
  const folder = scratch({
    'gold.txt': lines.slice(0, 100).join('\n'),
    'raw.txt': lines.slice(100).join('\n').replaceAll(' ', ''),
  });
  const cli = join(root, 'dist', 'cli.js');
  const server = spawn(node, [cli, 'serve'], { stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void server.kill());
  const url = new URL((await once(createInterface(server.stdout), 'line'))[0]);
  const headers = { authorization: `Bearer ${url.searchParams.get('token')}` };
  async function call(name, input = {}) {
    const response = await fetch(`${url.origin}/api/${name}`, {
      method: 'POST',
      headers,
      body: JSON.stringify(input),
    });
    const output = await response.json();
    expect(response.status, JSON.stringify(output)).toBe(200);
    return output;
  }
  async function job(name, input) {
    const { id } = await call(name, input);
    const over = async () =>
      (await call('jobs/list')).find((other) => other.id === id && (other.result ?? other.failure));
    const { result, failure } = await vi.waitUntil(over, { timeout: 300_000, interval: 100 });
    expect(failure).toBeUndefined();
    return result;
  }

  expect(await (await fetch(url)).text()).toContain('<div id="app">');
  await call('projects/sample');
  expect((await call('search/find', { query: { text: 'にわとり' } })).total).toBe(1);
  const project = join(folder, '試し.kireme');
  await call('projects/create', { path: project, standard: 'juman' });
  await job('import/start', {
    paths: [join(folder, 'gold.txt'), join(folder, 'raw.txt')],
    as: 'gold',
    split: 'train',
  });
  await job('train/start', {});
  const [{ id, own, shown, reason }] = await call('queue/next', { mode: 'sentence', count: 1 });
  expect(reason.kind).toBe('doubt');
  await call('edit/save', { uid: 'one-correction', sentence: id, action: 'confirm', base: own, gaps: shown });
  await job('train/start', { from: 'scratch' });
  expect((await job('export/start', { format: 'kc', out: join(folder, 'out') })).sentences).toBe(101);
  const input = lines[0].replaceAll(' ', '');
  expect(execFileSync(node, [cli, 'segment', '--project', project], { input, encoding: 'utf8' })).toBe(
    `${lines[0]}\n`,
  );
}

test("the desktop configuration fits electron-builder's schema", () => {
  const schema = JSON.parse(
    readFileSync(packagePath('node_modules', 'app-builder-lib', 'scheme.json'), 'utf8'),
  );
  const fits = new Ajv({ strict: false }).compile(schema);
  const configuration = parse(readFileSync(packagePath('electron-builder.yml'), 'utf8'));
  expect(fits(configuration), JSON.stringify(fits.errors)).toBe(true);
  expect(fits({ ...configuration, unknownKey: true })).toBe(false);
});

test.runIf(process.platform === 'linux')(
  'the desktop app is assembled whole, and its server runs the loop under Node 24',
  async () => {
    // Without Electron's binary there are no fuses to set, and nothing to launch.
    const { electronFuses, ...configuration } = parse(
      readFileSync(packagePath('electron-builder.yml'), 'utf8'),
    );
    const release = scratch({ 'dummy/electron': '' });
    writeFileSync(
      join(release, 'builder.json'),
      JSON.stringify({ ...configuration, electronDist: join(release, 'dummy') }),
    );
    const { env, ...options } = under(NODE_24);
    execFileSync(NODE_24, [packagePath('scripts', 'package.js'), '--linux', '--dir'], {
      ...options,
      env: { ...env, KIREME_RELEASE: release, KIREME_BUILDER_CONFIG: join(release, 'builder.json') },
    });
    const app = join(
      release,
      readdirSync(release).find((name) => name.endsWith('-unpacked')),
      'resources',
      'app',
    );
    expect(existsSync(join(app, JSON.parse(readFileSync(join(app, 'package.json'), 'utf8')).main))).toBe(
      true,
    );
    await runLoop(NODE_24, app);
  },
);

const SOURCES = {
  'npm pack': () => {
    const folder = scratch();
    // npm 10 runs `prepare` whatever it is told, so the tarball is found by its name, not by what is printed.
    execSync(`npm pack --ignore-scripts --pack-destination "${folder}"`, {
      cwd: packagePath(),
      stdio: 'ignore',
    });
    return join(folder, readdirSync(folder)[0]);
  },
  'a git URL': () => `git+${pathToFileURL(packagePath()).href}`,
};

test.each(
  Object.keys(SOURCES).flatMap((source) => [
    [source, 'this Node', process.execPath],
    [source, 'Node 24', NODE_24],
  ]),
)('installed from %s under %s, it runs the loop, and the library has types', async (source, _, node) => {
  const use = `import { loadModel, type Word } from 'kireme';
      const words: Word[] = (await loadModel(new Uint8Array())).segment('猫だ');
      // @ts-expect-error A margin is a number.
      const margin: string = words[0].margin;`;
  // node-gyp cannot build in a folder with a space in its name.
  const folder = scratch({ 'package.json': '{"type":"module"}', 'use.ts': use }, 'kireme-試験-');
  execSync(`npm install --omit=optional "${SOURCES[source]()}"`, { cwd: folder, ...under(node) });
  expect(execSync('npx --no kireme -- --version', { cwd: folder, ...under(node) })).toMatch(/^\d+\.\d+/);
  await runLoop(node, join(folder, 'node_modules', 'kireme'));
  const tsc = packagePath('node_modules', 'typescript', 'bin', 'tsc');
  execFileSync(node, [tsc, '--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022', 'use.ts'], {
    cwd: folder,
  });
});
