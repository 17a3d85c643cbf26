import { setTimeout } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { dieIfOrphaned, sleep } from '../processes.ts';
import { KiremeError } from '../text/message.ts';
import { FileWatch } from './file/watch.ts';

const LOCK_PATIENCE_MS = 15_000;
const SLICE_MS = 20;
const PAUSE_MS = 1.5;

const leftError = (successor: string) =>
  new KiremeError(
    {
      en: `The project's file was taken away or overwritten, so this was not saved. The work so far is in ${successor}.`,
      ja: `プロジェクトのファイルがなくなったか上書きされたため、この変更は保存されていません。ここまでの作業内容は ${successor} にあります。`,
    },
    'unavailable',
  );

const overwrittenError = (successor: string) =>
  new KiremeError(
    {
      en: `The project's file was overwritten just as this was being saved. All earlier work is in ${successor}.`,
      ja: `この変更の保存中に、プロジェクトのファイルが上書きされました。それより前の作業内容はすべて ${successor} にあります。`,
    },
    'unavailable',
  );

/** One connection to a project file. Only this room runs SQL on it. */
export class Project {
  /** Whether this connection has committed anything. */
  wrote = false;
  /** Set on a copy in memory of a project that cannot be written: what any write fails with. */
  refusal?: KiremeError;
  private readonly statements = new Map<string, Database.Statement>();

  constructor(
    readonly db: Database.Database,
    readonly file = new FileWatch(db),
  ) {}

  /** It changes if the file is moved. Another thread or process opens `file.handle`. */
  get path(): string {
    return this.file.path;
  }

  private statement(sql: string): Database.Statement {
    let statement = this.statements.get(sql);
    if (!statement) this.statements.set(sql, (statement = this.db.prepare(sql)));
    return statement;
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.statement(sql).all(...values) as Row[];
  }

  get<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.statement(sql).get(...values) as Row | undefined;
  }

  /** Rows as arrays, which come twice as fast as objects: for scans of the whole corpus. */
  tuples<Row extends unknown[]>(sql: string, ...values: unknown[]): Row[] {
    return this.statement(sql)
      .raw()
      .all(...values) as Row[];
  }

  /** The first column of each row. */
  column<Value>(sql: string, ...values: unknown[]): Value[] {
    return this.statement(sql)
      .pluck()
      .all(...values) as Value[];
  }

  /** The first column of the first row. */
  value<Value>(sql: string, ...values: unknown[]): Value | undefined {
    return this.statement(sql)
      .pluck()
      .get(...values) as Value | undefined;
  }

  /** Gives the id of the last inserted row. */
  run(sql: string, ...values: unknown[]): number {
    return Number(this.statement(sql).run(...values).lastInsertRowid);
  }

  /** Runs `work` on one unchanging state of the project, whatever others write meanwhile. */
  read<T>(work: () => T): T {
    return this.db.inTransaction ? work() : this.db.transaction(work)();
  }

  /** Runs `work` as one transaction. When this returns it is on disk, in a file that can be found. */
  write<T>(work: () => T): T {
    if (this.db.inTransaction) return work();
    const result = this.transact(work);
    this.file.follow();
    return result;
  }

  /** As `write`, for what is not worth a sync of its own. The next durable commit syncs it too. */
  writeUnsynced<T>(work: () => T): T {
    if (this.db.inTransaction) return work();
    // Only a write-ahead log stays sound through a power cut without it.
    if (!this.file.hasLog) return this.transact(work);
    this.db.pragma('synchronous = NORMAL');
    try {
      return this.transact(work);
    } finally {
      this.db.pragma('synchronous = EXTRA');
    }
  }

  private transact<T>(work: () => T): T {
    this.checkFile();
    this.lock();
    try {
      const result = work();
      dieIfOrphaned();
      // What was made from another file's pages must not reach the log.
      this.checkFile();
      this.run('COMMIT');
      this.wrote = true;
      // Another process may have rescued the project a moment before this commit.
      if (this.file.isOverwritten()) throw overwrittenError(this.file.successor!);
      this.file.checkpointIfDue();
      return result;
    } catch (error) {
      if (this.db.inTransaction) this.run('ROLLBACK');
      throw error;
    }
  }

  private checkFile(): void {
    if (this.refusal) throw this.refusal;
    if (this.file.successor || this.file.isOverwritten()) throw leftError(this.file.successor!);
  }

  /** Runs a job's `steps` in short, unsynced transactions, pausing between them so that edits get the one write lock. */
  writeInSlices(steps: Iterator<unknown>): void {
    const slice = () => {
      const until = performance.now() + SLICE_MS;
      while (performance.now() < until) if (steps.next().done) return 'done';
      return 'more';
    };
    try {
      while (this.writeUnsynced(slice) === 'more') sleep(PAUSE_MS);
    } finally {
      steps.return?.();
    }
  }

  /** Waits out another connection's long transaction, such as a deal, and leaves this thread free meanwhile. */
  async untilWritable(): Promise<void> {
    const start = performance.now();
    for (;;) {
      this.checkFile();
      if (this.lock(start, 2 * SLICE_MS)) return void this.run('ROLLBACK');
      await setTimeout(1);
    }
  }

  /**
   * SQLite's own busy handler backs off to 100 ms, and so would miss the pauses between a job's slices.
   * @param blocks For how long after `start` it may block the thread. Then it gives false.
   */
  private lock(start = performance.now(), blocks = Infinity): boolean {
    this.db.pragma('busy_timeout = 0');
    try {
      while (!this.tryLock(start + LOCK_PATIENCE_MS)) {
        if (performance.now() - start > blocks) return false;
        sleep(0.4);
      }
      return true;
    } finally {
      this.db.pragma(`busy_timeout = ${LOCK_PATIENCE_MS}`);
    }
  }

  private tryLock(until: number): boolean {
    try {
      this.run('BEGIN IMMEDIATE');
      return true;
    } catch (error) {
      const busy = error instanceof Database.SqliteError && error.code.startsWith('SQLITE_BUSY');
      if (busy && performance.now() < until) return false;
      throw error;
    }
  }

  close(): void {
    if (this.db.open) this.file.close(this.wrote);
  }
}
