import { expect, test } from 'vitest';
import { killRepeatedly } from '../support/kills.ts';
import { scratch } from '../support/scratch.ts';

test('a kill at any moment, with the file renamed, replaced, overwritten or deleted, loses nothing and leaves nothing half done', async () => {
  const { byWork, byMishap } = await killRepeatedly(scratch(), 12, 1);
  expect(Object.values(byWork).map(([before, after]) => before + after)).toEqual([2, 2, 2, 2, 2, 2]);
  expect(Object.values(byMishap)).not.toContainEqual([0, 0]);
}, 600_000);
