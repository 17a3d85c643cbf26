// Scores of whole words from raw text, for Kireme and its peers alike.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TaggedWord } from '../../src/model/types.ts';
import type { Split, TaggedSentence } from '../../src/text/corpus.ts';
import { slicer, spansOf } from '../../src/text/gaps.ts';
import { FieldScorer, type Measure } from '../../src/text/score-fields.ts';
import { f1Of } from '../../src/text/score.ts';
import { readTagged } from './tagged.ts';

export const CORPORA_OF = { juman: ['kwdlc', 'wac', 'knbc'], unidic: ['gsd'] };

const MEASURES: Record<keyof typeof CORPORA_OF, Measure[]> = {
  juman: ['pos', 'lemma', 'reading', 'all', 'basePhrase', 'bunsetsu'],
  unidic: ['pos', 'lemma', 'lemmaReading', 'pronunciation', 'upos', 'longUnit', 'longUnitPos', 'bunsetsu'],
};

/** GSD's lemma is scored as its LEMMA column has it. */
export function readGold(folder: string, corpus: string, split: Split): TaggedSentence[] {
  const sentences = readTagged(folder, corpus, split);
  if (corpus !== 'gsd') return sentences;
  const file = readFileSync(join(folder, 'gsd', `ja_gsd-ud-${split}.conllu`), 'utf8');
  const lemmas = file.matchAll(/^\d+\t[^\t]*\t([^\t]*)/gm);
  for (const word of sentences.flatMap(({ attributes }) => attributes)) word.lemma = lemmas.next().value![1];
  return sentences;
}

/** That column repeats a name or Latin letters, as `segment --format conllu` does. */
const asInGsd = (word: TaggedWord): TaggedWord =>
  word.pos?.startsWith('名詞-固有名詞') || /^[ -~]+$/.test(word.text) ? { ...word, lemma: word.text } : word;

const isSpace = (text: string) => /^[ \t]+$/.test(text);

/** A line of F1 scores. A system is not scored on a field that it never gives. */
export function wholeWordScores(
  standard: keyof typeof CORPORA_OF,
  gold: TaggedSentence[],
  analyses: TaggedWord[][],
): string {
  const gives = (measure: Measure) =>
    measure === 'all' || analyses.some((words) => words.some((w) => w[measure]));
  const scorer = new FieldScorer(MEASURES[standard].filter(gives));
  let correct = 0;
  let total = 0;
  gold.forEach((sentence, i) => {
    const slice = slicer(sentence.text);
    const spans = spansOf(sentence.gaps).filter((span) => !isSpace(slice(span)));
    const ends = new Map(spans.map(({ start, end }) => [start, end]));
    const words = analyses[i].filter(({ text }) => !isSpace(text));
    correct += words.filter(({ start, end }) => ends.get(start) === end).length;
    total += spans.length + words.length;
    scorer.add(sentence, standard === 'unidic' ? words.map(asInGsd) : words);
  });
  const scores = Object.entries({ words: { f1: f1Of(correct, total) }, ...scorer.score() });
  return scores.map(([name, { f1 }]) => `${name} ${f1.toFixed(2)}`).join(', ');
}
