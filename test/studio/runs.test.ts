import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/package.ts';
import { finishRun, startRun } from '../../src/project/runs.ts';
import { pruneUpdates } from '../../src/studio/models/prune.ts';
import { activateRun, deleteRunModel, listRuns } from '../../src/studio/models/runs.ts';
import { kireme, newStudio } from '../support/studio.ts';

function addRun(project, kind, state = 'done') {
  return project.write(() => {
    const id = startRun(project, kind, {});
    project.run('INSERT INTO model_pieces VALUES (?, 0, ?, NULL)', id, Buffer.alloc(50_000));
    finishRun(project, id, state, { data: { gaps: 1000 } });
    if (state === 'done') activateRun(project, id);
    return id;
  });
}

test('hundreds of updates leave a bounded file, whose records still span the history', () => {
  const { project } = newStudio();
  const pages = [];
  const full = addRun(project, 'full');
  for (let i = 1; i <= 400; i++) {
    addRun(project, 'update', i % 7 ? 'done' : 'failed');
    pruneUpdates(project);
    if (i % 200 === 0) pages.push(project.value('PRAGMA page_count'));
  }
  const runs = listRuns(project);
  expect(runs).toHaveLength(101);
  expect(runs.filter(({ hasModel }) => hasModel).map(({ id }) => id)).toEqual([401, 399, full]);
  expect(Math.max(...runs.slice(1).map(({ id }, i) => runs[i].id - id))).toBeLessThan(12);
  expect(pages[1] - pages[0]).toBeLessThan(3);
  expect(() => deleteRunModel(project, full)).toThrow(/suggestions for dev and test/);
});

test('a model is imported, used, rolled back, exported and deleted from the command line', () => {
  const { path, folder } = newStudio('juman');
  const starter = packagePath('models', 'juman.kmodel');
  const json = (...args) => JSON.parse(kireme([...args, '--json']).stdout);
  writeFileSync(join(folder, 'broken.kmodel'), readFileSync(starter).subarray(0, 999));
  expect(kireme(['model', 'import', path, join(folder, 'broken.kmodel')]).stderr).toMatch(/broken\.kmodel: /);

  expect([1, 2].map(() => json('model', 'import', path, starter).run)).toEqual([1, 2]);
  expect(json('runs', path).active).toBeNull();
  expect([json('use', path, '2'), json('use', path, '1')]).toEqual([{ run: 2 }, { run: 1 }]);
  expect(kireme(['model', 'delete', path, '1']).stderr).toMatch(/is in use/);
  expect(json('use', path, 'previous')).toEqual({ run: 2 });

  json('model', 'export', path, '2', join(folder, '写し.kmodel'));
  expect(readFileSync(join(folder, '写し.kmodel')).equals(readFileSync(starter))).toBe(true);
  json('model', 'delete', path, '1');
  expect(json('runs', path).runs.map(({ hasModel }) => hasModel)).toEqual([true, false]);
  expect(json('use', path, 'previous')).toEqual({ run: null });
  expect(kireme(['use', path, 'previous']).stderr).toMatch(/no earlier model/);
});
