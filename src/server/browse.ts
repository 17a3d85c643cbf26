import { existsSync, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve, sep } from 'node:path';

export interface Listing {
  path: string;
  /** Null at a root. */
  parent: string | null;
  separator: string;
  entries: { name: string; path: string; folder: boolean }[];
  /** Entries past the limit. */
  more: number;
}

const LIMIT = 2000;
const byName = new Intl.Collator(undefined, { numeric: true }).compare;

/** A folder's content, for choosing a path in a page. Folders come first. */
export function listFolder(folder: string = homedir()): Listing {
  const path = resolve(folder);
  const entries = readdirSync(path, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.'))
    .map((entry) => {
      const own = join(path, entry.name);
      // A link may lead nowhere, round in a circle, or to a place that is closed to this user.
      const target = entry.isSymbolicLink() && existsSync(own) ? statSync(own) : entry;
      return { name: entry.name, path: own, folder: target.isDirectory() };
    })
    .sort((a, b) => +b.folder - +a.folder || byName(a.name, b.name));
  const parent = dirname(path) === path ? null : dirname(path);
  return {
    path,
    parent,
    separator: sep,
    entries: entries.slice(0, LIMIT),
    more: Math.max(0, entries.length - LIMIT),
  };
}
