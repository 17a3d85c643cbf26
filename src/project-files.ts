// Telling projects from other files without opening them. On POSIX, closing any descriptor of a file drops all of
// this process's locks on it, so only SQLite may open a project that is in use.
import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import { KiremeError, located, type Message } from './text/message.ts';

/** "KIRM". */
export const APPLICATION_ID = 0x4b49524d;
/** https://www.sqlite.org/fileformat.html#the_database_header */
const APPLICATION_ID_OFFSET = 68;
const COMPANION = /-((shadow-)?(wal|shm)|journal|shadow|stamp|open-\d+)$/;

/** Whether the project is open, or was left with work in its journal. */
export const isInUse = (path: string): boolean => existsSync(`${path}-wal`) || existsSync(`${path}-journal`);

/** Whether this is a project, or a file that lies beside an open one. Nothing that walks a folder may open those. */
export function isProjectFile(path: string): boolean {
  const project = path.replace(COMPANION, '');
  return /\.kireme$/i.test(project) || existsSync(`${project}-wal`);
}

export const A_PROJECT: Message = {
  en: 'This is a Kireme project, or a file that belongs to one. To use its content elsewhere, export it.',
  ja: 'Kireme のプロジェクトか、それに付属するファイルです。内容をほかで使うには、書き出してください。',
};

/** Call it before opening a file that the user named. */
export function refuseIfProject(path: string): void {
  if (isProjectFile(path)) throw new KiremeError(located(path, A_PROJECT));
}

/** Also knows a closed project of any name. */
export function holdsProject(path: string): boolean {
  if (isProjectFile(path)) return true;
  const [file, id] = [openSync(path, 'r'), Buffer.alloc(4)];
  try {
    readSync(file, id, 0, id.length, APPLICATION_ID_OFFSET);
  } finally {
    closeSync(file);
  }
  return id.readUInt32BE() === APPLICATION_ID;
}
