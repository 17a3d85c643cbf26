import { expect, test } from 'vitest';
import { columnsOf, scalesOf } from '../../renderer/components/plot.ts';

test('the x axis of a lone point ends just past it, whatever range uPlot proposes', () => {
  const data = columnsOf([{ label: 'F1', points: [{ x: 500, y: 98 }] }]);
  expect(scalesOf({}).x.range({ data }, 0, 1000)).toEqual([0, 510]);
});
