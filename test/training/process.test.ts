import { fork } from 'node:child_process';
import { once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { loadModel } from '../../src/model/index.ts';
import { packagePath } from '../../src/package.ts';
import { fromWords } from '../../src/text/gaps.ts';
import { train } from '../../src/training/index.ts';
import { madeUpLines } from '../support/studio.ts';

const sentences = madeUpLines(120).map((line) => fromWords(line.split(' ')));
const request = {
  train: sentences.slice(20),
  dev: sentences.slice(0, 20),
  standard: 'custom',
  preset: 'fast',
  seed: 1,
  backend: 'auto',
};
const endless = { ...request, epochs: 5000 };

test('the trainer reports a falling loss and dev F1, and hands back a model', async () => {
  const events = [];
  const model = await train(
    { ...request, epochs: 10, theta: 0.2 },
    { onEvent: (event) => events.push(event), background: true },
  );
  const [start, ...points] = events;
  expect(start).toMatchObject({ type: 'start', backend: 'wasm', epochs: 10, theta: 0.2 });
  expect(start.pid).not.toBe(process.pid);
  expect(points.length).toBeGreaterThan(50);
  expect(points.at(-1).loss).toBeLessThan(points[0].loss / 4);
  expect(points.at(-1)).toMatchObject({ epoch: 10, devF1: 100 });
  expect((await loadModel(model.bytes)).info.sentences).toBe(100);
});

test('a killed trainer is a clear failure', async () => {
  const onEvent = ({ type, pid }) => type === 'start' && process.kill(pid, 'SIGKILL');
  await expect(train(endless, { onEvent })).rejects.toMatchObject({
    name: 'KiremeError',
    code: 'trainer-stopped',
  });
});

test("the trainer's own refusals arrive as they are", async () => {
  await expect(train({ ...request, train: [] })).rejects.toMatchObject({ code: 'no-training-data' });
  await expect(train({ ...request, from: new Uint8Array(99) })).rejects.toThrow(/not a Kireme model/);
});

test('cancelling ends the process', async () => {
  const cancel = new AbortController();
  let trainer;
  const onEvent = ({ pid }) => {
    trainer = pid;
    cancel.abort(new Error('cancelled'));
  };
  await expect(train(endless, { onEvent, signal: cancel.signal })).rejects.toThrow('cancelled');
  await vi.waitFor(() => expect(() => process.kill(trainer, 0)).toThrow(), 20_000);
});

test('the trainer leaves when its parent does', async () => {
  const child = fork(packagePath('dist', 'trainer.js'), { serialization: 'advanced', execArgv: [] });
  child.send({ ...endless, epochs: 20_000 });
  await once(child, 'message');
  child.disconnect();
  expect(await once(child, 'exit')).toEqual([0, null]);
});
