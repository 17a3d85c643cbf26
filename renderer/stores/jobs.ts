import { until } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed, type ComputedRef, effectScope, shallowReactive, shallowRef } from 'vue';
import type { JobState } from '../../src/studio/jobs/runner.ts';
import { type Failure, toFailure } from '../../src/text/message.ts';
import { ApiError, type Arguments, call, type OutputOf, type RouteName } from '../api/client.ts';
import { onStudioEvent } from '../api/events.ts';
import { useProject } from './project.ts';

/** The routes that start a job. */
export type JobRoute = { [Name in RouteName]: OutputOf<Name> extends JobState ? Name : never }[RouteName];
export type ResultOf<Name extends JobRoute> = Exclude<OutputOf<Name>['result'], undefined>;

export interface JobHandle<Name extends JobRoute> {
  /** Undefined until the server has taken the job. */
  state: ComputedRef<OutputOf<Name> | undefined>;
  /** Undefined if the job was cancelled. It rejects if the job failed. */
  result: Promise<ResultOf<Name> | undefined>;
  cancel(): Promise<void>;
}

export const isOver = ({ state }: Pick<JobState, 'state'>): boolean =>
  state !== 'queued' && state !== 'running';

const LOST: Failure = {
  text: {
    en: 'Kireme stopped before the job was done. The project is unharmed; try again.',
    ja: '処理が終わる前に Kireme が終了しました。プロジェクトは無事です。もう一度お試しください。',
  },
};

export const useJobs = defineStore('jobs', () => {
  const project = useProject();
  /** Each job has a ref of its own, which outlives a server that hands out the same ids again. */
  const byId = shallowReactive(new Map<number, { value: JobState }>());
  /** Oldest first. */
  const all = computed(() => [...byId.values()].map((job) => job.value));
  const active = computed(() => all.value.filter((job) => !isOver(job)));

  function track(job: JobState) {
    if (!byId.has(job.id)) byId.set(job.id, shallowRef(job));
    return byId.get(job.id)!;
  }

  async function catchUp(uid: string | null): Promise<void> {
    const before = new Map([...byId].map(([id, job]) => [id, job.value]));
    if (uid !== project.summary?.uid) await project.sync();
    const listed = uid && project.may('lead') ? await call('jobs/list') : [];
    for (const [id, job] of byId) {
      if (job.value !== before.get(id)) continue;
      const now = listed.find((other) => other.id === id && other.task === job.value.task);
      if (now || !isOver(job.value)) job.value = now ?? { ...job.value, state: 'failed', failure: LOST };
      if (!now) byId.delete(id);
    }
    listed.forEach(track);
  }

  onStudioEvent('job', ({ job }) => (track(job).value = job));
  onStudioEvent('project', ({ uid }) => void catchUp(uid));

  const cancel = (job: number): Promise<void> => call('jobs/cancel', { job });

  return { all, active, track, cancel };
});

/** Starts a job. Only the lead may. */
export function runJob<Name extends JobRoute>(name: Name, ...input: Arguments<Name>): JobHandle<Name> {
  const jobs = useJobs();
  const tracked = shallowRef<{ job: { value: JobState } }>();
  const started = call(name, ...input).then((job) => (tracked.value = { job: jobs.track(job as JobState) }));
  const result = started.then(async ({ job }) => {
    await effectScope(true).run(() => until(() => isOver(job.value)).toBe(true));
    const { failure, result } = job.value;
    if (failure) throw new ApiError(failure.text, failure.code);
    return result as ResultOf<Name> | undefined;
  });
  return {
    state: computed(() => tracked.value?.job.value as OutputOf<Name> | undefined),
    result,
    cancel: async () => jobs.cancel((await started).job.value.id),
  };
}

/** The latest run of one kind of job, for a form. `start` never rejects: a failure is put in `failure`. */
export function useJob<Name extends JobRoute>(name: Name) {
  const handle = shallowRef<JobHandle<Name>>();
  const result = shallowRef<ResultOf<Name>>();
  const failure = shallowRef<Failure>();
  const running = shallowRef(false);

  async function start(...input: Arguments<Name>): Promise<ResultOf<Name> | undefined> {
    const mine = (handle.value = runJob(name, ...input));
    [result.value, failure.value, running.value] = [undefined, undefined, true];
    const outcome = await mine.result.catch((error: unknown) => {
      if (handle.value === mine) failure.value = toFailure(error);
      return undefined;
    });
    if (handle.value !== mine) return undefined;
    running.value = false;
    return (result.value = outcome);
  }

  const state = computed(() => handle.value?.state.value);
  return { state, result, failure, running, start, cancel: () => handle.value?.cancel() };
}
