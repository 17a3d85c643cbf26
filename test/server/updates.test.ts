import { expect, test } from 'vitest';
import { gapsOf } from '../../src/text/gaps.ts';
import { serve } from '../support/server.ts';
import { asFile, asRaw, kireme, madeUpLines, newStudio } from '../support/studio.ts';

const LINES = [...new Set(madeUpLines(300))];

test('updates share one process, which follows the gold and the model that others change', async () => {
  const { path, add } = newStudio();
  add({ 'gold.txt': asFile(LINES.slice(0, 100)) }, { format: 'words', split: 'train' });
  add({ 'pool.txt': asRaw(LINES.slice(100, 160)) }, { split: 'train' });
  kireme(['train', path, '--epochs', '1']);
  const { call, jobWhere } = await serve(['serve', path]);
  async function updateAfter(first, last = { id: 0 }) {
    for (let id = first; id < first + 20; id++) {
      const gaps = gapsOf(LINES[id - 1].split(' '));
      const base = '?'.repeat(gaps.length);
      await call('edit/save', { uid: `edit-of-${id}`, sentence: id, action: 'confirm', base, gaps });
    }
    return jobWhere(({ id, task, result }) => task === 'update' && id > last.id && result);
  }
  const pidOf = ({ training }) => training.find(({ type }) => type === 'start').pid;

  const first = await updateAfter(101);
  const { run } = JSON.parse(kireme(['train', path, '--preset', 'tiny', '--activate', '--json']).stdout);
  const second = await updateAfter(121, first);
  expect(pidOf(second)).toBe(pidOf(first));
  expect(second.result.record).toMatchObject({
    activated: true,
    before: { run },
    settings: { preset: 'tiny' },
    data: { sentences: 140 },
  });
});
