import { randomUUID } from 'node:crypto';
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname } from 'node:path';
import Database from 'better-sqlite3';
import { saveFile } from '../destination.ts';
import { packagePath } from '../package.ts';
import { APPLICATION_ID } from '../project-files.ts';
import type { Standard } from '../text/corpus.ts';
import { KiremeError, located, toFailure } from '../text/message.ts';
import { addAnnotator } from './annotators.ts';
import { backUp } from './backups.ts';
import { isOnNetwork, isWritable } from './place.ts';
import { Project } from './project.ts';
import { putSetting } from './settings.ts';

const migrations = () => readdirSync(packagePath('db')).sort();

function refuseIfTaken(path: string): void {
  if (existsSync(path)) {
    throw new KiremeError({
      en: `${path} already exists. Open it, or choose another name.`,
      ja: `${path} はすでにあります。それを開くか、別の名前にしてください。`,
    });
  }
}

export function createProject(path: string, standard: Standard): Project {
  refuseIfTaken(path);
  mkdirSync(dirname(path), { recursive: true });
  closeSync(openSync(path, 'wx'));
  const project = new Project(new Database(path));
  try {
    configure(project);
    project.write(() => {
      project.db.pragma(`application_id = ${APPLICATION_ID}`);
      migrate(project);
      putSetting(project, 'uid', randomUUID());
      putSetting(project, 'standard', standard);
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
  saveFile({ out: path }, (partial) => {
    const project = createProject(partial, standard);
    try {
      fill(project);
    } finally {
      project.close();
    }
  });
}

export function openProject(path: string): Project {
  if (!existsSync(path)) {
    throw new KiremeError({
      en: `There is no project at ${path}. Check the path, or make one with "kireme init".`,
      ja: `${path} にプロジェクトがありません。場所を確認するか、新しく作成してください。`,
    });
  }
  if (!statSync(path).isFile()) throw foreignError(path);
  if (!isWritable(path)) {
    throw new KiremeError({
      en: `${path} or its folder is read-only. Copy the project to a place where you can write.`,
      ja: `${path} またはそのフォルダーは読み取り専用です。書き込める場所にコピーしてから開いてください。`,
    });
  }
  const project = new Project(new Database(path, { fileMustExist: true }));
  try {
    // Nothing is written until the file is known to be ours.
    if (project.db.pragma('application_id', { simple: true }) !== APPLICATION_ID) throw foreignError(path);
    if (versionOf(project) > migrations().length) {
      throw new KiremeError({
        en: `${path} was saved by a newer Kireme. Update Kireme to open it.`,
        ja: `${path} は新しい版の Kireme で保存されています。Kireme を更新してから開いてください。`,
      });
    }
    // A damaged file should fail here, before its journal mode is set.
    project.value('SELECT count(*) FROM settings');
    configure(project);
    if (versionOf(project) < migrations().length) {
      backUp(project, 'migration');
      project.write(() => migrate(project));
    }
    return project;
  } catch (error) {
    project.close();
    if (!(error instanceof Database.SqliteError)) throw error;
    const { text, code } = toFailure(error);
    throw error.code === 'SQLITE_NOTADB' ? foreignError(path) : new KiremeError(located(path, text), code);
  }
}

/** Opens a project for the length of `work`. */
export async function withProject<T>(path: string, work: (project: Project) => T | Promise<T>): Promise<T> {
  const project = openProject(path);
  try {
    return await work(project);
  } finally {
    project.close();
  }
}

const versionOf = (project: Project) => project.db.pragma('user_version', { simple: true }) as number;

function configure({ db, path }: Project): void {
  // WAL needs memory that is shared between all who have the file open, which a network share cannot give.
  db.pragma(`journal_mode = ${isOnNetwork(path) ? 'DELETE' : 'WAL'}`);
  db.pragma('synchronous = FULL');
  // On macOS a plain fsync leaves data in the drive's cache.
  db.pragma('fullfsync = ON');
  db.pragma('foreign_keys = ON');
  db.pragma(`journal_size_limit = ${16 << 20}`);
}

function migrate(project: Project): void {
  const all = migrations();
  for (const name of all.slice(versionOf(project)))
    project.db.exec(readFileSync(packagePath('db', name), 'utf8'));
  project.db.pragma(`user_version = ${all.length}`);
}

const foreignError = (path: string) =>
  new KiremeError({
    en: `${path} is not a Kireme project. Name a .kireme file; to bring in a corpus, import it into a project.`,
    ja: `${path} は Kireme のプロジェクトではありません。.kireme ファイルを指定してください。コーパスはプロジェクトに取り込んで使います。`,
  });
