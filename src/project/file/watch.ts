import { existsSync, rmSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import Database from 'better-sqlite3';
import { attempt } from '../../attempt.ts';
import { saveFile } from '../../destination.ts';
import { ensureLink, inodeOf, type Link, pathOf, removeLink } from './links.ts';
import { tellOfMove } from './notices.ts';
import { exclusively, moveLogTo, presentNameOf, realPathOf, recover, recoveryPathFor } from './recovery.ts';

/** Moves the log's pages into the file and empties it. False if a reader or a writer was in the way. */
export function checkpoint(db: Database.Database, patienceMs = 0): boolean {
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
  private moved = false;

  constructor(private readonly db: Database.Database) {
    this.path = resolve(db.name);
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
    if (this.hasLog) ensureLink(this.link);
  }

  private isAt = (base: string) => inodeOf(base) === this.link.inode;
  private hasLogAt = (base: string) => this.log !== undefined && inodeOf(`${base}-wal`) === this.log;
  private isInPlace = () =>
    this.isAt(this.link.base) && (this.log === undefined || this.hasLogAt(this.link.base));

  /** Makes sure that all that is committed will be found again. Call it outside a transaction. */
  follow(): void {
    if (this.successor || this.followName()) return;
    const { base } = this.link;
    // A file that was moved out of sight gets its work too.
    const whole = attempt(() => checkpoint(this.db, 2000));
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
    if (this.log !== undefined && !ensureLink(this.link)) checkpoint(this.db);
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
      else if (!this.successor && !this.isInPlace()) this.followName();
    } finally {
      this.db.close();
    }
    // SQLite leaves the log of a file that has moved. A connection by the new name puts it away.
    if (this.moved && this.isInPlace()) {
      const again = new Database(this.link.base, { fileMustExist: true });
      attempt(() => again.pragma('user_version'));
      again.close();
    }
    if (!existsSync(`${this.link.base}-wal`)) removeLink(this.link);
  }
}
