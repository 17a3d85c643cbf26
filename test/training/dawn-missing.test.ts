import { expect, onTestFinished, test, vi } from 'vitest';
import { startWebGpu } from '../../src/training/backends/webgpu.ts';

vi.mock('webgpu', () => Promise.reject(new Error('The specified module could not be found.')));

test('where Dawn cannot be loaded, the remedy is its library and not the driver', async () => {
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  onTestFinished(() => platform.mockRestore());
  await expect(startWebGpu()).rejects.toThrow(/Visual C\+\+ Redistributable.*choose wasm/);
});
