import { createHash, randomBytes } from 'node:crypto';
import { KiremeError, toFailure } from '../text/message.ts';
import { type Annotator, findAnnotator } from './annotators.ts';
import { endedAt, noteEnded } from './ended-invitations.ts';
import { release } from './leases.ts';
import type { Project } from './project.ts';
import { getSetting, putSetting } from './settings.ts';

/** A token is random and long, so a plain hash keeps a copy of the project from letting anyone in. */
const hashOf = (token: string) => createHash('sha256').update(token).digest('hex');

const ID_LENGTH = 12;

/** Tells one invitation from the next, and lets nobody in. */
export const invitationIdOf = (token: string): string => hashOf(token).slice(0, ID_LENGTH);

interface Stored {
  person: number;
  hash: string;
  at: string;
}

const STORED = 'SELECT annotator_id AS person, hash, at FROM invitations';

const storedFor = (project: Project, person: number) =>
  project.get<Stored>(`${STORED} WHERE annotator_id = ?`, person);

/** The same in every copy of a project, whatever the person is called there. */
const personHash = (project: Project, person: number) => hashOf(findAnnotator(project, person)!.uid);

/** In some copy of the project this link was ended, or another of its holder's was ended after it was made. */
const hasEnded = (project: Project, { person, hash, at }: Stored) =>
  endedAt(hash) > 0 || endedAt(personHash(project, person)) >= Date.parse(at);

function standing(project: Project, person: number): Stored | undefined {
  const stored = storedFor(project, person);
  return stored && !hasEnded(project, stored) ? stored : undefined;
}

/** The id of a person's standing invitation. */
export const invitationOf = (project: Project, person: number): string | null =>
  standing(project, person)?.hash.slice(0, ID_LENGTH) ?? null;

/** When a person's standing invitation was made. */
export const invitedAt = (project: Project, person: number): string | null =>
  standing(project, person)?.at ?? null;

export function invitedWith(project: Project, token: string): Annotator | undefined {
  const stored = project.get<Stored>(`${STORED} WHERE hash = ?`, hashOf(token));
  return stored && !hasEnded(project, stored) ? findAnnotator(project, stored.person) : undefined;
}

export function isRevoked(project: Project, person: number): boolean {
  const stored = storedFor(project, person);
  return stored ? hasEnded(project, stored) : getSetting(project, 'revoked').includes(person);
}

function markRevoked(project: Project, person: number, revoked: boolean): void {
  const others = getSetting(project, 'revoked').filter((id) => id !== person);
  putSetting(project, 'revoked', revoked ? [...others, person] : others);
}

/** Gives a person's new token, which ends any earlier one. It cannot be had again. */
export function addInvitation(project: Project, person: number): string {
  const token = randomBytes(24).toString('base64url');
  project.write(() => {
    const earlier = storedFor(project, person);
    if (earlier) noteEnded([earlier.hash, personHash(project, person)]);
    // It must come after the last end, even if the clock has been set back.
    const at = new Date(Math.max(Date.now(), endedAt(personHash(project, person)) + 1));
    project.run('REPLACE INTO invitations VALUES (?, ?, ?)', person, hashOf(token), at.toISOString());
    markRevoked(project, person, false);
  });
  return token;
}

/** The project is changed first, so that a full disk under the list keeps nobody from being revoked. */
export function removeInvitation(project: Project, person: number): void {
  const ended = project.write(() => {
    const hashes = project.column<string>(
      'DELETE FROM invitations WHERE annotator_id = ? RETURNING hash',
      person,
    );
    if (hashes.length) markRevoked(project, person, true);
    release(project, person);
    return hashes;
  });
  try {
    noteEnded([...ended, personHash(project, person)]);
  } catch (error) {
    const cause = toFailure(error).text;
    throw new KiremeError({
      en: `The link is revoked in this project, but would still work in a restored backup or a copy. ${cause.en}`,
      ja: `このプロジェクトではリンクを無効にしましたが、復元したバックアップやコピーではまだ使えます。${cause.ja}`,
    });
  }
}

export const storedPreferences = <Values>(project: Project, person: number): Values =>
  JSON.parse(project.value('SELECT value FROM preferences WHERE annotator_id = ?', person) ?? '{}') as Values;

export function storePreferences(project: Project, person: number, values: object): void {
  project.write(() => project.run('REPLACE INTO preferences VALUES (?, ?)', person, JSON.stringify(values)));
}
