// These install from the registry and take minutes, so they run by themselves: npm run test:package.
import { execFileSync, execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import Ajv from 'ajv';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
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
async function runLoop(node, root, env = process.env) {
  const lines = madeUpLines(120);
  const folder = scratch({
    'gold.txt': lines.slice(0, 100).join('\n'),
    'raw.txt': lines.slice(100).join('\n').replaceAll(' ', ''),
  });
  const cli = join(root, 'dist', 'cli.js');
  const server = spawn(node, [cli, 'serve'], { env, stdio: ['ignore', 'pipe', 'inherit'] });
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
  expect(execFileSync(node, [cli, 'segment', '--project', project], { input, env, encoding: 'utf8' })).toBe(
    `${lines[0]}\n`,
  );
  return project;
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

/** Stands in for fpm: lays out the files that the deb would install, and keeps its arguments. */
const FPM = `#!${process.execPath}
const { cpSync, writeFileSync } = require('node:fs');
const args = process.argv.slice(2);
for (const [from, to] of args.filter((arg) => arg.includes('=/')).map((arg) => arg.split('=')))
  cpSync(from, __dirname + '/root' + to, { recursive: true });
cpSync(args[args.indexOf('--after-install') + 1], __dirname + '/postinst');
writeFileSync(args[args.indexOf('--package') + 1], '');`;

describe.runIf(process.platform === 'linux')("the deb's files, around a dummy Electron", () => {
  const folder = scratch({ 'dummy/electron': '', fpm: FPM, 'nothing/.keep': '' });
  const installed = (path) => join(folder, 'root', path);
  const [node, app] = ['node/node', 'app'].map((path) => installed(`opt/Kireme/resources/${path}`));
  const env = { PATH: join(folder, 'nothing'), KIREME_HOME: join(folder, 'home') };
  let project;
  const kireme = (args, more = {}) =>
    JSON.parse(
      execFileSync(node, [join(app, 'dist', 'cli.js'), ...args, '--json'], {
        env: { ...env, ...more },
        encoding: 'utf8',
        stdio: 'pipe',
      }),
    );
  const trainOn = (backend, more) =>
    kireme(['train', project, '--from', 'scratch', '--epochs', '1', '--backend', backend], more).settings
      .backend;

  beforeAll(async () => {
    // Without Electron's binary there are no fuses to set, and nothing to launch.
    const { electronFuses, ...configuration } = parse(
      readFileSync(packagePath('electron-builder.yml'), 'utf8'),
    );
    const file = join(folder, 'builder.json');
    configuration.directories.output = join(folder, 'release');
    configuration.extraMetadata.homepage = 'https://example.org/kireme';
    writeFileSync(file, JSON.stringify({ ...configuration, electronDist: join(folder, 'dummy') }));
    chmodSync(join(folder, 'fpm'), 0o755);
    execFileSync(process.execPath, [packagePath('scripts', 'package.js'), '--config', file], {
      env: { ...process.env, CUSTOM_FPM_PATH: join(folder, 'fpm') },
      stdio: 'pipe',
    });
  });

  test('register .kireme, and keep the sandbox on', () => {
    const read = (path) => readFileSync(installed(path), 'utf8');
    const entry = read('usr/share/applications/kireme.desktop');
    expect(entry).toMatch(/^Exec=\/opt\/Kireme\/kireme %U$/m);
    expect(entry).toMatch(/^MimeType=application\/x-kireme;$/m);
    expect(read('usr/share/mime/packages/kireme.xml')).toContain('<glob pattern="*.kireme"/>');
    expect(read('opt/Kireme/resources/apparmor-profile')).toMatch(/"\/opt\/Kireme\/kireme".*userns,/s);
    expect(read('../postinst')).toContain("APPARMOR_PROFILE_TARGET='/etc/apparmor.d/kireme'");
    expect(existsSync(join(app, JSON.parse(read('opt/Kireme/resources/app/package.json')).main))).toBe(true);
    expect(readdirSync(join(app, 'node_modules', 'webgpu', 'dist'))).toEqual([`linux-${process.arch}`]);
  });

  test("run the loop on their own Node alone, and train on webgpu and on a user's tfjs-node", async () => {
    project = await runLoop(node, app, env);
    const chromium = '/usr/lib/chromium';
    const swiftShader = {
      VK_ICD_FILENAMES: join(chromium, 'vk_swiftshader_icd.json'),
      LD_LIBRARY_PATH: chromium,
    };
    expect(trainOn('webgpu', swiftShader)).toBe('webgpu');

    // A binding that npm installed has its own TensorFlow.js beside it.
    const own = join(folder, 'binding');
    cpSync(packagePath('native'), own, { recursive: true, verbatimSymlinks: true });
    const scope = join('node_modules', '@tensorflow');
    for (const name of readdirSync(packagePath(scope)).filter((one) => one !== 'tfjs-node'))
      symlinkSync(packagePath(scope, name), join(own, scope, name));
    expect(kireme(['doctor', '--binding', own]).binding).toBe(own);
    expect(trainOn('native')).toBe('native');
  });
});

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
