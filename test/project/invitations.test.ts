import { appendFileSync, mkdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { endedInvitationsFile } from '../../src/folders.ts';
import { addAnnotator, renameAnnotator } from '../../src/project/annotators.ts';
import { backUp, copyProject } from '../../src/project/backups.ts';
import {
  addInvitation,
  invitedAt,
  invitedWith,
  isRevoked,
  removeInvitation,
} from '../../src/project/invitations.ts';
import { withProject } from '../../src/project/open.ts';
import { restoreBackup } from '../../src/studio/safety.ts';
import { scratch } from '../support/scratch.ts';
import { newStudio } from '../support/studio.ts';

beforeEach(() => void (process.env.KIREME_HOME = scratch()));
afterEach(() => vi.useRealTimers());

const admitted = (project, tokens) => tokens.flatMap((token) => invitedWith(project, token)?.name ?? []);

function withGuest() {
  const { project } = newStudio();
  const person = addAnnotator(project, 'guest').id;
  const token = addInvitation(project, person);
  return { project, person, token, backup: backUp(project, 'manual').path };
}

test('neither a restore nor a copy revives an invitation that was ended since, in any copy', async () => {
  const { project, path } = newStudio();
  const names = ['kept', 'revoked before', 'revoked', 'replaced', 'revoked in a copy'];
  const people = names.map((name) => addAnnotator(project, name).id);
  const tokens = people.map((person) => addInvitation(project, person));
  removeInvitation(project, people[1]);
  const backup = backUp(project, 'manual').path;
  const saved = join(scratch(), 'copy.kireme');
  copyProject(project, { out: saved });
  removeInvitation(project, people[2]);
  addInvitation(project, people[3]);
  await withProject(restoreBackup(backup), (copy) => removeInvitation(copy, people[4]));
  project.close();
  truncateSync(path, 8192);
  for (const old of [restoreBackup(backup), saved])
    await withProject(old, (copy) => {
      expect(admitted(copy, tokens)).toEqual(['kept']);
      expect(people.filter((person) => invitedAt(copy, person))).toEqual([people[0]]);
      expect(people.filter((person) => isRevoked(copy, person))).toEqual(people.slice(1));
    });
});

test.each([removeInvitation, addInvitation])(
  'ending a link ends an older one that only another copy holds',
  async (end) => {
    const { project } = newStudio();
    const people = ['other', 'late'].map((name) => addAnnotator(project, name).id);
    const early = backUp(project, 'manual').path;
    const tokens = people.map((person) => addInvitation(project, person));
    await withProject(restoreBackup(early), (copy) => {
      addInvitation(copy, people[1]);
      renameAnnotator(copy, people[1], 'renamed');
      end(copy, people[1]);
    });
    expect(admitted(project, tokens)).toEqual(['other']);
  },
);

test('someone who takes the name of a revoked person keeps their link', () => {
  const { project, person, token } = withGuest();
  const namesake = addAnnotator(project, 'namesake').id;
  removeInvitation(project, namesake);
  renameAnnotator(project, namesake, 'left');
  renameAnnotator(project, person, 'namesake');
  expect(admitted(project, [token])).toEqual(['namesake']);
});

test('a new invitation works after a revocation, even if the clock was set back', () => {
  const { project, person, token } = withGuest();
  removeInvitation(project, person);
  vi.setSystemTime(Date.now() - 60_000);
  const next = addInvitation(project, person);
  expect(admitted(project, [token])).toEqual([]);
  expect(admitted(project, [next])).toEqual(['guest']);
  expect(isRevoked(project, person)).toBe(false);
});

test('a line that was cut short spoils no later one', async () => {
  const { project, person, token, backup } = withGuest();
  appendFileSync(endedInvitationsFile(), '\nabcdef0123');
  addInvitation(project, person);
  expect(await withProject(restoreBackup(backup), (copy) => admitted(copy, [token]))).toEqual([]);
});

test('when the list cannot be used, revoking works and says what it could not do', async () => {
  const { project, person, token, backup } = withGuest();
  mkdirSync(endedInvitationsFile());
  expect(() => removeInvitation(project, person)).toThrow('would still work in a restored backup');
  expect(admitted(project, [token])).toEqual([]);
  await withProject(restoreBackup(backup), (copy) => expect(() => admitted(copy, [token])).toThrow('EISDIR'));
});
