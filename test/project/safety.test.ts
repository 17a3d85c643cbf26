import {
  chmodSync,
  readdirSync,
  readFileSync,
  renameSync,
  statfsSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test, vi } from 'vitest';
import { packagePath } from '../../src/package.ts';
import { allGold } from '../../src/project/annotations.ts';
import { backUp, backupsOf, copyProject, listBackups } from '../../src/project/backups.ts';
import { createProject, openProject, withProject } from '../../src/project/open.ts';
import { backupIsDue, checkProject, restoreBackup } from '../../src/studio/safety.ts';
import { toFailure } from '../../src/text/message.ts';
import { scratch } from '../support/scratch.ts';
import { asRaw, kireme, madeUpLines, newStudio } from '../support/studio.ts';

vi.mock('node:fs', async (original) => {
  const fs = await original();
  return { ...fs, statfsSync: vi.fn(fs.statfsSync) };
});

function worked() {
  const studio = newStudio();
  studio.add({ 'a.txt': '猫が鳴く\n' });
  studio.decide(1, '||-');
  return studio;
}

const goldAt = (path) => withProject(path, (project) => allGold(project).map(({ gaps }) => gaps));

function failureOf(work) {
  try {
    work();
  } catch (error) {
    return toFailure(error).text.en;
  }
}

test('a copy of an open project is one complete file, and overwrites nothing', async () => {
  const { project } = worked();
  const folder = scratch();
  copyProject(project, { out: join(folder, 'copy.kireme') });
  expect(readdirSync(folder)).toEqual(['copy.kireme']);
  expect(await goldAt(join(folder, 'copy.kireme'))).toEqual(['||-']);
  expect(() => copyProject(project, { out: project.path, overwrite: true })).toThrow(/is open/);
});

test('backups rotate to the latest five and one a day for seven days, and are due only after a change', () => {
  const { project, path, decide } = worked();
  expect(backupIsDue(project)).toBe(true);
  for (let hour = 0; hour < 10 * 24; hour += 6)
    backUp(project, hour ? 'routine' : 'migration', new Date(Date.UTC(2020, 0, 1, hour)));
  const kept = listBackups(path).map(({ at }) => at.slice(8, 13));
  expect(kept).toEqual([
    '10T18',
    '10T12',
    '10T06',
    '10T00',
    '09T18',
    '08T18',
    '07T18',
    '06T18',
    '05T18',
    '04T18',
    '01T00',
  ]);
  expect(backupIsDue(project)).toBe(false);
  decide(1, '|||');
  expect(backupIsDue(project)).toBe(true);
});

test("backups made by hand stay, say what they hold, and are one project's own", () => {
  const { project, path, add } = worked();
  const day = (date) => new Date(Date.UTC(2020, 0, date));
  backUp(project, 'manual', day(1));
  add({ 'b.txt': '犬も鳴く\n' });
  for (let date = 2; date < 12; date++) backUp(project, 'routine', day(date));
  expect(backupsOf(project).at(-1)).toMatchObject({
    reason: 'manual',
    holds: { sentences: 1, annotated: 1, models: 0 },
  });
  project.close();
  renameSync(path, `${path}2`);
  const renamed = openProject(`${path}2`);
  expect(backupsOf(renamed)).toHaveLength(8);
  renamed.close();
  const namesake = createProject(path, 'custom');
  expect(backupsOf(namesake)).toEqual([]);
  namesake.close();
});

test('a damaged project is refused untouched, and its backup is restored beside it', async () => {
  const { project, path } = worked();
  backUp(project, 'manual');
  project.close();
  truncateSync(path, 8192);
  const before = readFileSync(path);
  expect(() => openProject(path)).toThrow(/is damaged\. Restore a backup/);
  expect(kireme(['check', path]).status).toBe(1);
  const [{ path: backup }] = JSON.parse(kireme(['restore', path, '--json']).stdout);
  expect(await goldAt(restoreBackup(backup))).toEqual(['||-']);
  expect(restoreBackup(backup)).toMatch(/-restored-2\.kireme$/);
  expect(readFileSync(path).equals(before)).toBe(true);
});

test('check finds a value that is not what the log says, and a damaged page', async () => {
  const { project, path, add } = worked();
  add({ 'b.txt': asRaw(madeUpLines(2000)) });
  expect(await checkProject(project)).toEqual({ faults: [] });
  project.run(`UPDATE annotations SET gaps = '|'`);
  expect((await checkProject(project)).faults.map(({ en }) => en).join()).toMatch(
    /do not fit.*differ from what the log/,
  );
  project.close();
  const bytes = readFileSync(path);
  writeFileSync(path, bytes.fill(0xff, bytes.length - 40_960, bytes.length - 36_864));
  expect(kireme(['check', path])).toMatchObject({ status: 1, stdout: expect.stringMatching(/damaged/) });
});

test('an older project is backed up, and then migrated whole', async () => {
  const path = join(scratch(), 'old.kireme');
  const old = new Database(path);
  old.exec(readFileSync(packagePath('db', '001-project.sql'), 'utf8'));
  old
    .exec(
      `PRAGMA application_id = ${0x4b49524d}; PRAGMA user_version = 1; INSERT INTO dictionary VALUES ('切れ目', '{}')`,
    )
    .close();
  await withProject(path, (project) => {
    expect(project.db.pragma('user_version', { simple: true })).toBe(readdirSync(packagePath('db')).length);
    expect(project.column('SELECT key FROM dictionary')).toEqual(['切れ目']);
  });
  const [backup] = listBackups(path);
  expect([backup.reason, readFileSync(backup.path).readUInt32BE(60)]).toEqual(['migration', 1]);
});

test('a read-only project is refused', () => {
  const { project, path } = worked();
  project.close();
  chmodSync(path, 0o444);
  expect(() => openProject(path)).toThrow(/read-only/);
});

test('a full disk and a lock each get their message, and nothing is half written', () => {
  const { project, path, add, decide, sentences, gold } = worked();
  project.db.pragma(`max_page_count = ${project.db.pragma('page_count', { simple: true }) + 20}`);
  expect(failureOf(() => add({ 'b.txt': asRaw(madeUpLines(5000)) }))).toMatch(/disk is full/);
  expect(sentences()).toHaveLength(1);

  const other = new Database(path).exec('BEGIN IMMEDIATE');
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 1000));
  expect(failureOf(() => decide(1, '|||'))).toMatch(/locked by another program/);
  clock.mockRestore();
  other.close();
  expect(gold()).toEqual(['||-']);
});

test.runIf(process.platform === 'linux')(
  'on a network share the journal needs no shared memory',
  async () => {
    const { project, path } = worked();
    project.close();
    statfsSync.mockReturnValueOnce({ type: 0xfe534d42 });
    const modesOf = () =>
      withProject(path, (opened) =>
        opened.writeUnsynced(() =>
          ['journal_mode', 'synchronous'].map((name) => opened.db.pragma(name, { simple: true })),
        ),
      );
    // Even a job's writes are synced there: 3 is EXTRA, and 1 NORMAL.
    expect([await modesOf(), await modesOf()]).toEqual([
      ['delete', 3],
      ['wal', 1],
    ]);
  },
);
