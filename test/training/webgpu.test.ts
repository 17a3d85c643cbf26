import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { packagePath } from '../../src/package.ts';
import { probe, realGpus } from '../../src/training/backends/probe.ts';
import { runTrainer } from '../../src/training/index.ts';
import { expectLikeWasm } from '../support/backends.ts';
import { f1Of, smallRequest } from '../support/training.ts';

// Debian's Chromium brings SwiftShader, and the Vulkan loader that opens it.
const CHROMIUM = '/usr/lib/chromium';
const DRIVER = join(CHROMIUM, 'vk_swiftshader_icd.json');

function resultOf(name) {
  const script = packagePath('test', 'support', name);
  const { stdout, stderr } = spawnSync(process.execPath, ['--import', 'tsx', script], { encoding: 'utf8' });
  expect(stdout, stderr).not.toBe('');
  return JSON.parse(stdout);
}

describe.skipIf(!existsSync(DRIVER) && !process.env.KIREME_SKIP_NOTHING)('on SwiftShader', () => {
  beforeEach(() => {
    vi.stubEnv('VK_ICD_FILENAMES', DRIVER);
    vi.stubEnv('LD_LIBRARY_PATH', CHROMIUM);
  });

  test('it starts, says that it is software, and does not win auto', async () => {
    const status = await probe('webgpu');
    expect(status.reason.en).toMatch(/swiftshader.*not a GPU/);
    expect(status).toMatchObject({ available: true, gpu: false });
    expect(await realGpus()).not.toContain('webgpu');
  });

  test("every preset's gradients are those of wasm, and paper, lstm and pretraining stay on the device", () =>
    expectLikeWasm('webgpu', 'webgpu'));

  test('a model trained there segments', async () => {
    const model = await runTrainer(smallRequest({ backend: 'webgpu', epochs: 1 }));
    expect(model.backend).toBe('webgpu');
    expect(await f1Of(model)).toBeGreaterThan(89);
  });

  test('every program that hardware takes for a product of our shapes is right', () => {
    const errors = resultOf('webgpu-programs.ts');
    expect(Object.keys(errors).sort()).toEqual(
      ['Packed', 'Reduce', 'SmallOutputSize', 'SplitK'].map((name) => `MatMul${name}Program`),
    );
    for (const [name, error] of Object.entries(errors)) expect(error, name).toBeLessThan(1e-4);
  });

  test('auto takes the quicker back end, and a GPU with wrong gradients is never used', () => {
    const { notes, refusal, ...taken } = resultOf('webgpu-trials.ts');
    expect(taken).toEqual({ named: 'webgpu', quickGpu: 'webgpu', slowGpu: 'wasm', wrongGpu: 'wasm' });
    expect(notes[0]).toBe('A step takes 90 ms on wasm. A step takes 20 ms on webgpu.');
    for (const text of [refusal, notes[2]])
      expect(text).toMatch(/computes wrongly.*for layer differs.*\(21%\)/);
  });

  test('idle buffers are freed, and a failed command is an error and not a wrong result', () => {
    const { megabytes, value, failure } = resultOf('webgpu-strain.ts');
    expect(megabytes).toBeLessThan(300);
    expect(value).toBe(7);
    expect(failure).toMatch(/The GPU failed.*choose wasm/);
  });

  test('with no driver, asking for it is an error with the remedy', async () => {
    vi.stubEnv('VK_ICD_FILENAMES', join(CHROMIUM, 'absent.json'));
    await expect(runTrainer(smallRequest({ backend: 'webgpu' }))).rejects.toThrow(
      /found no GPU.*choose wasm/,
    );
  });
});
