import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { loadModel } from '../../src/model/index.ts';
import { packagePath } from '../../src/package.ts';
import { runTrainer } from '../../src/training/index.ts';
import { scratch } from '../support/scratch.ts';
import { GOLD, HELD, sameBytes, smallRequest } from '../support/training.ts';

const request = smallRequest({ dev: HELD, backend: 'auto' });
const endless = { ...request, epochs: 1000 };

test('the trainer reports a falling loss and dev F1, and hands back a model', async () => {
  const events = [];
  const model = await runTrainer(
    { ...request, epochs: 10, theta: 0.2 },
    { onEvent: (event) => events.push(event), background: true },
  );
  const [start, ...points] = events;
  expect(start).toMatchObject({ type: 'start', backend: 'wasm', epochs: 10, theta: 0.2 });
  expect(start.pid).not.toBe(process.pid);
  expect(points.length).toBeGreaterThan(15);
  expect(points.at(-1).loss).toBeLessThan(points[0].loss / 4);
  expect(points.at(-1)).toMatchObject({ epoch: 10 });
  expect(points.at(-1).devF1).toBeGreaterThan(91);
  expect((await loadModel(model.bytes)).info.sentences).toBe(GOLD.length);
});

test('a killed trainer is a clear failure, and the same request resumes', async () => {
  const saving = {
    ...request,
    epochs: 30,
    train: GOLD.slice(0, 40),
    checkpoint: join(scratch(), 'checkpoint'),
  };
  let [trainer, points] = [0, 0];
  const kill = ({ type, pid }) => {
    if (type === 'start') trainer = pid;
    else if (++points === 1) process.kill(trainer, 'SIGKILL');
  };
  await expect(runTrainer({ ...saving, checkpointSeconds: 0 }, { onEvent: kill })).rejects.toMatchObject({
    name: 'KiremeError',
    code: 'trainer-stopped',
  });
  const notes = [];
  const resumed = await runTrainer(saving, { onEvent: ({ text }) => text && notes.push(text.en) });
  expect(notes).toEqual([expect.stringMatching(/^Resuming/)]);
  expect(sameBytes(resumed, await runTrainer({ ...saving, checkpoint: undefined }))).toBe(true);
});

test("the trainer's own refusals arrive as they are", async () => {
  await expect(runTrainer({ ...request, train: [] })).rejects.toMatchObject({ code: 'no-training-data' });
  await expect(runTrainer({ ...request, from: new Uint8Array(99) })).rejects.toThrow(/not a Kireme model/);
});

test('cancelling ends the process', async () => {
  const cancel = new AbortController();
  let trainer;
  const onEvent = ({ pid }) => {
    trainer = pid;
    cancel.abort(new Error('cancelled'));
  };
  await expect(runTrainer(endless, { onEvent, signal: cancel.signal })).rejects.toThrow('cancelled');
  await vi.waitFor(() => expect(() => process.kill(trainer, 0)).toThrow(), 20_000);
});

test('the trainer leaves when its parent does', async () => {
  const child = fork(packagePath('dist', 'trainer.js'), { serialization: 'advanced', execArgv: [] });
  child.send({ ...endless, epochs: 2000 });
  await once(child, 'message');
  child.disconnect();
  expect(await once(child, 'exit')).toEqual([0, null]);
});
