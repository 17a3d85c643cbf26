import { computed, type ComputedRef } from 'vue';
import type { JobState } from '../../../src/studio/jobs/runner.ts';
import type { TaskName } from '../../../src/studio/jobs/tasks.ts';
import { useJobs } from '../../stores/jobs.ts';

/** The last job of a task, which is still there after the screen was left. */
export function useLatest<Name extends TaskName>(task: Name): ComputedRef<JobState<Name> | undefined> {
  const jobs = useJobs();
  return computed(() => jobs.all.findLast((job): job is JobState<Name> => job.task === task));
}
