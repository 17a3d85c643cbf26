import { setTimeout } from 'node:timers/promises';
import { isOver, type JobState } from '../../src/studio/session/runner.ts';
import type { Studio } from '../../test/e2e/studio.ts';

const LOOK_EVERY_MS = 10;

export const jobsOf = (studio: Studio): Promise<JobState[]> => studio.call('jobs/list');

export async function until<T>(look: () => T | Promise<T>): Promise<NonNullable<T>> {
  for (;;) {
    const found = await look();
    if (found) return found;
    await setTimeout(LOOK_EVERY_MS);
  }
}

export const untilIdle = (studio: Studio) => until(async () => (await jobsOf(studio)).every(isOver));

/** Starts a run that outlasts any measurement, and gives a check that it is still training. */
export async function trainMeanwhile(studio: Studio): Promise<() => Promise<void>> {
  const { id } = await studio.call('train/start', { from: 'scratch', epochs: 10_000 });
  async function running(): Promise<JobState> {
    const job = (await jobsOf(studio)).find((other) => other.id === id)!;
    if (isOver(job)) throw new Error('Training ended before the measurement did.');
    return job;
  }
  await until(async () => (await running()).training.some(({ type }) => type === 'point'));
  return async () => void (await running());
}
