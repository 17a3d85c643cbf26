import { isTaggable, wordKeys } from '../../../model/networks/tagger/features.ts';
import { type Labels, toLabels } from '../../../model/networks/tagger/file.ts';
import type { Model } from '../../../model/types.ts';
import type { Vocabulary } from '../../../model/vocabulary.ts';
import type { TaggedSentence, Tags } from '../../../text/corpus.ts';
import { slicer, spansOf, UNKNOWN } from '../../../text/gaps.ts';

export interface Word {
  keys: number[];
  /** Shorter than four where the conjugation is unknown, and empty for a word that is only context. */
  labels: string[];
  /** For a word that is only context, what the model's own tagger says. */
  guess?: Labels;
}

/** Words in a sequence. Longer sentences are broken up, so that any sequence fits a batch. */
const LONGEST = 200;
/** From this share of its words on, a part of speech is taken to conjugate. */
const CONJUGATING = 0.1;

const posOf = ([pos, subPos]: string[]) => `${pos}-${subPos}`;
const conjugates = ([, , type, form]: string[]) => Boolean(type || form);

/** A person may tag a verb and stop there. That says nothing of its conjugation, while a noun truly has none. */
function leaveOpen(words: Word[], inherited: Labels[]): void {
  const counts = new Map<string, number>();
  const add = (labels: string[], weight: number) =>
    counts.set(
      posOf(labels),
      (counts.get(posOf(labels)) ?? 0) + weight * (+conjugates(labels) - CONJUGATING),
    );
  for (const { labels } of words) add(labels, 1);
  const plain = new Set(inherited.filter((labels) => !conjugates(labels)).map(posOf));
  for (const labels of inherited) if (!plain.has(posOf(labels))) add(labels, Infinity);
  for (const word of words)
    if (!conjugates(word.labels) && counts.get(posOf(word.labels))! > 0)
      word.labels = word.labels.slice(0, 2);
}

/** Sequences of words, each with a tagged one. The model cuts what nobody has. */
export function sequencesOf(sentences: TaggedSentence[], model: Model, vocabulary: Vocabulary): Word[][] {
  const known = new Map<string, number[]>();
  const keysOf = (word: string) => known.get(word) ?? known.set(word, wordKeys(vocabulary, word)).get(word)!;
  const sequences: Word[][] = [];
  for (const { text, gaps, attributes } of sentences) {
    const slice = slicer(text);
    const byStart = new Map(attributes.map((word) => [word.start, word]));
    const cuts = gaps.includes(UNKNOWN) ? model.analyse(text, gaps).gaps : gaps;
    let guesses: Tags[] | undefined;
    const words = spansOf(cuts).flatMap((span, i): Word[] => {
      if (!isTaggable(slice(span))) return [];
      const [own, keys] = [byStart.get(span.start), keysOf(slice(span))];
      if (own?.pos && own.end === span.end) return [{ keys, labels: toLabels(own) }];
      return [
        {
          keys,
          labels: [],
          guess: model.hasTags ? toLabels((guesses ??= model.tag(text, cuts))[i]) : undefined,
        },
      ];
    });
    for (let i = 0; i < words.length; i += LONGEST) sequences.push(words.slice(i, i + LONGEST));
  }
  return sequences.filter((sequence) => sequence.some(({ labels }) => labels.length));
}

/** The share of the words whose part of speech is in none of the combinations. */
export function noveltyOf(words: Word[], combinations: Labels[]): number {
  const known = new Set(combinations.map(posOf));
  return words.filter(({ labels }) => !known.has(posOf(labels))).length / words.length;
}

/** The inherited combinations and then the words' own. It shortens the labels whose conjugation is unknown. */
export function settleLabels(words: Word[], inherited: Labels[]): Labels[] {
  leaveOpen(words, inherited);
  const all = new Map(inherited.map((labels) => [labels.join('\n'), labels]));
  for (const { labels } of words) if (labels.length === 4) all.set(labels.join('\n'), labels as Labels);
  return [...all.values()];
}

/** Holds a tagger to its own view of the words that nobody tagged anywhere, or a new tag would spread over them. */
export function rehearse(words: Word[]): void {
  const tagged = new Set(words.flatMap(({ keys: [spelling], labels }) => (labels.length ? spelling : [])));
  for (const word of words) if (word.guess && !tagged.has(word.keys[0])) word.labels = word.guess;
}
