// Mends the readings that the starters learn from.
import type { TaggedSentence, WordAttributes } from '../../src/text/corpus.ts';
import { fromWords, slicer, spansOf } from '../../src/text/gaps.ts';
import { readingIn } from '../../src/text/kana.ts';
import { isReadingOf, NUMBERS, numberIn, plainReading, readCounted } from './counters.ts';

type Standard = 'juman' | 'unidic';

/** WAC gives every possible reading, as in にほん/にっぽん. This keeps the one that most often stands alone. */
export function withOneReading(sentences: TaggedSentence[]): TaggedSentence[] {
  const counts = new Map<string, number>();
  for (const { attributes } of sentences)
    for (const { lemma, reading } of attributes)
      counts.set(`${lemma} ${reading}`, (counts.get(`${lemma} ${reading}`) ?? 0) + 1);
  return sentences.map((sentence) => ({
    ...sentence,
    attributes: sentence.attributes.map((word) => {
      if (!word.reading || !/^[^/]+(\/[^/]+)+$/.test(word.reading) || word.lemma?.includes('/')) return word;
      const countOf = (reading: string) => counts.get(`${word.lemma} ${reading}`) ?? 0;
      return { ...word, reading: word.reading.split('/').toSorted((a, b) => countOf(b) - countOf(a))[0] };
    }),
  }));
}

/** The pronunciation is left for the model to derive. */
const readAs = (standard: Standard, word: WordAttributes, reading: string): WordAttributes => ({
  ...word,
  reading: readingIn(standard, reading),
  pronunciation: undefined,
});

/** MeCab reads 10 as テン, a loanword. */
const asNumeral = (word: WordAttributes, value: number): WordAttributes =>
  word.origin === '外'
    ? {
        ...readAs('unidic', word, plainReading(value)),
        lemma: undefined,
        lemmaReading: undefined,
        origin: '漢',
      }
    : word;

/** How often each number stands before each counter. */
const ROUNDS = 4;

interface Example {
  before: string[];
  numeral: WordAttributes;
  counter: WordAttributes;
  after: string[];
}

/** A sentence of which only a number and its counter are known. */
function sentenceOf(standard: Standard, value: number, surface: string, example: Example): TaggedSentence[] {
  const readings = readCounted(value, surface, example.before.at(-1));
  if (!readings) return [];
  const { text, gaps } = fromWords([...example.before, `${value}`, surface, ...example.after]);
  const spans = spansOf(gaps).slice(example.before.length);
  const { pos, lemma, lemmaReading, origin } = example.counter;
  const rows = [
    { ...spans[0], pos: example.numeral.pos },
    { ...spans[1], pos, lemma, lemmaReading, origin },
  ];
  return [{ text, gaps, attributes: rows.map((row, i) => readAs(standard, row, readings[i])) }];
}

/**
 * The corpora and MeCab often read a number and its counter each on its own, as in いち|ほん. This reads them together.
 * `examples` puts other numbers before each counter, in the places where it was found.
 */
export function withCounterReadings(standard: Standard, given: TaggedSentence[]) {
  const found = new Map<string, Example[]>();
  const sentences = given.map((sentence) => {
    const words = [...sentence.attributes];
    const surfaces = words.map(slicer(sentence.text));
    for (const [at, surface] of surfaces.entries()) {
      const value = words[at].pos === '名詞-数詞' ? numberIn(surface) : undefined;
      if (!value) continue;
      words[at] = asNumeral(words[at], value);
      const counter = surfaces[at + 1];
      const readings =
        isReadingOf(counter, words[at + 1]?.reading) && readCounted(value, counter, surfaces[at - 1]);
      // The end of a longer number, such as 二十|一, may not be read as that number alone would be.
      if (!readings || words[at - 1]?.pos === '名詞-数詞') continue;
      for (const i of [0, 1]) words[at + i] = readAs(standard, words[at + i], readings[i]);
      const [before, after] = [surfaces.slice(Math.max(0, at - 2), at), surfaces.slice(at + 2, at + 4)];
      if (!found.has(counter)) found.set(counter, []);
      found.get(counter)!.push({ before, numeral: words[at], counter: words[at + 1], after });
    }
    return { ...sentence, attributes: words };
  });
  const examples = Array.from({ length: ROUNDS }, () => NUMBERS)
    .flat()
    .flatMap((value, turn) =>
      [...found].flatMap(([surface, places]) =>
        sentenceOf(standard, value, surface, places[turn % places.length]),
      ),
    );
  return { sentences, examples };
}
