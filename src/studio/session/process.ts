// The entry of a job's own process. It does one task, reports, and exits.
import { constants, getPriority, setPriority } from 'node:os';
import { dieWithParent } from '../../processes.ts';
import type { Actor } from '../../project/annotators.ts';
import { withProject } from '../../project/open.ts';
import { type Failure, toFailure } from '../../text/message.ts';
import type { TrainingEvent } from '../../training/types.ts';
import type { Job, Progress } from '../jobs/job.ts';
import { type TaskContext, type TaskName, TASKS } from './tasks.ts';

export interface JobOrder {
  task: TaskName;
  input: unknown;
  path: string;
  actor: Actor;
  automatic: boolean;
}

export type JobReport =
  { progress: Progress } | { training: TrainingEvent } | { result: unknown } | { failure: Failure };

const cancel = new AbortController();
const report = (message: JobReport, then?: () => void) =>
  process.send!(message, undefined, undefined, () => then?.());

async function perform({ task, input, path, actor, automatic }: JobOrder): Promise<JobReport> {
  // A studio may run at a lower priority already, and only an administrator may raise one.
  if (automatic) setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  const job: Job = {
    progress: (progress) => report({ progress }),
    training: (training) => report({ training }),
    signal: cancel.signal,
    background: true,
  };
  const work = TASKS[task] as (context: TaskContext, input: unknown) => unknown;
  try {
    return { result: (await withProject(path, (project) => work({ project, actor, job }, input))) ?? null };
  } catch (error) {
    const failure = toFailure(error);
    if (failure.code === 'internal' && !cancel.signal.aborted) console.error(error);
    return { failure };
  }
}

dieWithParent();
// Ctrl+C in a terminal reaches the whole process group; the server says what becomes of its jobs.
process.on('SIGINT', () => {});
process.on('message', (message: JobOrder | 'cancel') => {
  if (message === 'cancel') cancel.abort();
  else void perform(message).then((outcome) => report(outcome, () => process.exit()));
});
