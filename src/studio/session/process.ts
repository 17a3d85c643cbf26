// The entry of a job's own process. It does one task, reports, and exits, but stays after a background update.
import { constants } from 'node:os';
import { dieWithParent, giveWay } from '../../processes.ts';
import type { Actor } from '../../project/annotators.ts';
import { openProject, withProject } from '../../project/open.ts';
import type { Project } from '../../project/project.ts';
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

/** `prepare` asks it to get ready for updates of the project at that path. */
export type JobMessage = JobOrder | { prepare: string } | 'cancel';

/** With `stays`, the job is over and the process waits for the next. */
export type JobReport =
  | { progress: Progress }
  | { training: TrainingEvent }
  | { committed: true }
  | { result: unknown; stays: boolean }
  | { failure: Failure };

const cancel = new AbortController();
const report = (message: JobReport, then?: () => void) =>
  process.send!(message, undefined, undefined, () => then?.());

const stepBack = () => giveWay(process.pid, constants.priority.PRIORITY_BELOW_NORMAL);

/** What updates keep in memory belongs to one connection. */
let kept: Project | undefined;
const keptOpen = (path: string): Project => (kept ??= openProject(path));

async function prepare(path: string): Promise<void> {
  try {
    stepBack();
    await (await import('./updates.ts')).prepareUpdates(keptOpen(path));
  } catch {
    // The update itself fails in the same way, and reports it.
  }
}

async function perform({ task, input, path, actor, automatic }: JobOrder): Promise<JobReport> {
  if (automatic) stepBack();
  const job: Job = {
    progress: (progress) => report({ progress }),
    training: (training) => report({ training }),
    committed: () => report({ committed: true }),
    signal: cancel.signal,
    background: true,
  };
  const work = TASKS[task] as (context: TaskContext, input: unknown) => unknown;
  try {
    const run = (project: Project) => work({ project, actor, job }, input);
    const result = await (task === 'update' ? run(keptOpen(path)) : withProject(path, run));
    return { result: result ?? null, stays: task === 'update' && !cancel.signal.aborted };
  } catch (error) {
    const failure = toFailure(error);
    if (failure.code === 'internal' && !cancel.signal.aborted) console.error(error);
    return { failure };
  }
}

dieWithParent();
// Ctrl+C in a terminal may reach the whole process group; the server says what becomes of its jobs.
process.on('SIGINT', () => {});
let queue = Promise.resolve();
process.on('message', (message: JobMessage) => {
  if (message === 'cancel') return cancel.abort();
  queue = queue.then(async () => {
    if ('prepare' in message) return prepare(message.prepare);
    const outcome = await perform(message);
    report(outcome, 'stays' in outcome && outcome.stays ? undefined : () => process.exit());
  });
});
