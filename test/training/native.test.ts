import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { packagePath } from '../../src/package.ts';
import {
  findBinding,
  nativeEnvironment,
  setBindingFolder,
} from '../../src/training/backends/native-build.ts';
import { probe } from '../../src/training/backends/probe.ts';
import { runTrainer } from '../../src/training/index.ts';
import { PRESETS } from '../../src/training/presets.ts';
import { expectLikeWasm } from '../support/backends.ts';
import { f1Of, smallRequest } from '../support/training.ts';
import { scratch } from '../support/scratch.ts';
import { TRAIN } from '../support/sentences.ts';
import { asFile } from '../support/studio.ts';

const native = await probe('native');

describe.skipIf(!native.available && !process.env.KIREME_SKIP_NOTHING)('on the real binding', () => {
  test('it starts', () => expect(native.available, native.reason.en).toBe(true));

  test("every preset's gradients are those of wasm, and paper, lstm and pretraining stay on the device", () =>
    expectLikeWasm('native', 'tensorflow'));

  test.runIf(process.env.KIREME_NODE24)('it trains on Node 24, which lacks functions that it calls', () => {
    const kireme = installation({ node: process.env.KIREME_NODE24 });
    kireme('doctor', '--binding', findBinding('native'));
    const { status, stderr } = kireme(
      'pretrain',
      'gold.txt',
      '--out',
      'a.klm',
      '--width',
      '16',
      '--epochs',
      '1',
      '--backend',
      'native',
    );
    expect([status, stderr]).toEqual([0, expect.stringContaining('Training on native')]);
  });

  test.each(PRESETS)('%s learns, and the same seed gives the same bytes', async (preset) => {
    const more = { paper: { epochs: 15 }, lstm: { options: { width: 16, layers: 1 } } }[preset];
    const request = smallRequest({ preset, backend: 'native', epochs: 2, ...more });
    const [model, again] = await Promise.all([runTrainer(request), runTrainer(request)]);
    expect(model.backend).toBe('native');
    expect(await f1Of(model)).toBeGreaterThan(preset === 'paper' ? 78 : 89);
    expect(Buffer.compare(model.bytes, again.bytes)).toBe(0);
  });
});

// Where there is a GPU, it is hidden.
test.skipIf(!findBinding('cuda') && !process.env.KIREME_SKIP_NOTHING)(
  'tfjs-node-gpu loads, and without a GPU cuda refuses to train',
  async () => {
    vi.stubEnv('CUDA_VISIBLE_DEVICES', '-1');
    const { available, reason } = await probe('cuda');
    expect([available, reason.en]).toEqual([
      false,
      expect.stringMatching(/loaded libtensorflow 2.*found no GPU/),
    ]);
    await expect(runTrainer(smallRequest({ backend: 'cuda' }))).rejects.toThrow(reason.en);
  },
);

/** Runs a copy of Kireme whose binding is the given script, or which has none. */
function installation({ binding, node = process.execPath } = {}) {
  const root = scratch({ 'gold.txt': asFile(TRAIN) });
  for (const name of ['package.json', 'dist', 'db', 'scripts/build-native.js'])
    cpSync(packagePath(name), join(root, name), { recursive: true });
  for (const folder of ['node_modules', join('node_modules', '@tensorflow')]) {
    mkdirSync(join(root, folder));
    for (const { name } of readdirSync(packagePath(folder), { withFileTypes: true }).filter(
      (entry) => !entry.isFile(),
    )) {
      if (!['@tensorflow', 'tfjs-node'].includes(name))
        symlinkSync(packagePath(folder, name), join(root, folder, name), 'junction');
    }
  }
  if (binding) {
    const folder = join(root, 'native', 'node_modules', '@tensorflow', 'tfjs-node');
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'index.js'), binding);
  }
  return (...args) =>
    spawnSync(node, [join('dist', 'cli.js'), ...args], {
      cwd: root,
      encoding: 'utf8',
      env: { ...process.env, KIREME_HOME: root },
    });
}

test.each([
  ['absent', undefined, /not installed.*build-native\.js/],
  ['broken', 'throw new Error("no such symbol")', /no such symbol.*build-native\.js/],
  ['of another version', 'exports.version_core = "3.0.0"', /version 3\.0\.0, not 4/],
  ['crashing', 'process.exit(9)', /crashed.*exit code 9/],
])('doctor says why a binding that is %s cannot run', (_, binding, reason) => {
  expect(JSON.parse(installation({ binding })('doctor', '--json').stdout).backends).toMatchObject([
    { name: 'wasm', available: true },
    { name: 'native', available: false, reason: expect.stringMatching(reason) },
    { name: 'webgpu' },
    { name: 'cuda', available: false, reason: expect.stringMatching(/not installed.*--binding.*--gpu/) },
  ]);
});

test('a binding that the user names is remembered, used and forgotten', () => {
  const kireme = installation();
  const doctor = (...args) => JSON.parse(kireme('doctor', '--json', ...args).stdout);
  const folder = scratch({ 'node_modules/@tensorflow/tfjs-node-gpu/index.js': 'throw new Error("my own")' });
  doctor('--binding', folder);
  expect(kireme('doctor', '--binding', scratch())).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Neither tfjs-node nor/),
  });
  const { binding, backends } = doctor();
  expect([binding, backends.at(-1).reason]).toEqual([folder, expect.stringContaining('my own')]);
  expect(doctor('--no-binding').binding).toBeNull();
});

test("on Windows, the trainer finds tensorflow.dll where the binding's installer left it", ({
  onTestFinished,
}) => {
  const library = 'node_modules/@tensorflow/tfjs-node/deps/lib';
  const folder = scratch({ [`${library}/tensorflow.dll`]: '' });
  setBindingFolder(folder);
  onTestFinished(() => setBindingFolder(null));
  expect(nativeEnvironment('native', 'win32').PATH).toBe(
    join(folder, library) + delimiter + process.env.PATH,
  );
});

test('without the binding, asking for it is an error with the remedy, and auto trains on wasm', () => {
  const kireme = installation();
  kireme('init', 'a.kireme', '--standard', 'custom');
  kireme('import', 'a.kireme', 'gold.txt', '--as', 'gold', '--split', 'train');
  const args = ['train', 'a.kireme', '--preset', 'paper', '--epochs', '1', '--json'];
  expect(kireme(...args, '--backend', 'native')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Choose wasm; or install/),
  });
  expect(JSON.parse(kireme(...args).stdout).settings.backend).toBe('wasm');
});

test('the build script names the file that a wrong prefix lacks', () => {
  const { status, stderr } = spawnSync(
    process.execPath,
    [packagePath('scripts', 'build-native.js'), scratch()],
    { encoding: 'utf8' },
  );
  expect([status, stderr]).toEqual([1, expect.stringMatching(/There is no .*c_api\.h/)]);
});
