import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import {
  copyFileSync,
  cpSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { projectsFolder } from '../../src/folders.ts';
import { allGold } from '../../src/project/annotations.ts';
import { leadOf } from '../../src/project/annotators.ts';
import { createProject, openProject, withProject } from '../../src/project/open.ts';
import { giveSpaceBack, keepShadow, rewrite } from '../../src/project/space.ts';
import { applyEdit } from '../../src/studio/edit/edits.ts';
import { importFiles } from '../../src/studio/import/import.ts';
import { checkProject } from '../../src/studio/safety.ts';
import { scratch } from '../support/scratch.ts';
import { serve } from '../support/server.ts';
import { kireme } from '../support/studio.ts';

vi.mock('node:fs', async (original) => {
  const fs = await original();
  return { ...fs, linkSync: vi.fn(fs.linkSync) };
});

// Windows does not let an open file be renamed or deleted.
const posix = describe.skipIf(process.platform === 'win32');
const confirmation = (sentence) => ({
  uid: randomUUID(),
  sentence,
  action: 'confirm',
  base: '????',
  gaps: '|||-',
});

let told;
beforeEach(() => {
  process.env.KIREME_HOME = scratch();
  told = vi.spyOn(console, 'error').mockImplementation(() => {});
  return () => told.mockRestore();
});

/** A closed project of nine raw sentences, and a sound copy of it that has gone its own way. */
function prepared() {
  const folder = join(scratch(), 'work');
  const [path, copy] = [join(folder, 'a.kireme'), join(dirname(folder), 'copy.kireme')];
  const add = (project, text) => {
    importFiles(project, leadOf(project, 'cli'), { paths: [scratch({ 'a.txt': text })], split: 'train' });
    project.close();
  };
  add(createProject(path, 'custom'), [...'猫犬鳥馬牛羊猿蛙蝉'].map((noun) => `子${noun}が鳴く\n`).join(''));
  copyFileSync(path, copy);
  add(openProject(copy), '別の文だ。\n'.repeat(300));
  return { folder, path, copy, at: (...names) => join(folder, ...names) };
}

const goldIn = (path) =>
  withProject(path, async (project) => {
    expect((await checkProject(project)).faults).toEqual([]);
    return allGold(project).length;
  });

function editing(path) {
  const project = openProject(path);
  let last = 0;
  const confirm = () => applyEdit(project, leadOf(project, 'studio'), confirmation(++last));
  return { project, confirm };
}

/** Each does something to the open file, and gives the path where the work must then be. */
const MISHAPS = {
  renamed: ({ path, at }) => (renameSync(path, at('b.kireme')), at('b.kireme')),
  deleted: ({ path, at }) => (rmSync(path), at('a-recovered.kireme')),
  replaced: ({ path, copy, at }) => (renameSync(copy, path), at('a-recovered.kireme')),
  'set aside and replaced'({ path, copy, at }) {
    renameSync(path, at('a (conflict).kireme'));
    renameSync(copy, path);
    return at('a (conflict).kireme');
  },
};
const FAR_MOVES = {
  'moved to another folder'({ path, at }) {
    mkdirSync(at('done'));
    renameSync(path, at('done', 'b.kireme'));
    return at('done', 'b.kireme');
  },
  'in a folder that is renamed': ({ folder }) => (
    renameSync(folder, `${folder}2`),
    join(`${folder}2`, 'a.kireme')
  ),
};
const TRASHED = {
  'put in the trash'({ path, at }) {
    mkdirSync(at('.Trash'));
    renameSync(path, at('.Trash', 'a.kireme'));
    return at('a-recovered.kireme');
  },
};
const leftovers = (path) =>
  readdirSync(dirname(path)).filter((name) => /-(wal|shm|shadow|stamp|open-\d+)$/.test(name));

posix('a command or a job', () => {
  const cases = Object.entries({
    ...MISHAPS,
    ...TRASHED,
    ...(process.platform === 'linux' ? FAR_MOVES : {}),
  });
  test.each(cases)('carries on in a project that is %s, and says where', async (name, mishap) => {
    const places = prepared();
    const copied = readFileSync(places.copy);
    const { project, confirm } = editing(places.path);
    confirm();
    const kept = mishap(places);
    confirm();
    confirm();
    expect(project.path).toBe(kept);
    project.close();
    expect(told.mock.calls.join()).toContain(kept);
    expect(leftovers(kept)).toEqual([]);
    expect(await goldIn(kept)).toBe(3);
    if (name.includes('replaced')) expect(readFileSync(places.path).equals(copied)).toBe(true);
  });

  test.each(Object.entries(MISHAPS))(
    'leaves its work in a project that is %s after its last commit',
    async (_, mishap) => {
      const places = prepared();
      const { project, confirm } = editing(places.path);
      confirm();
      const kept = mishap(places);
      project.close();
      expect(leftovers(kept)).toEqual([]);
      expect(await goldIn(kept)).toBe(1);
    },
  );

  test('saves a recovery copy when the whole folder is deleted, and then refuses to write', async () => {
    const { folder, path } = prepared();
    const { project, confirm } = editing(path);
    rmSync(folder, { recursive: true });
    confirm();
    expect(confirm).toThrow(/was not saved.*a-recovered\.kireme/);
    project.close();
    expect(await goldIn(join(projectsFolder(), 'a-recovered.kireme'))).toBe(1);
  });

  test.each(Object.entries(MISHAPS))(
    'loses nothing without hard links when the project is %s',
    async (name, mishap) => {
      const places = prepared();
      const copied = readFileSync(places.copy);
      await linkSync.withImplementation(
        () => {
          throw new Error('FAT');
        },
        async () => {
          const { project, confirm } = editing(places.path);
          confirm();
          const kept = mishap(places);
          confirm();
          project.close();
          expect(await goldIn(kept)).toBe(2);
        },
      );
      if (name.includes('replaced')) expect(readFileSync(places.path).equals(copied)).toBe(true);
    },
  );

  test('that trains guards the project against a copy that is written over it', async () => {
    const { path, copy, at } = prepared();
    const { project, confirm } = editing(path);
    confirm();
    // This connection keeps the project open past the command's end, with whatever guard the command set up.
    expect(kireme(['train', path, '--epochs', '1']).status).toBe(0);
    execFileSync('cp', [copy, path]);
    project.close();
    expect([await goldIn(path), await goldIn(at('a-recovered.kireme'))]).toEqual([0, 1]);
  });

  test('shares one log with a connection that came by another name', async () => {
    const { path, at } = prepared();
    const { project, confirm } = editing(path);
    confirm();
    linkSync(path, at('hard.kireme'));
    symlinkSync(path, at('soft.kireme'));
    for (const name of ['hard.kireme', 'soft.kireme', basename(project.file.handle)])
      expect(await goldIn(at(name))).toBe(1);
    project.close();
  });
});

posix('a project with a shadow', () => {
  function shadowed() {
    const places = prepared();
    const { project, confirm } = editing(places.path);
    keepShadow(project);
    // In this process it would drop the project's locks.
    const overwrite = () => execFileSync('cp', [places.copy, places.path]);
    const fill = (bytes) =>
      project.write(() => project.run(`REPLACE INTO ranks VALUES (0, randomblob(${bytes}))`));
    async function expectRescued(gold) {
      project.close();
      const kept = places.at('a-recovered.kireme');
      expect(told.mock.calls.join()).toContain(kept);
      expect(readdirSync(places.folder).sort()).toEqual(['a-recovered.kireme', 'a.kireme']);
      expect(readFileSync(places.path).equals(readFileSync(places.copy))).toBe(true);
      expect(await goldIn(kept)).toBe(gold);
    }
    return { ...places, project, confirm, overwrite, fill, expectRescued };
  }

  test('is rescued from a copy written over it, with what any connection logged or checkpointed', async () => {
    const { path, project, confirm, overwrite, fill, expectRescued } = shadowed();
    const other = openProject(path);
    confirm();
    fill(5e6);
    expect(statSync(`${path}-shadow`).size).toBeGreaterThan(5e6);
    applyEdit(other, leadOf(other, 'cli'), confirmation(9));
    fill(1);
    giveSpaceBack(other);
    expect(statSync(`${path}-shadow`).size).toBeLessThan(1e6);
    confirm();
    overwrite();
    expect(() => project.write(() => {})).toThrow(/was not saved.*a-recovered\.kireme/);
    expect(() => other.write(() => {})).toThrow(/was not saved.*a-recovered\.kireme/);
    other.close();
    await expectRescued(3);
  });

  test('commits nothing once the copying has begun', async () => {
    const { path, project, confirm, overwrite, expectRescued } = shadowed();
    confirm();
    expect(() => project.write(() => (confirm(), truncateSync(path)))).toThrow(/was not saved/);
    overwrite();
    await expectRescued(1);
  });

  test('does not write its log into the copy as it closes', async () => {
    const { confirm, overwrite, expectRescued } = shadowed();
    confirm();
    overwrite();
    await expectRescued(1);
  });

  test('carries on when only its time changes, even after a checkpoint that a reader cut short', async () => {
    const { folder, path, project, confirm, fill } = shadowed();
    confirm();
    fill(1e5);
    const reader = openProject(path);
    reader.read(() => {
      allGold(reader);
      confirm();
      project.file.checkpoint();
    });
    utimesSync(path, 1e9, 1e9);
    confirm();
    for (const connection of [reader, project]) connection.close();
    expect(readdirSync(folder)).toEqual(['a.kireme']);
    expect(await goldIn(path)).toBe(3);
  });

  test('carries on when another SQLite program empties the log', async () => {
    const { folder, path, project, confirm } = shadowed();
    confirm();
    new Database(path).exec('PRAGMA wal_checkpoint(TRUNCATE)').close();
    confirm();
    project.close();
    expect(readdirSync(folder)).toEqual(['a.kireme']);
    expect(await goldIn(path)).toBe(2);
  });

  test('has a new shadow, without the deleted bytes, after it is written afresh', async () => {
    const { path, project, confirm, overwrite, expectRescued } = shadowed();
    project.run(`INSERT INTO ranks VALUES (0, CAST(? AS BLOB))`, '秘密'.repeat(9));
    project.file.checkpoint();
    expect(readFileSync(`${path}-shadow`).includes('秘密')).toBe(true);
    project.run('DELETE FROM ranks');
    rewrite(project);
    keepShadow(project);
    expect(readFileSync(`${path}-shadow`).includes('秘密')).toBe(false);
    confirm();
    overwrite();
    await expectRescued(1);
  });
});

async function serving(path) {
  const server = await serve(['serve', path]);
  let last = 0;
  const { project } = await server.call('hello');
  const confirm = async () => {
    const response = await server.post('edit/save', confirmation(++last), { 'kireme-project': project });
    expect(response.status).toBe(200);
  };
  return { ...server, confirm };
}

const OVERWRITTEN = {
  'replaced in place': ({ path, copy, at }) => (copyFileSync(copy, path), at('a-recovered.kireme')),
};

posix('a killed studio', () => {
  test.each(Object.entries({ ...MISHAPS, ...FAR_MOVES, ...OVERWRITTEN }))(
    'loses nothing of a project that was just %s',
    async (name, mishap) => {
      const places = prepared();
      const copied = readFileSync(places.copy);
      const { confirm, stop } = await serving(places.path);
      await confirm();
      await confirm();
      await stop('SIGKILL');
      const kept = mishap(places);
      // The user opens whichever file they know of.
      const { stderr } = kireme(['check', /replaced|deleted/.test(name) ? places.path : kept]);
      if (!name.includes('folder that')) expect(stderr).toContain(kept);
      expect(await goldIn(kept)).toBe(2);
      expect(leftovers(kept)).toEqual([]);
      if (name.includes('replaced')) expect(readFileSync(places.path).equals(copied)).toBe(true);
    },
  );

  test('leaves a folder that can be copied, and a name that a new project can take', async () => {
    const { folder, path, at } = prepared();
    const { confirm, stop } = await serving(path);
    await confirm();
    await stop('SIGKILL');
    cpSync(folder, `${folder}2`, { recursive: true });
    expect(await goldIn(join(`${folder}2`, 'a.kireme'))).toBe(1);
    expect(readdirSync(`${folder}2`)).toEqual(['a.kireme']);
    rmSync(path);
    createProject(path, 'custom').close();
    expect([await goldIn(path), await goldIn(at('a-recovered.kireme'))]).toEqual([0, 1]);
  });
});

posix('the studio', () => {
  test('keeps its work, and runs its jobs there, when a command opens the copy that replaced it', async () => {
    const places = prepared();
    const { call, confirm, finished, stop, stderr } = await serving(places.path);
    await confirm();
    const kept = MISHAPS.replaced(places);
    const backup = await call('backups/make');
    expect(await goldIn(places.path)).toBe(0);
    await confirm();
    expect(await goldIn((await finished(backup)).result.path)).toBeGreaterThan(0);
    expect((await call('project/summary')).path).toBe(kept);
    expect(await call('notices/list')).toMatchObject([{ en: expect.stringContaining(kept) }]);
    await stop();
    expect(stderr()).toContain(kept);
    expect([await goldIn(places.path), await goldIn(kept)]).toEqual([0, 2]);
  });

  test('takes the very next edit in a recovery copy when a copy is written into the file', async () => {
    const { path, copy, at } = prepared();
    const { call, confirm, finished, stop } = await serving(path);
    await confirm();
    await finished(await call('backups/make'));
    copyFileSync(copy, path);
    await confirm();
    const kept = at('a-recovered.kireme');
    expect(await call('backups/list')).toMatchObject([{ of: kept, reason: 'manual' }]);
    expect(await call('notices/list')).toMatchObject([{ en: expect.stringContaining(kept) }]);
    await call('projects/open', { path });
    expect((await call('project/summary')).path).toBe(path);
    await stop();
    expect([await goldIn(path), await goldIn(kept)]).toEqual([0, 2]);
  });

  test('goes on in a recovery copy when the folder is deleted, and takes the edits that waited', async () => {
    const { folder, path } = prepared();
    const { call, confirm, stop } = await serving(path);
    await confirm();
    rmSync(folder, { recursive: true });
    const moved = () =>
      call('project/summary').then(
        (summary) => summary.path !== path && summary.path,
        () => false,
      );
    const kept = await vi.waitUntil(moved, { timeout: 60_000, interval: 100 });
    await confirm();
    expect(await call('notices/list')).toMatchObject([{ en: expect.stringContaining(kept) }]);
    await stop();
    expect(await goldIn(kept)).toBe(2);
  });

  test('refuses the edits of a page that shows the file which a backup was made of', async () => {
    const { path } = prepared();
    const { call, post, finished, stop } = await serving(path);
    const before = await call('hello');
    const { result } = await finished(await call('backups/make'));
    await call('backups/restore', { path: result.path });
    const save = (server) => server('edit/save', confirmation(1), { 'kireme-project': before.project });
    expect(await (await save(post)).json()).toMatchObject({ code: 'no-project' });
    await stop();

    const again = await serving(path);
    expect((await save(again.post)).status).toBe(200);
  });
});
