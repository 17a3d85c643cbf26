// The engine writes some formats by their templates, and must write just what their own writers do.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Engine } from '../../src/model/engine.ts';
import { starterFor } from '../../src/studio/models/starter.ts';
import { byWriter, formatter } from '../../src/studio/segment/formatted.ts';
import { SENTENCES } from '../support/sentences.ts';

const PIECES = [
  ...'子猫 が 鳴いた 東京 タワー に 行かなかった 3 本 1,234 Kubernetes もふった ぴよ 。'.split(' '),
  ...' ,"|*#@\\_=-\t\u3000\u00a0\u2028😂𠮷\ufa19',
  ...['  ', 'か\u3099', ' \u3099', 'ｶﾞ', 'EOS'],
];
const lines = fc.array(fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 6 }));

function outcome(results) {
  const [chunks, losses] = [[], new Set()];
  try {
    for (const result of results) {
      chunks.push(Buffer.from(result.bytes));
      for (const { en } of result.losses) losses.add(en);
    }
  } catch ({ message }) {
    return { message };
  }
  return { text: Buffer.concat(chunks).toString(), losses };
}

describe.each(['juman', 'unidic'])('with the %s starter', (standard) => {
  const engine = new Engine(starterFor(standard));
  engine.setWords([{ word: 'ぴよ', reading: 'ぴ|よ', lemma: 'ぴ, よ' }]);

  test.each([['mecab'], ['knp'], ['juman'], ['conllu'], ['mecab', false], ['conllu', false]])(
    '%s (tags: %s)',
    (format, tags) => {
      const target = { format, tags };
      const expectSame = (lines, segment = formatter(engine, target)) => {
        const batch = { lines, offset: 98 };
        const [found, wanted] = [outcome(segment(batch)), outcome(byWriter(engine, batch, target))];
        expect(found).toEqual(wanted);
        return found;
      };
      const plain = SENTENCES.slice(0, 200).map((line) => line.replaceAll(' ', ''));
      // One line of several parts, and of more output than the engine holds at once.
      expect(expectSame([...plain, plain.join('').repeat(8)]).text.length).toBeGreaterThan(300_000);
      fc.assert(fc.property(lines, (some) => void expectSame(some)));
    },
  );
});
