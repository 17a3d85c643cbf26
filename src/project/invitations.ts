import { createHash, randomBytes } from 'node:crypto';
import { type Annotator, findAnnotator } from './annotators.ts';
import { noteEnded } from './ended-invitations.ts';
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

/** Says whether one stood. */
function endInvitation(project: Project, person: number): boolean {
  const hash = project.value<string>('DELETE FROM invitations WHERE annotator_id = ? RETURNING hash', person);
  if (hash) noteEnded(hash);
  return hash !== undefined;
}

/** Gives a person's new token, which ends any earlier one. It cannot be had again. */
export function addInvitation(project: Project, person: number): string {
  const token = randomBytes(24).toString('base64url');
  project.write(() => {
    endInvitation(project, person);
    project.run('INSERT INTO invitations VALUES (?, ?, ?)', person, hashOf(token), new Date().toISOString());
    markRevoked(project, person, false);
  });
  return token;
}

export function removeInvitation(project: Project, person: number): void {
  project.write(() => {
    if (endInvitation(project, person)) markRevoked(project, person, true);
    release(project, person);
  });
}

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
