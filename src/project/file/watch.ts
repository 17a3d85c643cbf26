import { closeSync, existsSync, openSync, rmSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import Database from 'better-sqlite3';
import { attempt } from '../../attempt.ts';
import { saveFile } from '../../destination.ts';
import { dieIfOrphaned } from '../../processes.ts';
import { ensureLink, inodeOf, type Link, pathOf, removeLink } from './links.ts';
import { tellOfMove } from './notices.ts';
import {
  exclusively,
  moveLogTo,
  presentNameOf,
  realPathOf,
  recover,
  recoveryPathFor,
  rescueIfOverwritten,
} from './recovery.ts';
import { forwardIn } from './rescue.ts';
import { checkpointWithShadow, dropShadow, hasRoomForShadow, makeShadow, shadowState } from './shadow.ts';
import { checkpointFrames, saltOf } from './wal.ts';

/** As in SQLite, whose own checkpoints are off because they would pass the shadow by. */
const FRAMES_PER_CHECKPOINT = 1000;
/** After a reader was in the way. */
const FRAMES_PER_RETRY = 100;

/** Moves the log's pages into the file and empties it. False if a reader or a writer was in the way. */
export function emptyLog(db: Database.Database, patienceMs = 0): boolean {
  const usual = db.pragma('busy_timeout', { simple: true }) as number;
  db.pragma(`busy_timeout = ${patienceMs}`);
  try {
    return db.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) === 0;
  } finally {
    db.pragma(`busy_timeout = ${usual}`);
  }
}

/** Keeps track of the file under one connection, whatever is done to its name. */
export class FileWatch {
  /** Where the file is now. */
  path: string;
  /** Set once this connection can no longer keep anything: the project to open in its place. */
  successor?: string;
  /** Tells the file from any other on its disk. Inodes are reused, so the time counts too. */
  readonly birth: string;
  private link: Link;
  private readonly device: bigint;
  /** The write-ahead log's inode. A project on a network share has none. */
  private log?: bigint;
  private logFile?: number;
  private moved = false;
  private checkpointTriedAt = 0;
  private shadowFailed = false;

  /** @param isChild Its parent has the project open too, for as long as it lives. */
  constructor(
    private readonly db: Database.Database,
    private readonly isChild = false,
    path = db.name,
  ) {
    this.path = resolve(path);
    const { ino, dev, birthtimeNs } = statSync(this.path, { bigint: true });
    this.birth = `${ino} ${birthtimeNs}`;
    [this.link, this.device] = [{ base: realPathOf(this.path), inode: ino }, dev];
  }

  /** A name by which another thread or process opens this very file, even if it has moved by then. */
  get handle(): string {
    return pathOf(this.link);
  }

  get hasLog(): boolean {
    return this.log !== undefined;
  }

  /** Call it once the connection has read the file, and before it writes. */
  noteLog(): void {
    this.log = inodeOf(`${this.link.base}-wal`);
    if (!this.hasLog) return;
    this.logFile = openSync(`${this.link.base}-wal`, 'r');
    ensureLink(this.link);
  }

  private isAt = (base: string) => inodeOf(base) === this.link.inode;
  private hasLogAt = (base: string) => this.log !== undefined && inodeOf(`${base}-wal`) === this.log;
  private isInPlace = () =>
    this.isAt(this.link.base) && (this.log === undefined || this.hasLogAt(this.link.base));

  /** Whether another program has written into the file. If so, the work is in `successor` from now on. */
  isOverwritten(): boolean {
    if (this.logFile === undefined) return false;
    const leaveFor = (path: string) => {
      if (!this.successor) tellOfMove(this.path, (this.successor = path));
    };
    if (this.isInPlace()) rescueIfOverwritten(this.link.base, leaveFor);
    const path = forwardIn(this.logFile);
    if (path) leaveFor(path);
    return path !== undefined;
  }

  /** A connection cannot make a checkpoint inside its own transaction, so another holds the lock. Nothing is done if that is taken. */
  private whileLocked(work: (base: string) => void): void {
    if (this.successor || this.isOverwritten() || !this.followName()) return;
    const { base } = this.link;
    const lock = new Database(base, { fileMustExist: true, timeout: 0 });
    try {
      if (this.isInPlace() && attempt(() => lock.exec('BEGIN IMMEDIATE'))) work(base);
    } finally {
      lock.close();
    }
  }

  /** Moves as much of the log into the file as others allow. After a failure it is still in the log. */
  checkpoint(): void {
    attempt(() => {
      const { log, checkpointed } = checkpointFrames(this.db, 'NOOP');
      if (checkpointed < log) this.whileLocked((base) => checkpointWithShadow(this.db, base));
    });
  }

