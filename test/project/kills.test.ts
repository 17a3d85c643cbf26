import { expect, test } from 'vitest';
import { killRepeatedly } from '../support/kills.ts';
import { scratch } from '../support/scratch.ts';

test('a kill at any moment leaves a sound project, every acknowledged edit and nothing half done', async () => {
  const outcomes = await killRepeatedly(scratch(), 12, 1);
  expect(Object.values(outcomes).map(([before, after]) => before + after)).toEqual([2, 2, 2, 2, 2, 2]);
}, 600_000);
