import { leadOf } from '../../project/annotators.ts';
import { tell } from '../../project/file/notices.ts';
import { GroupCommit } from '../../project/group-commit.ts';
import { fileIdOf } from '../../project/identity.ts';
import { countCorrectionsSince, lastEntryId, type Touched, touchedSince } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { lastRunLogId } from '../../project/runs.ts';
import { getSetting } from '../../project/settings.ts';
import { toFailure } from '../../text/message.ts';
import { Workspace } from '../cache/workspace.ts';
import { type DevScores, scoresToShow } from '../models/dev-scores.ts';
import { completeGold } from '../models/score.ts';
import { type Purged, purgeNotice } from '../purge.ts';
import { rankingInputs } from '../queue/rank.ts';
import { Searcher } from '../search/searcher.ts';
import { isOver, JobRunner, type JobState } from './runner.ts';
import type { TaskName } from './tasks.ts';
import { isUpdateDue } from './update-due.ts';
import { Upkeep } from './upkeep.ts';

export type SessionEvent =
  | { type: 'job'; job: JobState }
  /** The log grew, here or in another process. After an import or a deal, `sentences` is not all. */
  | ({ type: 'changed' } & Touched)
  /** Another model makes the suggestions, or its ranking is ready: items not yet shown are worth fetching again. */
  | { type: 'model'; run: number | null };

const LEARNING: TaskName[] = ['train', 'improve', 'update'];
/** After so many, an update is likely enough to get ready for. */
const CORRECTIONS_TO_PREPARE = 3;
const WATCH_EVERY_MS = 1000;

/** A project that is open in the studio: its workspace, its jobs, and the learning that goes on by itself. */
export class Session extends Workspace {
  /** Stays with this file through restarts and renames. A copy or a restored backup has another. */
  readonly uid: string;
  /** How many imports had been purged when the project was opened. The next purge ends this session. */
  readonly purges = getSetting(this.project, 'purges');
  readonly jobs: JobRunner;
  /** Called when all that this session holds is void, with the path to open afresh. */
  onVoid?: (path: string) => void;
  readonly edits = new GroupCommit(this.project);
  readonly search = new Searcher(() => this.project.file.handle);
  private readonly watch = setInterval(() => {
    this.tendFile();
    this.notice();
  }, WATCH_EVERY_MS).unref();
  private readonly upkeep: Upkeep;
  private seen: { entry: number; run: number | null; ranked: string };
  /** What automatic jobs last set out from, so that one that fails is not tried again and again. */
  private readonly tried = { update: 0, rank: '', score: '' };
  private closed = false;
  private noticing?: NodeJS.Immediate;

  constructor(
    project: Project,
    private readonly emit: (event: SessionEvent) => void,
    uid = fileIdOf(project),
  ) {
    super(project);
    this.uid = uid;
    this.seen = this.look();
    this.jobs = new JobRunner(
      () => project.file.handle,
      (job) => {
        if (this.closed) return;
        emit({ type: 'job', job });
        if (!isOver(job)) return job.committed ? this.notice() : undefined;
        // This session ends with a purge, and the job's result with it.
        if (job.task === 'purge' && job.result) tell(purgeNotice(job.result as Purged));
        this.tendFile();
        this.notice();
      },
    );
    this.upkeep = new Upkeep(project, this.jobs, (task) => this.startAutomatic(task));
  }

  private look() {
    const { project } = this;
    return {
      entry: lastEntryId(project),
      run: getSetting(project, 'activeRun'),
      ranked: getSetting(project, 'ranked'),
    };
  }

  /** One look serves all the calls that end in this turn of the event loop. */
  noticeSoon(): void {
    this.noticing ??= setImmediate(() => {
      this.noticing = undefined;
      this.notice();
    });
  }

  private notice(): void {
    this.unasked(() => {
      const hasGrown = this.seen.entry !== lastEntryId(this.project);
      this.tellChanges();
      this.rankIfDue();
      this.updateIfDue();
      if (hasGrown) this.prepareIfDue();
    });
  }

  /** A locked file or a lost disk must not end the server. Whoever makes the next request is told the cause. */
  private unasked(work: () => void): void {
    try {
      if (!this.closed) work();
    } catch (error) {
      if (toFailure(error).code === 'internal') console.error(error);
    }
  }

  private tellChanges(): void {
    const [before, now] = [this.seen, this.look()];
    if (now.entry !== before.entry)
      this.emit({ type: 'changed', ...touchedSince(this.project, before.entry) });
    if (now.run !== before.run || now.ranked !== before.ranked) this.emit({ type: 'model', run: now.run });
    this.seen = now;
  }

  private rankIfDue(): void {
    const inputs = rankingInputs(this.project);
    if (inputs === this.seen.ranked || inputs === this.tried.rank || this.jobs.isBusyWith('rank')) return;
    this.tried.rank = inputs;
    this.startAutomatic('rank');
  }

  private updateIfDue(): void {
    if (!getSetting(this.project, 'learnAsYouGo') || LEARNING.some(this.jobs.isBusyWith)) return;
    const since = Math.max(this.tried.update, lastRunLogId(this.project));
    if (!isUpdateDue(this.project, since)) return;
    this.tried.update = this.seen.entry;
    this.startAutomatic('update');
  }

  private prepareIfDue(): void {
    const { project } = this;
    const isLikely = countCorrectionsSince(project, lastRunLogId(project)) >= CORRECTIONS_TO_PREPARE;
    if (isLikely && getSetting(project, 'learnAsYouGo')) this.jobs.expectUpdate();
  }

  /** The models' dev scores. Those that dev has outgrown are worked out again only now that somebody looks. */
  devScores(): DevScores {
    const dev = completeGold([...this.gold.current().sentences.values()], 'dev');
    const { scores, due } = scoresToShow(this.project, dev);
    if (due && due !== this.tried.score && !this.jobs.isBusyWith('score')) {
      this.tried.score = due;
      this.startAutomatic('score');
    }
    return scores;
  }

  private startAutomatic(task: 'rank' | 'update' | 'score' | 'sweep' | 'backup'): void {
    this.jobs.start(task, {}, leadOf(this.project, 'studio'), true);
  }

  private tendFile(): void {
    this.unasked(() => {
      const path = this.upkeep.tend();
      if (path) this.onVoid?.(path);
    });
  }

  async close(): Promise<void> {
    this.closed = true;
    clearInterval(this.watch);
    await Promise.all([this.jobs.close(), this.search.close(), this.edits.flushed]);
    this.project.close();
  }
}
