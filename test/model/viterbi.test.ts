import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LABELS } from '../../src/model/cells.ts';
import { Decoder } from '../../src/model/decoder.ts';
import { tagsOf } from '../../src/text/gaps.ts';

// Whole numbers add up exactly, and tie often.
const numbers = (length) =>
  fc.array(fc.integer({ min: -6, max: 6 }), { minLength: length, maxLength: length });

const cases = fc.integer({ min: 1, max: 8 }).chain((length) =>
  fc.record({
    text: fc.constant('あ'.repeat(length)),
    scores: numbers(4 * length),
    transitions: fc.option(numbers(16), { nil: undefined }),
    decided: fc.string({
      unit: fc.constantFrom('?', '?', '?', '|', '-'),
      minLength: length - 1,
      maxLength: length - 1,
    }),
  }),
);

const decoderOf = ({ scores, transitions }) =>
  new Decoder({
    separators: 1,
    transitions: transitions && Float32Array.from(transitions),
    score: (_cells, out) => out.set(scores, 4),
  });

/** Every path that the decisions allow, with its cost, cheapest first. */
function allPaths({ scores, transitions, decided }) {
  const paths = [...decided]
    .reduce(
      (heads, gap) => heads.flatMap((head) => [...(gap === '?' ? '|-' : gap)].map((mark) => head + mark)),
      [''],
    )
    .map((gaps) => {
      const tags = tagsOf(gaps).map((tag) => LABELS.indexOf(tag));
      const move = (i) => (i && transitions ? transitions[4 * tags[i - 1] + tags[i]] : 0);
      return { gaps, score: tags.reduce((sum, tag, i) => sum + scores[4 * i + tag] + move(i), 0) };
    })
    .sort((a, b) => b.score - a.score);
  return paths.map(({ gaps, score }) => ({ gaps, cost: paths[0].score - score }));
}

test('the best path and its margins equal those of brute force', () => {
  fc.assert(
    fc.property(cases, (given) => {
      const paths = allPaths(given);
      const { gaps, margins, margin } = decoderOf(given).analyse(given.text, given.decided);
      expect(paths).toContainEqual({ gaps, cost: 0 });
      const rivals = [...gaps].map((gap, i) => paths.find((path) => path.gaps[i] !== gap)?.cost ?? Infinity);
      expect([...margins]).toEqual(rivals);
      expect(margin).toBe(paths[1]?.cost ?? Infinity);
    }),
    { numRuns: 300 },
  );
});

test('the n best paths equal those of brute force', () => {
  fc.assert(
    fc.property(cases, fc.integer({ min: 0, max: 20 }), (given, count) => {
      const paths = allPaths(given);
      const found = decoderOf(given).alternatives(given.text, count, given.decided);
      expect(found.map(({ cost }) => cost)).toEqual(paths.slice(0, count).map(({ cost }) => cost));
      expect(new Set(found.map(({ gaps }) => gaps)).size).toBe(found.length);
      expect(paths).toEqual(expect.arrayContaining(found));
    }),
  );
});
