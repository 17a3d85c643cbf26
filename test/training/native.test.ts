import { fork, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { PRESETS } from '../../src/model/types.ts';
import { packagePath } from '../../src/package.ts';
import { nativeEnvironment } from '../../src/training/backends/native-build.ts';
import { probeBackends } from '../../src/training/backends/probe.ts';
import { train } from '../../src/training/train.ts';
import { devF1, relativeError, smallRequest } from '../support/paper.ts';
import { scratch } from '../support/scratch.ts';
import { asFile, madeUpLines } from '../support/studio.ts';

const native = (await probeBackends()).find(({ name }) => name === 'native');

describe.skipIf(!native.available && process.env.CI !== 'true')('on the real binding', () => {
  test('it starts', () => expect(native.available, native.reason.en).toBe(true));

  test("every preset's losses and gradients are those of wasm", async () => {
    const [wanted, found] = await Promise.all(
      ['native', 'wasm'].map(async (backend) => {
        const child = fork(packagePath('test', 'support', 'first-steps.ts'), [backend], {
          env: nativeEnvironment(),
          execArgv: ['--import', 'tsx'],
          serialization: 'advanced',
        });
        return (await Promise.race([once(child, 'message'), once(child, 'close')]))[0];
      }),
    );
    for (const preset of PRESETS) {
      expect([wanted[preset].engine, found[preset].engine]).toEqual(['tensorflow', 'wasm']);
      expect(wanted[preset].steps).toHaveLength(2);
      // The second step has the optimiser behind it.
      wanted[preset].steps.forEach((tensors, step) =>
        tensors.forEach((values, i) => {
          const error = relativeError(found[preset].steps[step][i], values);
          // Rounding to 16 bits adds up along a recurrence.
          const limit = (step ? 0.01 : 0.002) * (preset === 'lstm' ? 3 : 1);
          expect(error, `${preset}, step ${step}, tensor ${i}`).toBeLessThan(limit);
        }),
      );
    }
  });

  test.each(PRESETS)('%s learns, and the same seed gives the same bytes', async (preset) => {
    const request = smallRequest({ preset, backend: 'native', epochs: preset === 'paper' ? 30 : 3 });
    const [model, again] = await Promise.all([train(request), train(request)]);
    expect(model.backend).toBe('native');
    expect(await devF1(model)).toBeGreaterThan(95);
    expect(Buffer.compare(model.bytes, again.bytes)).toBe(0);
  });
});

/** Runs a copy of Kireme whose binding is the given script, or which has none. */
function installation(binding) {
  const root = scratch({ 'gold.txt': asFile(madeUpLines(20)) });
  for (const name of ['package.json', 'dist', 'db'])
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
    spawnSync(process.execPath, [join('dist', 'cli.js'), ...args], { cwd: root, encoding: 'utf8' });
}

test.each([
  ['absent', undefined, /not installed.*build-native\.js/],
  ['broken', 'throw new Error("no such symbol")', /no such symbol.*build-native\.js/],
  ['crashing', 'process.exit(9)', /crashed.*exit code 9/],
])('doctor says why a binding that is %s cannot run', (_, binding, reason) => {
  expect(JSON.parse(installation(binding)('doctor', '--json').stdout).backends).toMatchObject([
    { name: 'wasm', available: true },
    { name: 'native', available: false, reason: expect.stringMatching(reason) },
  ]);
});

test('without the binding, asking for it is an error with the remedy, and auto trains on wasm', () => {
  const kireme = installation();
  kireme('init', 'a.kireme', '--standard', 'custom');
  kireme('import', 'a.kireme', 'gold.txt', '--split', 'train');
  const args = ['train', 'a.kireme', '--preset', 'paper', '--epochs', '1', '--json'];
  expect(kireme(...args, '--backend', 'native')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Choose wasm, or build/),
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
