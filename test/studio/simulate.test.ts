import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { asFile, kireme, newStudio } from '../support/studio.ts';
import { HELD_OUT, TRAIN, withParticlesJoined } from '../support/sentences.ts';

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
    expect(last.filledF1).toBeGreaterThan(last.f1);
    expect(last.questionsPerSentence).toBeCloseTo(last.items / TRAIN.length);
  }
  const [random, , word] = curves.map(({ curve }) => curve[1]);
  expect(word.items).toBeGreaterThan(2 * random.items);
  expect(readFileSync(chart, 'utf8').match(/<polyline/g)).toHaveLength(3);
  expect(project.db.serialize().equals(before)).toBe(true);
});

test('a pool with no dev or test is scored as filled, and is right once all is asked', () => {
  const { path, add } = newStudio('juman');
  add({ 'a.txt': asFile(HELD_OUT.map(withParticlesJoined)) }, { format: 'words', split: 'train' });
  const args = ['simulate', path, '--strategy', 'random', '--budget', '9000', '--rounds', '1'];
  const { split, curve } = JSON.parse(kireme([...args, '--json']).stdout);
  expect(split).toBeNull();
  expect(curve[0].filledF1).toBeLessThan(80);
  expect(curve[1]).toMatchObject({ f1: null, filledF1: 100, questionsPerSentence: 1 });
  expect(kireme([...args, '--split', 'dev']).stderr).toMatch(/annotated sentences in dev/);
});
