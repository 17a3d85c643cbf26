// Brings a project and its write-ahead log together again, before SQLite sees either. See links.ts.
import { existsSync, linkSync, mkdirSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import Database from 'better-sqlite3';
import { attempt } from '../../attempt.ts';
import { freePath } from '../../destination.ts';
import { openLinksFolder, projectsFolder } from '../../folders.ts';
import {
  inodeOf,
  type Link,
  linksIn,
  moveLog,
  notedLinks,
  parseLink,
  pathOf,
  pathsIn,
  removeLink,
  statOf,
} from './links.ts';
import { tellOfMove } from './notices.ts';
import { needsRescue, rescue } from './rescue.ts';
import { dropShadow, shadowState } from './shadow.ts';

/** Two processes must not move one log. An empty database serves as a lock that a kill releases. */
export function exclusively<T>(work: () => T): T {
  const lock = attempt(() => {
    mkdirSync(openLinksFolder(), { recursive: true, mode: 0o700 });
    return new Database(join(openLinksFolder(), 'lock'));
  });
  try {
    attempt(() => lock?.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE'));
    return work();
  } finally {
    lock?.close();
  }
}

/** SQLite names the log after the file that a symbolic link leads to. */
export const realPathOf = (path: string): string =>
  attempt(() => realpathSync.native(path)) ??
  attempt(() => join(realpathSync.native(dirname(path)), basename(path))) ??
  resolve(path);

/** Beside the project, if its folder is still there. */
export function recoveryPathFor(path: string): string {
  const folder = existsSync(dirname(path)) ? dirname(path) : projectsFolder();
  const name = basename(path, '.kireme').replace(/-recovered(-\d+)?$/, '');
  return freePath(join(folder, `${name}-recovered`), '.kireme');
}

/** The trash, and the hidden folders of sync tools, are no place to go on working in. */
const isDiscarded = (from: string, to: string) =>
  relative(dirname(from), to)
    .split(sep)
    .some((part) => part === 'Trash' || (part.startsWith('.') && part !== '..'));

/** What the file is called now. Only Linux can say where an open file has gone, so its old folder is searched too. */
export function presentNameOf({ base, inode }: Link, device: bigint | undefined): string | undefined {
  const opened = pathsIn('/proc/self/fd').flatMap((fd) => attempt(() => readlinkSync(fd)) ?? []);
  const linked = [...linksIn(dirname(base)), ...notedLinks()].map((link) => link.base);
  const found = [...linked, ...opened, ...pathsIn(dirname(base))].find((path) => {
    const stats = statOf(path);
    return stats?.ino === inode && stats.dev === device && !parseLink(path) && !isDiscarded(base, path);
  });
  return found && realPathOf(found);
}

const othersAt = (base: string, inode: bigint | undefined) =>
  linksIn(dirname(base)).filter((link) => link.base === base && link.inode !== inode);

/** Moves a log to `base`. One that another file left there steps aside first, and then follows its own. */
export function moveLogTo(link: Link, base: string): void {
  const displaced = othersAt(base, link.inode).map((other) => moveLog(other, `${base}.${other.inode}`));
  moveLog(link, base);
  for (const other of displaced) rejoin(other, base);
}

/** Gives a file that has only its link left a name again. */
export function recover(link: Link, formerly = link.base): string {
  const path = recoveryPathFor(formerly);
  linkSync(pathOf(link), path);
  return path;
}

/** Takes a log to wherever its file is now. */
function rejoin(link: Link, formerly = link.base): void {
  const stats = statOf(pathOf(link));
  // A link that was copied with its folder is a file of its own, and says nothing about the one beside it.
  const isCopy = stats?.ino !== link.inode && existsSync(link.base);
  if (!existsSync(`${link.base}-wal`)) dropShadow(link.base);
  if (!stats || isCopy || !existsSync(`${link.base}-wal`)) return removeLink(link);
  const path = presentNameOf({ ...link, inode: stats.ino }, stats.dev) ?? recover(link, formerly);
  moveLogTo(link, path);
  tellOfMove(formerly, path);
}

/** The link of the file at `path`, if that was opened under another name. */
function linkElsewhere(path: string): Link | undefined {
  const stats = statOf(path);
  if (!stats || stats.nlink < 2 || existsSync(pathOf({ base: path, inode: stats.ino }))) return undefined;
  return [...linksIn(dirname(path)), ...notedLinks()].find(
    (link) => inodeOf(pathOf(link)) === stats.ino && statOf(pathOf(link))?.dev === stats.dev,
  );
}

/** Saves the work in a recovery copy if another program has written into the file at `base`. */
export function rescueIfOverwritten(base: string, onRescued: (path: string) => void): void {
  if (needsRescue(base)) exclusively(() => rescue(base, recoveryPathFor(base), onRescued));
}

/** Leaves beside `path` the log of the file that is there, and no other. It gives the name to open the file by. */
export function settle(path: string): string {
  const real = realPathOf(path);
  rescueIfOverwritten(real, (rescued) => tellOfMove(real, rescued));
  if (!existsSync(`${real}-wal`)) attempt(() => dropShadow(real));
  if (!othersAt(real, inodeOf(real)).length && !linkElsewhere(real)) return path;
  return exclusively(() => {
    for (const other of othersAt(real, inodeOf(real))) rejoin(other);
    const own = linkElsewhere(real);
    if (!own) return path;
    // One file with two names must still have one log.
    if (inodeOf(own.base) === own.inode) return own.base;
    if (existsSync(`${own.base}-wal`)) tellOfMove(own.base, real);
    moveLogTo(own, real);
    return path;
  });
}

/** The path of the file that a link's name stands for, wherever it has gone since. */
export function locate(link: Link): string {
  if (inodeOf(link.base) === link.inode) return link.base;
  settle(link.base);
  const moved = [...linksIn(dirname(link.base)), ...notedLinks()].find(({ inode }) => inode === link.inode);
  const device = statOf(moved ? pathOf(moved) : dirname(link.base))?.dev;
  const found = presentNameOf(link, device);
  if (!found) throw Object.assign(new Error('The project is gone.'), { code: 'ENOENT', path: link.base });
  return found;
}

/** Recovers the projects that were deleted or replaced, and whose process was killed before it noticed. */
export function recoverOrphans(): void {
  for (const link of notedLinks())
    attempt(() => {
      if (statOf(pathOf(link))?.nlink === 1n || shadowState(link.base) === 'overwritten') settle(link.base);
    });
}
