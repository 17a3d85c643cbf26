import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../attempt.ts';
import { backupsFolder, configFolder } from '../folders.ts';
import { revisionOf } from '../project/revision.ts';
import type { Session } from '../studio/session/session.ts';

const LOOK_EVERY_MS = 200;

/** A folder's time moves when a file in it is made, replaced or removed. */
const timeOf = (folder: string) => statSync(folder, { throwIfNoEntry: false })?.mtimeMs;

/** It differs whenever any answer of the server may: the project, its jobs, the user's settings, the backups. */
const stampOf = (session: Session | null): string =>
  JSON.stringify([
    attempt(() => session && [session.project.path, revisionOf(session.project)]),
    session?.jobs.list().map(({ id, state }) => [id, state]),
    attempt(() => timeOf(configFolder())),
    attempt(() => readdirSync(backupsFolder()).map((name) => timeOf(join(backupsFolder(), name)))),
  ]);

/** Calls `onStale` after every change, whichever process made it. It gives a function that stops it. */
export function watchForChanges(session: () => Session | null, onStale: () => void): () => void {
  let seen = stampOf(session());
  const timer = setInterval(() => {
    const now = stampOf(session());
    if (now !== seen) onStale();
    seen = now;
  }, LOOK_EVERY_MS).unref();
  return () => clearInterval(timer);
}
