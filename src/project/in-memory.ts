import { readFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { attempt } from '../attempt.ts';
import { isInUse } from '../project-files.ts';
import { KiremeError, toFailure } from '../text/message.ts';
import { realPathOf } from './file/recovery.ts';
import { FileWatch } from './file/watch.ts';
import { Project } from './project.ts';
import { checkFormat, migrate } from './schema.ts';

/** The two bytes that say which journal a file has: https://www.sqlite.org/fileformat.html#file_format_version_numbers */
const JOURNAL_BYTES = [18, 20] as const;
const ROLLBACK = 1;

function bytesOf(path: string): Buffer {
  // SQLite would have to make a log beside the file, just to read it.
  if (!isInUse(realPathOf(path))) return readFileSync(path);
  const db = new Database(path, { readonly: true, fileMustExist: true });
  try {
    return db.serialize();
  } finally {
    db.close();
  }
}

/** Reads the project into memory and migrates it there. The file stays as it is. */
export function openInMemory(path: string, reason: unknown): Project {
  const refusal = new KiremeError(toFailure(reason).text, 'unavailable');
  // In memory it can have no write-ahead log.
  const db = attempt(() => new Database(bytesOf(path).fill(ROLLBACK, ...JOURNAL_BYTES)));
  if (!db) throw refusal;
  const project = new Project(db, new FileWatch(db, false, path));
  try {
    checkFormat(project, path);
    migrate(project);
  } catch (error) {
    db.close();
    throw error instanceof KiremeError ? error : refusal;
  }
  project.refusal = refusal;
  return project;
}
