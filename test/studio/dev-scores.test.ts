import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Workspace } from '../../src/studio/cache/workspace.ts';
import { evaluate } from '../../src/studio/evaluation/evaluate.ts';
import { exportProject } from '../../src/studio/export/export.ts';
import { rescore } from '../../src/studio/models/dev-scores.ts';
import { scoredRuns } from '../../src/studio/models/runs.ts';
import { trainProject } from '../../src/studio/models/train-project.ts';
import { overviewOf } from '../../src/studio/overview/overview.ts';
import { dealAgain } from '../../src/studio/splits/deal.ts';
import { scratch } from '../support/scratch.ts';
import { HELD_OUT, TRAIN } from '../support/sentences.ts';
import { asFile, newStudio } from '../support/studio.ts';

test('every model has one dev score, on the same sentences as the starter, which follows dev', async () => {
  const { project, lead, add } = newStudio('juman');
  const gold = (name, lines, split) => add({ [name]: asFile(lines) }, { format: 'words', split });
  gold('gold.txt', TRAIN.slice(0, 20), 'train');
  await trainProject(project, { epochs: 1 });
  await trainProject(project, { from: 'scratch', epochs: 1 });

  // Dev comes only after the runs, and then grows.
  for (const end of [20, 60]) {
    gold(`${end}.txt`, HELD_OUT.slice(end === 20 ? 0 : 20, end), 'dev');
    const scores = await rescore(project);
    const overview = overviewOf(new Workspace(project), lead, scores);
    const f1Of = async (model) => (await evaluate(project, { split: 'dev', model })).f1;
    const [starter, first, second] = await Promise.all(['starter', 'run:1', 'run:2'].map(f1Of));
    expect(overview).toMatchObject({
      devF1: first,
      starterDev: { f1: starter, sentences: end },
      runs: [
        { id: 1, f1: first, heldBack: false },
        { id: 2, f1: second, heldBack: true },
      ],
    });
    const listed = scoredRuns(project, scores).map(({ record }) => [record.before.dev.f1, record.dev.f1]);
    expect(listed).toEqual([
      [first, second],
      [starter, first],
    ]);
  }
});

test('the manifest names a seed and shares only for sentences that were dealt by them', async () => {
  const { project, lead, add, folder } = newStudio();
  add({ 'a.txt': asFile(TRAIN.slice(0, 30)) }, { format: 'words' });
  async function manifest(name) {
    await exportProject(project, { format: 'words', out: join(folder, name) });
    return JSON.parse(readFileSync(join(folder, name, 'manifest.json'), 'utf8'));
  }
  expect(await manifest('dealt')).toMatchObject({ seed: 1, shares: { train: 80 } });
  await dealAgain(project, lead, { ids: scratch({ 'train.id': 'a\n', 'dev.id': '', 'test.id': '' }) });
  expect(await manifest('listed')).toMatchObject({
    seed: null,
    shares: null,
    splitOrigins: [{ how: 'given', sentences: 30 }],
  });
});
