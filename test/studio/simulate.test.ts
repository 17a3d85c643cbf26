import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { asFile, kireme, newStudio } from '../support/studio.ts';
import { HELD_OUT, TRAIN } from '../support/sentences.ts';

test('a simulation keeps to its budget, learns, draws, and leaves the project alone', () => {
  const { project, path, folder, add } = newStudio();
  expect(kireme(['simulate', path, '--budget', '100']).stderr).toMatch(/needs wholly annotated/);
  add({ 'a.txt': asFile(TRAIN) }, { format: 'words', split: 'train' });
  add({ 'b.txt': asFile(HELD_OUT) }, { format: 'words', split: 'test' });
  const before = project.db.serialize();
  const chart = join(folder, 'curves.svg');
  const { curves } = JSON.parse(
    kireme(['simulate', path, '--budget', '1200', '--rounds', '2', '--chart', chart, '--json']).stdout,
  );
  for (const {
    curve: [first, last],
  } of curves) {
    expect(last.gaps).toBeGreaterThan(1100);
    expect(last.gaps).toBeLessThanOrEqual(1200);
    expect(last.f1).toBeGreaterThan(Math.max(first.f1, 60));
  }
  const [random, , word] = curves.map(({ curve }) => curve[1]);
  expect(word.items).toBeGreaterThan(2 * random.items);
  expect(readFileSync(chart, 'utf8').match(/<polyline/g)).toHaveLength(3);
  expect(project.db.serialize().equals(before)).toBe(true);
});
