import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildLexicon, entriesOf, Lexicon } from '../../src/model/lexicon.ts';

const strings = (maxLength) =>
  fc.string({ unit: fc.constantFrom(...'aあい猫\ud800\uffee'), minLength: 1, maxLength });

test('a lexicon finds exactly its words, and gives them back', () => {
  fc.assert(
    fc.property(
      fc.array(fc.tuple(strings(4), fc.nat(200_000)), { size: 'medium' }),
      strings(30),
      (pairs, text) => {
        const entries = new Map(pairs);
        const units = buildLexicon(entries);
        expect(entriesOf(units)).toEqual(entries);

        const expected = [];
        for (let start = 0; start < text.length; start++) {
          for (let end = start + 1; end <= text.length; end++) {
            const value = entries.get(text.slice(start, end));
            if (value !== undefined) expected.push(start, end - start, value);
          }
        }
        const lexicon = new Lexicon(units);
        const count = lexicon.find(Uint32Array.from(text.split(''), (unit) => unit.charCodeAt(0)));
        expect([...lexicon.matches.view.subarray(0, 3 * count)]).toEqual(expected);
        expect(lexicon.get(text.slice(0, 2))).toBe(entries.get(text.slice(0, 2)));
      },
    ),
  );
});

test.each([15, 16, 17, 33, 1000])('a state with %i edges finds each and no other', (count) => {
  const key = (i) => `大${String.fromCharCode(0x4e00 + i)}`;
  const entries = new Map(Array.from({ length: count }, (_, i) => [key(2 * i), i]));
  const lexicon = new Lexicon(buildLexicon(entries));
  const probes = Array.from({ length: 2 * count + 40 }, (_, i) => key(i - 20));
  expect(probes.map((probe) => lexicon.get(probe))).toEqual(probes.map((probe) => entries.get(probe)));
});
