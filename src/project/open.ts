import { randomUUID } from 'node:crypto';
import { closeSync, existsSync, openSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'better-sqlite3';
import { attempt } from '../attempt.ts';
import { saveFile } from '../destination.ts';
import { ensureFolder } from '../folders.ts';
import { APPLICATION_ID } from '../project-files.ts';
import type { FieldGroup, Standard } from '../text/corpus.ts';
import { KiremeError, located, toFailure } from '../text/message.ts';
import { addAnnotator } from './annotators.ts';
import { backUp, deleteBackup } from './backups.ts';
import { inodeOf, parseLink } from './file/links.ts';
import { locate, settle } from './file/recovery.ts';
import { FileWatch } from './file/watch.ts';
import { sweepImports } from './imports.ts';
import { openInMemory } from './in-memory.ts';
import { isOnNetwork, isWritable } from './place.ts';
import { Project } from './project.ts';
import { sweepRuns } from './runs.ts';
import { checkFormat, foreignError, migrate, needsMigration } from './schema.ts';
import { putSetting } from './settings.ts';
import { giveSpaceBack } from './space.ts';

const NO_SPACE = [
  'ENOSPC',
  'EDQUOT',
  'SQLITE_FULL',
  'SQLITE_IOERR_SHMSIZE',
  'SQLITE_IOERR_SHMOPEN',
  'SQLITE_IOERR_WRITE',
];
const OPENING_TRIES = 3;
const CHANGING = {
  en: 'The file keeps being replaced. Stop the program that does so, and try again.',
  ja: 'ファイルが繰り返し置き換えられています。そのプログラムを止めてから、やり直してください。',
};
const OVERWRITTEN = {
  en: 'Another program has overwritten the file. Try again in the recovery copy.',
  ja: 'ほかのプログラムがファイルを上書きしました。復旧用のコピーでやり直してください。',
};

function refuseIfTaken(path: string): void {
  if (existsSync(path)) {
    throw new KiremeError({
      en: `${path} already exists. Open it, or choose another name.`,
      ja: `${path} はすでにあります。それを開くか、別の名前にしてください。`,
    });
  }
}

export function createProject(path: string, standard: Standard, annotates: FieldGroup[] = []): Project {
  refuseIfTaken(path);
  settle(path);
  ensureFolder(dirname(path));
  closeSync(openSync(path, 'wx'));
  const project = new Project(new Database(path));
  try {
    // It can be set only before the first table.
    project.db.pragma('auto_vacuum = INCREMENTAL');
    configure(project);
    project.file.noteLog();
    project.write(() => {
      project.db.pragma(`application_id = ${APPLICATION_ID}`);
      migrate(project);
      putSetting(project, 'uid', randomUUID());
      putSetting(project, 'standard', standard);
      putSetting(project, 'annotates', annotates);
      addAnnotator(project, 'lead', 'lead');
      project.run(`INSERT INTO layers (kind) VALUES ('ruling')`);
    });
    return project;
  } catch (error) {
    project.close();
    rmSync(path);
    throw error;
  }
}

/** Makes a project that appears with all that `fill` puts in it, or not at all. */
export function createFilledProject(
  path: string,
  standard: Standard,
  fill: (project: Project) => void,
): void {
  refuseIfTaken(path);
  settle(path);
  saveFile({ out: path }, (partial) => {
    const project = createProject(partial, standard);
    try {
      fill(project);
    } finally {
      project.close();
    }
  });
}

/**
 * @param name A path, or the `file.handle` of another connection.
 * @param alone Keeps all others out, and so needs no space on the disk for the memory that connections share.
 */
export function openProject(name: string, { alone = false } = {}): Project {
  const link = parseLink(name);
  for (let tries = 1; ; tries++) {
    const wanted = link ? locate(link) : name;
    const inode = link?.inode ?? inodeOf(wanted);
    try {
      const path = settle(wanted);
      // Whoever gave the handle still has its log, unless the file has become another's.
      if (link && !existsSync(`${path}-wal`) && !isOnNetwork(path))
        throw new KiremeError(located(path, OVERWRITTEN), 'unavailable');
      return connect(path, inode, { alone, isChild: link !== undefined });
    } catch (error) {
      if (inodeOf(wanted) === inode || tries === OPENING_TRIES) throw error;
    }
  }
}

/** Fails if the name passes to another file meanwhile, since the log beside it may then be the wrong one. */
function connect(
  path: string,
  inode: bigint | undefined,
  { alone, isChild }: { alone: boolean; isChild: boolean },
): Project {
  if (!existsSync(path)) {
    throw new KiremeError({
      en: `There is no project at ${path}. Check the path, or create a new one.`,
      ja: `${path} にプロジェクトがありません。場所を確認するか、新しく作成してください。`,
      cli: `There is no project at ${path}. Check the path, or make one with "kireme init".`,
    });
  }
  if (!statSync(path).isFile()) throw foreignError(path);
  if (!isWritable(path)) {
    throw new KiremeError(
      {
        en: `${path} or its folder is read-only. Copy the project to a place where you can write.`,
        ja: `${path} またはそのフォルダーは読み取り専用です。書き込める場所にコピーしてから開いてください。`,
      },
      'read-only',
    );
  }
  const db = new Database(path, { fileMustExist: true });
  const project = new Project(db, new FileWatch(db, isChild));
  const checkName = () => {
    if (inodeOf(path) !== inode) throw new KiremeError(located(path, CHANGING), 'unavailable');
  };
  try {
    checkName();
    // SQLite deletes the log beside an empty file, as one is when another is about to be written into it.
    if (!statSync(path).size) throw foreignError(path);
    if (alone) project.db.pragma('locking_mode = EXCLUSIVE');
    // Nothing is written until the file is known to be ours.
    checkFormat(project, path);
    // A damaged file should fail here, before its journal mode is set.
    project.value('SELECT count(*) FROM settings');
    configure(project, alone);
    checkName();
    project.file.noteLog();
    // Alone, it could not keep a shadow up to date.
    if (alone) project.file.dropShadow();
    if (needsMigration(project)) {
      const backup = backUp(project, 'migration');
      try {
        project.write(() => migrate(project));
      } catch (error) {
        // Each further try would leave another.
        deleteBackup(backup.path);
        throw error;
      }
    }
    return project;
  } catch (error) {
    project.close();
    if (!(error instanceof Database.SqliteError)) throw error;
    const { text, code } = toFailure(error);
    if (error.code === 'SQLITE_NOTADB') throw foreignError(path);
    throw Object.assign(new KiremeError(located(path, text), code), { cause: error });
  }
}

function lacksSpace(error: unknown): boolean {
  const { code } = ((error as Error).cause ?? error) as { code?: string };
  return NO_SPACE.includes(code ?? '');
}

/** A command can still read a project that is read-only or whose disk is full, and write to another disk. */
function openEvenIfUnwritable(path: string, alone = false): Project {
  try {
    return openProject(path, { alone });
  } catch (error) {
    if (lacksSpace(error) && !alone) return openEvenIfUnwritable(path, true);
    if (alone || (error as KiremeError).code === 'read-only') return openInMemory(path, error);
    throw error;
  }
}

/** Clears away what dead processes left, and gives back the space of all that was deleted. */
export function tidy(project: Project): void {
  sweepImports(project);
  sweepRuns(project);
  giveSpaceBack(project);
}

/** Opens a project for the length of `work`, and then tidies the file if that wrote to it. */
export async function withProject<T>(path: string, work: (project: Project) => T | Promise<T>): Promise<T> {
  const project = openEvenIfUnwritable(path);
  try {
    const result = await work(project);
    // The work is done whether or not this succeeds, and the next writer tries again.
    if (project.wrote) attempt(() => tidy(project));
    return result;
  } finally {
    project.close();
  }
}

function configure({ db, path }: Project, alone = false): void {
  // WAL needs memory that is shared between all who have the file open, which a network share cannot give.
  if (!alone) db.pragma(`journal_mode = ${isOnNetwork(path) ? 'DELETE' : 'WAL'}`);
  // A read opens the log.
  db.pragma('user_version');
  // With a rollback journal a commit is the journal's removal, which only EXTRA syncs. With WAL it equals FULL.
  db.pragma('synchronous = EXTRA');
  // On macOS a plain fsync leaves data in the drive's cache.
  db.pragma('fullfsync = ON');
  db.pragma('foreign_keys = ON');
  // FileWatch makes the checkpoints.
  db.pragma('wal_autocheckpoint = 0');
  db.pragma(`journal_size_limit = ${16 << 20}`);
}
