import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chordOf } from '../../renderer/keyboard.ts';
import { isStop, numberedGaps, partAt, range, toCard } from '../../renderer/screens/annotate/card.ts';
import { lineBeside, linesOf } from '../../renderer/screens/annotate/layout.ts';
import { errorProbability } from '../../src/text/calibration.ts';
import { unknownGaps } from '../../src/text/gaps.ts';

function cardOf(text, more = {}) {
  const open = unknownGaps(text);
  const errorProbabilities = Array.from(open, () => null);
  return toCard({
    text,
    own: open,
    status: open,
    decided: open,
    shown: open.replaceAll('?', '-'),
    errorProbabilities,
    scheme: { standard: 'juman', fields: [] },
    ...more,
  });
}

test('the parts of a long sentence tile it, break no grapheme, and hold the cursor', () => {
  const graphemes = fc.array(fc.constantFrom('猫', '𩸽', 'か\u3099', '🧑\u200D⚕\uFE0F'), {
    minLength: 1,
    maxLength: 700,
    size: 'max',
  });
  fc.assert(
    fc.property(graphemes, fc.option(fc.nat()), (pieces, asked) => {
      const text = pieces.join('');
      const { length } = [...text];
      const card = cardOf(text, { span: asked && { start: asked % length, end: (asked % length) + 1 } });
      let part = partAt(card, 0);
      expect(part.start).toBe(0);
      for (const offset of range(1, length + 1).filter((offset) => isStop(card, offset))) {
        const next = offset > part.end ? { start: part.end, end: partAt(card, offset).end } : part;
        expect((part = partAt(card, offset))).toEqual(next);
        expect(offset <= part.end && isStop(card, part.end)).toBe(true);
      }
    }),
    { numRuns: 30 },
  );
});

test('lines end with words, stay as they are through a toggle, and are what up and down move by', () => {
  const card = cardOf('天気予報を見た東京特許許可局', { shown: '-|-||-|------' });
  const ends = () => linesOf(card, partAt(card, 0), 6).map(({ end }) => end);
  expect(ends()).toEqual([5, 7, 13, 14]);
  card.shown = '|||||||||||||';
  expect(ends()).toEqual([5, 7, 13, 14]);
  const beside = (cursor, direction) => lineBeside({ ...card, cursor }, 6, direction);
  expect([1, 4, 7, 13, 14].map((cursor) => beside(cursor, 1))).toEqual([6, 7, 9, 14, 14]);
  expect([3, 7, 12, 14].map((cursor) => beside(cursor, -1))).toEqual([0, 2, 7, 8]);
});

test('each doubtful gap has a digit, the worst among them, however unsure the model is', () => {
  const margins = fc.array(fc.nat(12), { minLength: 1, maxLength: 299, size: 'max' });
  fc.assert(
    fc.property(margins, (margins) => {
      const card = cardOf('猫'.repeat(margins.length + 1), {
        errorProbabilities: margins.map((margin) => errorProbability(margin)),
      });
      expect(numberedGaps(card)).toEqual(card.doubtful);
      expect(margins[card.cursor - 1]).toBe(Math.min(...margins));
      if (card.doubtful.length) expect(card.doubtful).toContain(card.cursor - 1);
    }),
  );
});

test.each([
  [{ key: 'J', code: 'KeyJ' }, 'j'],
  [{ key: 'J', code: 'KeyJ', shiftKey: true }, 'Shift+j'],
  [{ key: 'Process', code: 'Digit3' }, '3'],
  [{ key: 'ま', code: 'KeyJ' }, 'j'],
  [{ key: '\u3000', code: 'Space' }, 'Space'],
  [{ key: '？', code: 'Slash', shiftKey: true }, '?'],
  [{ key: 'Process', code: 'Minus' }, '-'],
  [{ key: 'ー', code: 'Minus' }, '-'],
  [{ key: '＋', code: 'Semicolon', shiftKey: true }, '+'],
  [{ key: '+', code: 'Semicolon', shiftKey: true }, '+'],
  [{ key: 'z', code: 'KeyY', metaKey: true }, 'Mod+z'],
])('%o is the key %s', (event, chord) => expect(chordOf(event)).toBe(chord));
