import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { packagePath } from '../../src/package.ts';
import { chooseBackend } from '../../src/training/backends/index.ts';
import { fastestGpu, GPU_WIDTH, probe } from '../../src/training/backends/probe.ts';
import { runTrainer } from '../../src/training/index.ts';
import { expectLikeWasm } from '../support/backends.ts';
import { f1Of, smallRequest } from '../support/training.ts';

// Debian's Chromium brings SwiftShader, and the Vulkan loader that opens it.
const CHROMIUM = '/usr/lib/chromium';
const DRIVER = join(CHROMIUM, 'vk_swiftshader_icd.json');

describe.skipIf(!existsSync(DRIVER) && !process.env.KIREME_SKIP_NOTHING)('on SwiftShader', () => {
  vi.stubEnv('VK_ICD_FILENAMES', DRIVER);
  vi.stubEnv('LD_LIBRARY_PATH', CHROMIUM);

  test('it starts, says that it is software, and does not win auto', async () => {
    const status = await probe('webgpu');
    expect(status.reason.en).toMatch(/swiftshader.*not a GPU/);
    expect(status).toMatchObject({ available: true, gpu: false });
    expect(await chooseBackend('auto', GPU_WIDTH)).not.toBe('webgpu');
  });

  test(
    "every preset's gradients are those of wasm, and paper, lstm and pretraining stay on the device",
    { timeout: 300_000 },
    () => expectLikeWasm('webgpu', 'webgpu'),
  );

  test('a model trained there segments', async () => {
    const model = await runTrainer(smallRequest({ backend: 'webgpu', epochs: 1 }));
    expect(model.backend).toBe('webgpu');
    expect(await f1Of(model)).toBeGreaterThan(89);
  });

  test('idle buffers are freed, and a failed command is an error and not a wrong result', () => {
    const script = packagePath('test', 'support', 'webgpu-strain.ts');
    const { stdout } = spawnSync(process.execPath, ['--import', 'tsx', script], { encoding: 'utf8' });
    const { megabytes, value, failure } = JSON.parse(stdout);
    expect(megabytes).toBeLessThan(300);
    expect(value).toBe(7);
    expect(failure).toMatch(/The GPU failed.*choose wasm/);
  });

  test('with no driver, asking for it is an error with the remedy', async ({ onTestFinished }) => {
    vi.stubEnv('VK_ICD_FILENAMES', join(CHROMIUM, 'absent.json'));
    onTestFinished(() => void vi.stubEnv('VK_ICD_FILENAMES', DRIVER));
    await expect(runTrainer(smallRequest({ backend: 'webgpu' }))).rejects.toThrow(
      /found no GPU.*choose wasm/,
    );
  });
});

test('auto prefers cuda to webgpu, and only a real GPU to wasm', () => {
  const having = (...real) =>
    fastestGpu(
      ['native', 'webgpu', 'cuda'].map((name) => ({ name, available: true, gpu: real.includes(name) })),
    );
  expect([having('webgpu', 'cuda'), having('webgpu'), having()]).toEqual(['cuda', 'webgpu', undefined]);
});
