import { expect, test } from 'vitest';
import { KIND, tableKey } from '../../src/model/rows/keys.ts';
import { TableWriter } from '../../src/model/rows/table.ts';

test('in even the smallest table, no word of one character shares its record with a tag, form, ending or shape', () => {
  const mask = new DataView(new TableWriter().finish(null).buffer).getUint32(0, true);
  const ranges = [
    [KIND.word, 0, 0xffff],
    [KIND.tag, 0, 0x2000],
    [KIND.form, 0, 0x2000],
    [KIND.ending, 0x3041, 0x30ff],
    [KIND.shape, 0, 0xfff],
  ];
  const places = ranges.flatMap(([kind, first, last]) =>
    Array.from({ length: last - first + 1 }, (_, i) => {
      const [hash, check] = tableKey(kind, '', first + i);
      return check * (mask + 1) + (hash & mask);
    }),
  );
  expect(new Set(places).size).toBe(places.length);
});
