import { existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

// KIREME_HOME gathers all of these in one folder.
const ownHome = () => (process.env.KIREME_HOME ? resolve(process.env.KIREME_HOME) : undefined);
const userFolder = (kind: 'config' | 'data' | 'log') => ownHome() ?? envPaths('kireme', { suffix: '' })[kind];

export const configFolder = (): string => userFolder('config');
export const backupsFolder = (): string => join(userFolder('data'), 'backups');
export const endedInvitationsFile = (): string => join(userFolder('data'), 'ended-invitations.txt');
export const openLinksFolder = (): string => join(userFolder('data'), 'open');
export const logFile = (): string => join(userFolder('log'), 'kireme.log');

/** Not under Documents or Desktop, which OneDrive and iCloud sync: a database must not be copied while it is written. */
export const projectsFolder = (): string => join(ownHome() ?? homedir(), 'Kireme');

/** For a folder that a user named. Windows refuses to make the root of a drive, even where it is there. */
export function ensureFolder(path: string): void {
  if (!existsSync(path)) mkdirSync(path, { recursive: true });
}
