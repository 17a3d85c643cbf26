import { z } from 'zod';
import type { TaskInput, TaskName } from '../../studio/session/tasks.ts';
import { id, nothing } from '../fields.ts';
import { route } from '../route.ts';

/** A route that starts a task and answers at once. The job's further states come as events. */
export const jobRoute = <Name extends TaskName, Input extends z.ZodType<TaskInput<Name>>>(
  task: Name,
  input: Input,
) => route('lead', input, ({ session, actor }, value) => session.jobs.start(task, value, actor));

export const jobRoutes = {
  'jobs/list': route('lead', nothing, ({ session }) => session.jobs.list()),
  'jobs/cancel': route('lead', z.object({ job: id }), ({ session }, { job }) => session.jobs.cancel(job)),
};
