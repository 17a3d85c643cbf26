// A backup still holds the invitations that were ended after it. So their hashes are listed outside every project,
// where the list outlasts damage, renaming and any number of restored copies.
import { appendFileSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { attempt } from '../attempt.ts';
import { endedInvitationsFile, ensureFolder } from '../folders.ts';
import { askBackup, changeCopy } from './backups.ts';

const IS_ENDED = 'hash IN (SELECT value FROM json_each(?))';
const MARK_REVOKED = `REPLACE INTO settings SELECT 'revoked', json_group_array(person) FROM (
  SELECT value AS person FROM json_each((SELECT value FROM settings WHERE key = 'revoked'))
  UNION SELECT annotator_id FROM invitations WHERE ${IS_ENDED})`;

/** A full disk here must not keep anyone from being revoked. */
export function noteEnded(hash: string): void {
  attempt(() => {
    ensureFolder(dirname(endedInvitationsFile()));
    appendFileSync(endedInvitationsFile(), `${hash}\n`);
  });
}

/** Ends them in a fresh copy of a backup too. */
export function endInvitationsIn(copy: string): void {
  const ended = JSON.stringify(attempt(() => readFileSync(endedInvitationsFile(), 'utf8').split('\n')) ?? []);
  // A backup may be damaged, or from before there were teams.
  if (!attempt(() => askBackup(copy, `SELECT 1 FROM invitations WHERE ${IS_ENDED}`, ended))) return;
  changeCopy(copy, MARK_REVOKED, ended);
  changeCopy(copy, `DELETE FROM invitations WHERE ${IS_ENDED}`, ended);
}
