import { setImmediate } from 'node:timers/promises';
import type { Project } from './project.ts';

interface Waiting {
  work: () => void;
  resolve: () => void;
  reject: (error: unknown) => void;
}

/** Lets the edits that arrive together share one sync of the disk, which takes longer than all of them. */
export class GroupCommit {
  /** Resolves once no edit that has arrived is waiting. */
  flushed = Promise.resolve();
  private waiting: Waiting[] = [];

  constructor(private readonly project: Project) {}

  /** Resolves once `work` is on disk. If it fails, it alone is rolled back. */
  write<T>(work: () => T): Promise<T> {
    if (!this.waiting.length) this.flushed = this.flush(this.waiting);
    let result: T;
    return new Promise((resolve, reject) =>
      this.waiting.push({ work: () => void (result = work()), resolve: () => resolve(result), reject }),
    );
  }

  /** Edits join the `group` until it is written. */
  private async flush(group: Waiting[]): Promise<void> {
    try {
      await setImmediate();
      await this.project.untilWritable();
      this.project.write(() => group.forEach((one) => this.attempt(one)));
      // This does nothing to those that were rejected.
      for (const { resolve } of group) resolve();
    } catch (error) {
      for (const { reject } of group) reject(error);
    }
    this.waiting = [];
  }

  private attempt({ work, reject }: Waiting): void {
    const { project } = this;
    project.run('SAVEPOINT edit');
    try {
      work();
    } catch (error) {
      // A full disk ends the whole transaction.
      if (!project.db.inTransaction) throw error;
      project.run('ROLLBACK TO edit');
      reject(error);
    }
    project.run('RELEASE edit');
  }
}
