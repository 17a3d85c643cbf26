import { expect, test } from 'vitest';
import { entriesOf } from '../../src/model/lexicon.ts';
import { fromWords } from '../../src/text/gaps.ts';
import { examplesOf, rememberedExamplesOf } from '../../src/training/core/examples.ts';
import { collectKnownWords } from '../../src/training/known-words.ts';
import { TRAIN } from '../support/sentences.ts';

const sentenceOf = (line) => fromWords(line.split(' '));
const older = [...TRAIN.slice(0, 40), 'ズビャ グロン だ'].map(sentenceOf);
const parent = collectKnownWords(older, rememberedExamplesOf(older));

function contentOf({ sections: { known, 'known.counts': counts, ...others } }) {
  const words = [...entriesOf(known)].map(([key, i]) => [key, counts[2 * i], counts[2 * i + 1]]);
  return { words, ...others };
}

test.each([
  ['new sentences', [...older, ...[...TRAIN.slice(40, 44), 'ＡＢ だ'].map(sentenceOf)], [41, 42, 45]],
  ['a word that is corrected away', [...older.slice(0, 40), sentenceOf('ズビャグロン だ')], [40]],
  ['a sentence that is withdrawn', [...older.slice(1), sentenceOf(TRAIN[50])], [40]],
])('after %s, a quick update knows the words that a whole run would', (_, sentences, changed) => {
  const quick = collectKnownWords(sentences, rememberedExamplesOf(sentences), parent, new Set(changed));
  expect(contentOf(quick)).toEqual(contentOf(collectKnownWords(sentences, examplesOf(sentences), parent)));
});
