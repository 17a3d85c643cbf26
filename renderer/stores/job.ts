// One job, as a screen follows it.
import { until } from '@vueuse/core';
import { computed, effectScope, onScopeDispose, proxyRefs, type Ref, shallowRef, watch } from 'vue';
import type { JobState } from '../../src/studio/session/runner.ts';
import type { TaskName } from '../../src/studio/session/tasks.ts';
import { type Failure, toFailure } from '../../src/text/message.ts';
import {
  ApiError,
  type Arguments,
  call,
  type InputOf,
  type OutputOf,
  type RouteName,
} from '../api/client.ts';
import { refreshQueries } from '../api/query.ts';
import { isOver, useJobs } from './jobs.ts';
import { useProject } from './project.ts';
import { toastFailure } from './toasts.ts';

/** The routes that start a job. */
type JobRoute = { [Name in RouteName]: OutputOf<Name> extends JobState ? Name : never }[RouteName];
type ResultOf<Name extends JobRoute> = Exclude<OutputOf<Name>['result'], undefined>;

const begin = async <Name extends JobRoute>(name: Name, ...input: Arguments<Name>) =>
  useJobs().track((await call(name, ...input)) as JobState);

async function resultOf<Name extends JobRoute>(job: Ref<JobState>): Promise<ResultOf<Name> | undefined> {
  // The wait outlives the screen that began it.
  await effectScope(true).run(() => until(() => isOver(job.value)).toBe(true));
  const { failure, result } = job.value;
  if (failure) throw new ApiError(failure.text, failure.code);
  return result as ResultOf<Name> | undefined;
}

/** Runs a job to its end. It gives nothing if the job is cancelled, and rejects if it fails. The screen is current by then. */
export const runJob = async <Name extends JobRoute>(name: Name, ...input: Arguments<Name>) =>
  resultOf<Name>(await begin(name, ...input)).finally(refreshQueries);

interface JobOptions {
  /** The job only feeds the screen, so it is cancelled when another starts or the screen is left. */
  preview?: boolean;
  /** A place that names the job until its end has been seen, so that the form takes it up again after Back or a reload. */
  begun?: Ref<string | undefined>;
}

/** A restarted server hands out the same ids again. */
const nameOf = ({ id, task, input }: JobState) => JSON.stringify([id, task, input]);

/**
 * A form's latest run of a job. `start` never rejects: a failure is put in `failure`, or toasted if the form is gone.
 * It does nothing while the job runs.
 */
export function useJob<Name extends JobRoute>(name: Name, { preview, begun }: JobOptions = {}) {
  const job = shallowRef<{ state: Ref<JobState> }>();
  const result = shallowRef<ResultOf<Name>>();
  const failure = shallowRef<Failure>();
  const running = shallowRef(false);
  let latest: Promise<Ref<JobState>> | undefined;
  let left = false;

  async function cancel(): Promise<void> {
    // If the job never began or the server is away, nothing is left to cancel.
    if (running.value) await latest?.then(({ value }) => useJobs().cancel(value.id)).catch(() => {});
  }

  async function start(...input: Arguments<Name>): Promise<ResultOf<Name> | undefined> {
    if (preview) void cancel();
    else if (running.value) return undefined;
    return follow(begin(name, ...input));
  }

  async function follow(mine: Promise<Ref<JobState>>): Promise<ResultOf<Name> | undefined> {
    latest = mine;
    [job.value, result.value, failure.value, running.value] = [undefined, undefined, undefined, true];
    try {
      const state = await mine;
      if (mine === latest) job.value = { state };
      if (begun && !left) begun.value = nameOf(state.value);
      const outcome = await resultOf<Name>(state);
      if (!preview) await refreshQueries();
      if (mine === latest) return (result.value = outcome);
    } catch (error) {
      if (mine === latest) failure.value = toFailure(error);
      if (left && !preview) toastFailure(error);
    } finally {
      if (mine === latest) running.value = false;
      if (begun && !left) begun.value = undefined;
    }
    return undefined;
  }

  if (begun?.value) {
    const jobs = useJobs();
    watch(
      () => jobs.all.find((other) => nameOf(other) === begun.value),
      (found) => found && !latest && follow(Promise.resolve(jobs.track(found))),
      { immediate: true },
    );
  }

  onScopeDispose(() => {
    left = true;
    if (preview) void cancel();
  });
  const state = computed(() => job.value?.state.value);
  return proxyRefs({ state, result, failure, running, start, cancel });
}

/**
 * Keeps what a job works out current, as `useQuery` does for a route: it runs again when `input` changes, and when the
 * project has. Meanwhile the earlier result for the same input stays, marked `outdated`. A null input runs nothing.
 */
export function useJobResult<Name extends JobRoute>(name: Name, input: () => InputOf<Name> | null) {
  const [job, project] = [useJob(name, { preview: true }), useProject()];
  const asked = computed(() => JSON.stringify(input()));
  const basis = computed(() => `${project.summary?.entry} ${project.summary?.model?.run}`);
  const last = shallowRef<{ result: ResultOf<Name>; id: number; basis: string }>();
  let tried = '';
  let runs = 0;

  async function run(): Promise<void> {
    const [json, from, mine] = [asked.value, (tried = basis.value), ++runs];
    const result = await job.start(...([JSON.parse(json)] as Arguments<Name>));
    if (json !== asked.value || mine !== runs) return;
    last.value = result === undefined ? undefined : { result, id: job.state!.id, basis: from };
  }

  watch(
    asked,
    (json) => {
      [last.value, job.failure] = [undefined, undefined];
      return json === 'null' ? job.cancel() : run();
    },
    { immediate: true },
  );
  // A run is left to finish, or a steady flow of edits would never let one.
  watch([basis, () => job.running], () => {
    if (asked.value !== 'null' && !job.running && tried !== basis.value) void run();
  });
  return proxyRefs({
    state: computed(() => job.state),
    running: computed(() => job.running),
    failure: computed(() => job.failure),
    result: computed(() => last.value?.result),
    /** Of the job that gave `result`. */
    id: computed(() => last.value?.id),
    outdated: computed(() => !!last.value && last.value.basis !== basis.value),
    run,
  });
}

/** The last job of a task, whichever window started it and however long ago. */
export function useLatest<Name extends TaskName>(task: Name) {
  const jobs = useJobs();
  const state = computed(() => jobs.all.findLast((job): job is JobState<Name> => job.task === task));
  return proxyRefs({
    state,
    id: computed(() => state.value?.id),
    result: computed(() => state.value?.result),
    failure: computed(() => state.value?.failure),
    running: computed(() => !!state.value && !isOver(state.value)),
    cancel: () => state.value && jobs.cancel(state.value.id),
  });
}
