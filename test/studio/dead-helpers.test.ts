// Work that is shared with a thread or a process must not wait for one that has died.
import { ChildProcess, fork } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loadRanks, RANK_BLOCK } from '../../src/project/ranks.ts';
import { lastSentenceId } from '../../src/project/sentences.ts';
import { starterFor } from '../../src/studio/models/starter.ts';
import { rankProject } from '../../src/studio/queue/rank.ts';
import { Pool } from '../../src/studio/segment/pool.ts';
import { prepareSegmenter } from '../../src/studio/segment/segmenter.ts';
import { JobRunner } from '../../src/studio/session/runner.ts';
import { newStudio } from '../support/studio.ts';

const spying = vi.hoisted(() => (name) => async (load) => {
  const real = await load();
  return { ...real, [name]: vi.fn(real[name]) };
});
vi.mock('node:child_process', (load) => spying('fork')(load));
vi.mock('node:os', (load) => spying('availableParallelism')(load));
vi.mock('node:worker_threads', async (load) => {
  const real = await load();
  return {
    ...real,
    Worker: vi.fn(function (...args) {
      return new real.Worker(...args);
    }),
  };
});
vi.mock('../../src/project/sentences.ts', (load) => spying('lastSentenceId')(load));

test("segmenting does a late or dead worker's batch itself, and keeps the order", async () => {
  const setup = { bytes: starterFor('juman'), format: 'words' };
  const pool = new Pool(setup, await prepareSegmenter(setup), 2);
  onTestFinished(() => pool.close());
  function cut(...lines) {
    for (const line of lines) pool.add([line], true);
    return Array.from(pool.take(true), ({ bytes }) => Buffer.from(bytes).toString()).join('');
  }
  cut('猫'.repeat(50_000));
  const [helper] = pool.helpers;
  await vi.waitUntil(() => Atomics.load(helper.answered, 0) >= 0, { timeout: 60_000 });

  const post = vi.spyOn(helper.port, 'postMessage').mockImplementationOnce(() => {});
  expect(cut('猫がいる')).toBe('猫 が いる\n');
  helper.port.postMessage(post.mock.lastCall[0]);
  expect(cut('犬がいる')).toBe('犬 が いる\n');

  await helper.worker.terminate();
  expect(cut('鳥がいる')).toBe('鳥 が いる\n');
  expect(post.mock.lastCall[0].text).toBe('鳥がいる');
});

test('ranking makes up for the block that a dead thread took', async () => {
  const { project, add } = newStudio('juman');
  add({ 'a.txt': 'うらにわにはにわとりがいる\n' }, { format: 'raw', split: 'train' });
  vi.mocked(availableParallelism).mockReturnValue(2);
  vi.mocked(lastSentenceId).mockReturnValue(12 * RANK_BLOCK);
  vi.mocked(Worker).mockImplementationOnce(function (_, { workerData }) {
    Atomics.add(workerData.taken, 0, 1);
    const worker = new EventEmitter();
    setImmediate(() => worker.emit('error', new Error('out of memory')));
    return worker;
  });
  await rankProject(project);
  expect(vi.mocked(Worker).mock.lastCall[0]).toMatch(/rank-thread/);
  expect(loadRanks(project)[2]).toBeGreaterThan(0);
});

test('a job whose process cannot start fails, and does not hold up the next', () => {
  const runner = new JobRunner(String, () => {});
  const withoutChannel = new ChildProcess();
  vi.mocked(fork)
    .mockReturnValueOnce(withoutChannel)
    .mockImplementationOnce(() => {
      throw new Error('spawn ENOMEM');
    });
  const jobs = [1, 2].map(() => runner.start('import', {}, {}));
  withoutChannel.emit('close');
  expect(jobs.map(({ state }) => state)).toEqual(['failed', 'failed']);
});
