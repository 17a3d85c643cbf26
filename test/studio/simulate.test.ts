import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { asFile, kireme, madeUpLines, newStudio } from '../support/studio.ts';

test('a simulation keeps to its budget, learns, draws, and leaves the project alone', () => {
  const { project, path, folder, add } = newStudio();
  expect(kireme(['simulate', path, '--budget', '100']).stderr).toMatch(/needs wholly annotated/);
  add({ 'a.txt': asFile(madeUpLines(200)) }, { format: 'words' });
  const before = project.db.serialize();
  const chart = join(folder, 'curves.svg');
  const { curves } = JSON.parse(
    kireme(['simulate', path, '--budget', '400', '--rounds', '2', '--chart', chart, '--json']).stdout,
  );
  for (const {
    curve: [first, last],
  } of curves) {
    expect(last.gaps).toBeGreaterThan(360);
    expect(last.gaps).toBeLessThanOrEqual(400);
    expect(last.f1).toBeGreaterThan(first.f1);
  }
  const [random, , word] = curves.map(({ curve }) => curve[1]);
  expect(word.items).toBeGreaterThan(2 * random.items);
  expect(readFileSync(chart, 'utf8').match(/<polyline/g)).toHaveLength(3);
  expect(project.db.serialize().equals(before)).toBe(true);
});
