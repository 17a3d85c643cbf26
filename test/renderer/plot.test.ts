import { expect, test } from 'vitest';
import { columnsOf, scalesOf } from '../../renderer/components/plot.ts';

test('the x axis of a lone point ends just past it, whatever range uPlot proposes', () => {
  const data = columnsOf([{ label: 'F1', points: [{ x: 500, y: 98 }] }]);
  expect(scalesOf({}).x.range({ data }, 0, 1000)).toEqual([0, 510]);
});

test('the y axis of scores ends at 100 at most', () => {
  const top = (min, max) => scalesOf({}).y.range(null, min, max)[1];
  expect([top(91, 99.9), top(100, 100)]).toEqual([100, 100]);
  expect(top(0, 240)).toBeGreaterThan(240);
});