  /** Call it after each commit. */
  checkpointIfDue(): void {
    const log = (this.hasLog && attempt(() => checkpointFrames(this.db, 'NOOP').log)) || 0;
    if (log < this.checkpointTriedAt) this.checkpointTriedAt = 0;
    if (log < Math.max(FRAMES_PER_CHECKPOINT, this.checkpointTriedAt + FRAMES_PER_RETRY)) return;
    this.checkpointTriedAt = log;
    this.checkpoint();
  }

  /** Makes a shadow if there is none. It takes as long as copying the file. `isWanted` is asked under the write lock. */
  keepShadow(isWanted: () => boolean): void {
    const lacksOne = () => this.isInPlace() && shadowState(this.link.base) === 'none' && isWanted();
    if (this.shadowFailed || !this.hasLog || !existsSync(this.handle) || !lacksOne()) return;
    try {
      if (!hasRoomForShadow(this.link.base)) return;
      // This changes nothing, but gives the log a header for the stamp to name.
      if (saltOf(`${this.link.base}-wal`) === undefined)
        this.db.pragma(`user_version = ${this.db.pragma('user_version', { simple: true }) as number}`);
      this.whileLocked((base) => lacksOne() && makeShadow(this.db, base));
    } catch {
      this.shadowFailed = true;
    }
  }

  /** Call it before `emptyLog`. */
  dropShadow(): void {
    const { base } = this.link;
    if (this.isAt(base) || this.hasLogAt(base)) dropShadow(base);
  }

  /** Makes sure that all that is committed will be found again. Call it outside a transaction. */
  follow(): void {
    if (this.successor || this.isOverwritten() || this.followName()) return;
    const { base } = this.link;
    this.dropShadow();
    // A file that was moved out of sight gets its work too.
    const whole = attempt(() => emptyLog(this.db, 2000));
    const found = this.isAt(base) ? base : presentNameOf(this.link, this.device);
    const successor = (whole && found) || this.saveCopy();
    if (!this.isAt(base) && this.hasLogAt(base))
      for (const suffix of ['-wal', '-shm']) rmSync(base + suffix, { force: true });
    removeLink(this.link);
    this.successor = successor;
    if (successor !== base) tellOfMove(this.path, successor);
  }

  private saveCopy(): string {
    const out = recoveryPathFor(this.link.base);
    saveFile({ out }, (partial) => this.db.prepare('VACUUM INTO ?').run(partial));
    return out;
  }

  /** False if the file and its log cannot both be given a name. */
  private followName(): boolean {
    if (!this.isInPlace()) return this.log !== undefined && exclusively(() => this.moveOn());
    // With no link to say whose the log is, it is kept empty.
    if (this.log === undefined || ensureLink(this.link)) return true;
    this.dropShadow();
    emptyLog(this.db);
    return true;
  }

  private moveOn(): boolean {
    const { link } = this;
    if (this.isAt(link.base)) return this.isInPlace();
    const hasLog = this.hasLogAt(link.base);
    const base =
      presentNameOf(link, this.device) ?? (hasLog && existsSync(pathOf(link)) ? recover(link) : undefined);
    if (!base) return false;
    // Another process may have moved the log already, or the whole folder may have moved.
    if (hasLog && !existsSync(pathOf({ ...link, base }))) moveLogTo(link, base);
    if (!this.hasLogAt(base)) return false;
    removeLink(link);
    const from = this.path;
    [this.path, this.link, this.moved] = [base, { ...link, base }, true];
    ensureLink(this.link);
    tellOfMove(from, base);
    return true;
  }

  /** @param wrote A connection that only read makes no copy of a project that was deleted. */
  close(wrote: boolean): void {
    try {
      if (wrote) this.follow();
      else if (!this.successor && !this.isOverwritten() && !this.isInPlace()) this.followName();
      // The last connection to close makes a checkpoint of its own, which must find nothing left to do.
      if (this.isChild) dieIfOrphaned();
      else if (this.isInPlace() && shadowState(this.link.base) === 'intact') this.checkpoint();
    } finally {
      this.db.close();
      if (this.logFile !== undefined) closeSync(this.logFile);
      this.logFile = undefined;
    }
    // SQLite leaves the log of a file that has moved. A connection by the new name puts it away.
    if (this.moved && this.isInPlace()) {
      const again = new Database(this.link.base, { fileMustExist: true });
      attempt(() => again.pragma('user_version'));
      again.close();
    }
    if (existsSync(`${this.link.base}-wal`)) return;
    attempt(() => dropShadow(this.link.base));
    removeLink(this.link);
  }
}
