import { createHash, randomBytes } from 'node:crypto';
import { attempt } from '../attempt.ts';
import { type Annotator, findAnnotator } from './annotators.ts';
import { askBackup, changeCopy } from './backups.ts';
import { release } from './leases.ts';
import type { Project } from './project.ts';
import { getSetting, putSetting } from './settings.ts';

/** A token is random and long, so a plain hash keeps a copy of the project from letting anyone in. */
const hashOf = (token: string) => createHash('sha256').update(token).digest('hex');

const ID_LENGTH = 12;

/** Tells one invitation from the next, and lets nobody in. */
export const invitationIdOf = (token: string): string => hashOf(token).slice(0, ID_LENGTH);

/** The id of a person's standing invitation. */
export const invitationOf = (project: Project, person: number): string | null =>
  project.value<string>('SELECT hash FROM invitations WHERE annotator_id = ?', person)?.slice(0, ID_LENGTH) ??
  null;

function markRevoked(project: Project, person: number, revoked: boolean): void {
  const others = getSetting(project, 'revoked').filter((id) => id !== person);
  putSetting(project, 'revoked', revoked ? [...others, person] : others);
}

/** Gives a person's new token, which ends any earlier one. It cannot be had again. */
export function addInvitation(project: Project, person: number): string {
  const token = randomBytes(24).toString('base64url');
  project.write(() => {
    project.run('REPLACE INTO invitations VALUES (?, ?, ?)', person, hashOf(token), new Date().toISOString());
    markRevoked(project, person, false);
  });
  return token;
}

export function removeInvitation(project: Project, person: number): void {
  project.write(() => {
    if (invitedAt(project, person)) markRevoked(project, person, true);
    project.run('DELETE FROM invitations WHERE annotator_id = ?', person);
    release(project, person);
  });
}

/** Ends the invitations in a copy of a backup, except those among `standing`, which is asked only if there are any. */
export function keepInvitations(copy: string, standing: () => string[]): void {
  // A damaged backup, or one from before there were teams, has none to end.
  if (!attempt(() => askBackup(copy, 'SELECT 1 FROM invitations'))) return;
  const kept = JSON.stringify(standing());
  changeCopy(copy, 'DELETE FROM invitations WHERE hash NOT IN (SELECT value FROM json_each(?))', kept);
}

export const invitationHashes = (project: Project): string[] =>
  project.column('SELECT hash FROM invitations');

export function invitedWith(project: Project, token: string): Annotator | undefined {
  const id = project.value<number>('SELECT annotator_id FROM invitations WHERE hash = ?', hashOf(token));
  return id === undefined ? undefined : findAnnotator(project, id);
}

/** When a person's standing invitation was made. */
export const invitedAt = (project: Project, person: number): string | null =>
  project.value<string>('SELECT at FROM invitations WHERE annotator_id = ?', person) ?? null;

export const storedPreferences = <Values>(project: Project, person: number): Values =>
  JSON.parse(project.value('SELECT value FROM preferences WHERE annotator_id = ?', person) ?? '{}') as Values;

export function storePreferences(project: Project, person: number, values: object): void {
  project.write(() => project.run('REPLACE INTO preferences VALUES (?, ?)', person, JSON.stringify(values)));
}
