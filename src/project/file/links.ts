// SQLite finds a file's write-ahead log by name. If the file is renamed, replaced or deleted while it is open, the log
// is left without its file, or beside the wrong one (https://www.sqlite.org/howtocorrupt.html, 1.4 and 2.5).
// So an open project has a hard link beside it, `NAME.kireme-open-INODE`. The link says whose the log is, and keeps
// the file alive, even if the process is killed.
import { createHash } from 'node:crypto';
import {
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../attempt.ts';
import { openLinksFolder } from '../../folders.ts';
import { dropShadow } from './shadow.ts';

/** A file, and the name that its log goes by. */
export interface Link {
  base: string;
  inode: bigint;
}

export const pathOf = ({ base, inode }: Link): string => `${base}-open-${inode}`;

export function parseLink(path: string): Link | undefined {
  const [, base, inode] = /^(.+)-open-(\d+)$/s.exec(path) ?? [];
  return base ? { base, inode: BigInt(inode) } : undefined;
}

export const statOf = (path: string) =>
  attempt(() => statSync(path, { bigint: true, throwIfNoEntry: false }));
export const inodeOf = (path: string): bigint | undefined => statOf(path)?.ino;

export const pathsIn = (folder: string): string[] =>
  (attempt(() => readdirSync(folder)) ?? []).map((name) => join(folder, name));

export const linksIn = (folder: string): Link[] => pathsIn(folder).flatMap((path) => parseLink(path) ?? []);

/** Each link is also noted in the user's data folder, for a file that is moved to another folder. */
const noteOf = (link: Link) =>
  join(openLinksFolder(), `${createHash('sha256').update(pathOf(link)).digest('hex').slice(0, 20)}.txt`);

function note(link: Link): void {
  attempt(() => {
    mkdirSync(openLinksFolder(), { recursive: true, mode: 0o700 });
    writeFileSync(noteOf(link), pathOf(link));
  });
}

/** The links that this user has made, in any folder. */
export const notedLinks = (): Link[] =>
  pathsIn(openLinksFolder())
    .filter((path) => path.endsWith('.txt'))
    .flatMap((path) => {
      const link = parseLink(attempt(() => readFileSync(path, 'utf8')) ?? '');
      if (link && !existsSync(pathOf(link))) attempt(() => rmSync(path));
      return link && existsSync(pathOf(link)) ? link : [];
    });

/** False where the file system has no hard links, as on FAT. */
export function ensureLink(link: Link): boolean {
  if (existsSync(pathOf(link))) return true;
  attempt(() => linkSync(link.base, pathOf(link)));
  if (inodeOf(pathOf(link)) === link.inode) return (note(link), true);
  // The name may have passed to another file in that instant.
  removeLink(link);
  return false;
}

export function removeLink(link: Link): void {
  for (const path of [pathOf(link), noteOf(link)]) attempt(() => rmSync(path, { force: true }));
}

/**
 * Gives the log another name. Connections that are open carry on, as they hold descriptors.
 * The link goes last, so that whoever finds it can finish a move that was interrupted.
 */
export function moveLog(link: Link, base: string): Link {
  const moved = { ...link, base };
  // The studio makes another under the new name.
  dropShadow(link.base);
  for (const suffix of ['-shm', '-wal'])
    if (existsSync(link.base + suffix)) renameSync(link.base + suffix, base + suffix);
  if (existsSync(pathOf(link))) {
    renameSync(pathOf(link), pathOf(moved));
    note(moved);
  }
  removeLink(link);
  return moved;
}
