// A backup or a copy still holds the invitations that were ended after it was made. So the ends are listed outside
// every project, where they outlast damage, renaming and any number of copies. A line is a hash and a time.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { endedInvitationsFile, ensureFolder } from '../folders.ts';

export function noteEnded(hashes: string[]): void {
  ensureFolder(dirname(endedInvitationsFile()));
  // The line break comes first, so that a write that was cut short spoils no later one.
  appendFileSync(endedInvitationsFile(), hashes.map((hash) => `\n${hash} ${Date.now()}`).join(''));
}

/** The latest time listed for a hash, or 0. */
export function endedAt(hash: string): number {
  if (!existsSync(endedInvitationsFile())) return 0;
  const lines = readFileSync(endedInvitationsFile(), 'utf8').matchAll(new RegExp(`${hash} (\\d+)`, 'g'));
  return Math.max(0, ...Array.from(lines, ([, at]) => Number(at)));
}
