import type { ChildProcess } from 'node:child_process';
import { attempt } from '../../attempt.ts';
import type { Actor } from '../../project/annotators.ts';
import type { Failure } from '../../text/message.ts';
import type { TrainingEvent } from '../../training/types.ts';
import type { Progress } from '../jobs/job.ts';
import type { JobOrder, JobReport } from './process.ts';
import { forkJob, Standby } from './standby.ts';
import type { TaskInput, TaskName, TaskResult } from './tasks.ts';

export interface JobState<Name extends TaskName = TaskName> {
  id: number;
  task: Name;
  input: unknown;
  /** It stood in the queue behind another. */
  waited?: boolean;
  /** Started by the studio itself, not by a person. */
  automatic: boolean;
  state: 'queued' | 'running' | 'done' | 'failed' | 'cancelled';
  progress?: Progress;
  /** All that the trainer has reported so far. */
  training: TrainingEvent[];
  /** What it has changed is already there for others to see. */
  committed?: boolean;
  result?: TaskResult<Name>;
  failure?: Failure;
}

interface Tracked {
  job: JobState;
  actor: Actor;
  child?: ChildProcess;
  cancelled?: boolean;
  timer?: NodeJS.Timeout;
}

/** Jobs in one lane run one after another. A task that is not listed is a lane of its own. */
const LANES: Partial<Record<TaskName, string>> = {
  train: 'model',
  improve: 'model',
  update: 'model',
  crossValidate: 'model',
  forecast: 'model',
  import: 'corpus',
  deal: 'corpus',
  undoDeal: 'corpus',
  sweep: 'corpus',
  purge: 'corpus',
};
const laneOf = ({ job }: Tracked) => LANES[job.task] ?? job.task;

const FINISHED_KEPT = 30;
const REPORT_EVERY_MS = 100;
/** A trainer stops when told and records why. Other work cannot hear, and is safe to kill at any moment. */
const GRACE_MS = 3000;

const DIED: Failure = {
  text: {
    en: 'The job stopped unexpectedly, perhaps for lack of memory. The project is unharmed; try again.',
    ja: '処理が途中で終了しました。メモリ不足の可能性があります。プロジェクトは無事です。もう一度お試しください。',
  },
};

export const isOver = ({ state }: JobState): boolean => state !== 'queued' && state !== 'running';

/** Runs each job in a process of its own, so that neither its load nor its crash reaches the annotator. */
export class JobRunner {
  private tracked: Tracked[] = [];
  private lastId = 0;
  private readonly standby = new Standby();

  constructor(
    /** Gives the handle by which a job opens the project. */
    private readonly handle: () => string,
    private readonly onChange: (job: JobState) => void,
  ) {}

  list = (): JobState[] => this.tracked.map(({ job }) => job);

  /** The first job that a person started and that has yet to end. */
  awaited = (): JobState | undefined => this.list().find((job) => !job.automatic && !isOver(job));

  isBusyWith = (task: TaskName): boolean => this.list().some((job) => job.task === task && !isOver(job));

  isIdle = (): boolean => this.list().every(isOver);

  start<Name extends TaskName>(
    task: Name,
    input: TaskInput<Name>,
    actor: Actor,
    automatic = false,
  ): JobState<Name> {
    const job: JobState<Name> = { id: ++this.lastId, task, input, automatic, state: 'queued', training: [] };
    const over = this.tracked.filter((other) => isOver(other.job));
    const old = new Set(over.slice(0, -FINISHED_KEPT));
    // Screens show the last job of each task, however many others have run since.
    for (const last of new Map(over.map((other) => [other.job.task, other])).values()) old.delete(last);
    this.tracked = [...this.tracked.filter((other) => !old.has(other)), { job, actor }];
    this.launchDue();
    if (job.waited) this.onChange(job);
    return job;
  }

  /** Has a process get ready for the background update that is to come. */
  expectUpdate(): void {
    if (!this.isBusyWith('update') && !this.isBusyWith('purge')) this.standby.prepare(this.handle());
  }

  cancel(id: number): void {
    const tracked = this.tracked.find(({ job }) => job.id === id);
    if (!tracked || isOver(tracked.job)) return;
    tracked.cancelled = true;
    const { child } = tracked;
    if (!child) return this.finish(tracked);
    const trains = laneOf(tracked) === 'model' || tracked.job.training.length > 0;
    if (trains && child.connected) child.send('cancel', () => {});
    setTimeout(() => child.kill('SIGKILL'), trains ? GRACE_MS : 0).unref();
  }

  /** Cancels everything, and waits until no process has the project open. */
  async close(): Promise<void> {
    const exits = this.tracked.flatMap(({ child }) =>
      child ? new Promise((resolve) => child.once('close', resolve)) : [],
    );
    for (const { id } of this.list().reverse()) this.cancel(id);
    await Promise.all([...exits, this.standby.dismiss()]);
  }

  private launchDue(): void {
    for (const tracked of this.tracked) {
      const busy = this.tracked.some(
        (other) => other.job.state === 'running' && laneOf(other) === laneOf(tracked),
      );
      if (tracked.job.state !== 'queued') continue;
      if (busy) tracked.job.waited = true;
      else this.launch(tracked);
    }
  }

  private launch(tracked: Tracked): void {
    const { job } = tracked;
    // What the waiting process holds would outlive the purge.
    if (job.task === 'purge') void this.standby.dismiss();
    // With no memory left, `fork` throws. With no file descriptor left, its child has no channel and soon closes.
    const child = (job.task === 'update' && this.standby.take()) || attempt(forkJob);
    if (!child) return this.finish(tracked);
    tracked.child = child;
    job.state = 'running';
    const onClose = () => this.finish(tracked);
    const onReport = (report: JobReport) => {
      if ('training' in report) job.training.push(report.training);
      else Object.assign(job, 'result' in report ? { result: report.result } : report);
      if ('stays' in report && report.stays) {
        // A cancel is on its way to it, and would hit the next job.
        if (tracked.cancelled) return void child.kill('SIGKILL');
        this.standby.keep(child.off('message', onReport).off('close', onClose));
        this.finish(tracked);
      } else if ('committed' in report) this.announce(tracked);
      else tracked.timer ??= setTimeout(() => this.announce(tracked), REPORT_EVERY_MS);
    };
    child.on('message', onReport).on('close', onClose);
    const { task, input, automatic } = job;
    if (child.connected)
      child.send({ task, input, automatic, actor: tracked.actor, path: this.handle() } satisfies JobOrder);
    this.announce(tracked);
  }

  private finish(tracked: Tracked): void {
    const { job } = tracked;
    tracked.child = undefined;
    job.state = 'result' in job ? 'done' : tracked.cancelled ? 'cancelled' : 'failed';
    job.failure = job.state === 'failed' ? (job.failure ?? DIED) : undefined;
    this.announce(tracked);
    this.launchDue();
  }

  private announce(tracked: Tracked): void {
    clearTimeout(tracked.timer);
    tracked.timer = undefined;
    this.onChange(tracked.job);
  }
}
