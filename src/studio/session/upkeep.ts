import { moveBackups } from '../../project/backups.ts';
import { deadImports } from '../../project/imports.ts';
import type { Project } from '../../project/project.ts';
import { getSetting } from '../../project/settings.ts';
import { keepShadow, spaceToGive } from '../../project/space.ts';
import { backupIsDue } from '../safety.ts';
import type { JobRunner } from './runner.ts';

const BACKUP_LOOK_EVERY_MS = 120_000;

/** Looks after an open project's file: its whereabouts, its backups, and what is left over in it. */
export class Upkeep {
  private readonly purges: number;
  private path: string;
  private backupLookedAt = performance.now();
  /** What the last sweep set out from, so that one that fails is not tried again and again. */
  private swept = '';

  constructor(
    private readonly project: Project,
    private readonly jobs: JobRunner,
    private readonly start: (task: 'sweep' | 'backup') => void,
  ) {
    this.purges = getSetting(project, 'purges');
    this.path = project.path;
    keepShadow(project);
  }

  /** Gives the path to open afresh, if all that is kept in memory is void. */
  tend(): string | undefined {
    const { project } = this;
    project.file.follow();
    if (project.file.successor) return project.file.successor;
    const from = this.path;
    this.path = project.path;
    moveBackups(project, from);
    if (this.jobs.isBusyWith('purge')) return undefined;
    if (getSetting(project, 'purges') !== this.purges) return project.path;
    keepShadow(project);
    this.sweepIfDue();
    this.backUpIfDue();
    return undefined;
  }

  private sweepIfDue(): void {
    if (this.jobs.isBusyWith('sweep')) return;
    // Any job that writes gives space back as it ends.
    const space = this.jobs.isIdle() && spaceToGive(this.project);
    const due = [...deadImports(this.project), ...(space ? [`${space} pages`] : [])].join();
    if (due && due !== this.swept) this.start('sweep');
    if (due || this.jobs.isIdle()) this.swept = due;
  }

  private backUpIfDue(): void {
    if (performance.now() - this.backupLookedAt < BACKUP_LOOK_EVERY_MS) return;
    this.backupLookedAt = performance.now();
    if (!this.jobs.isBusyWith('backup') && backupIsDue(this.project)) this.start('backup');
  }
}
