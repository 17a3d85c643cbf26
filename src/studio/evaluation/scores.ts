import { cutSentences } from '../../formats/prose/sentences.ts';
import { listDocuments } from '../../project/documents.ts';
import { listImports } from '../../project/imports.ts';
import type { Project } from '../../project/project.ts';
import { slicer, spansOf } from '../../text/gaps.ts';
import type { Message } from '../../text/message.ts';
import { countWords, type Score, Scorer, type WordCounts } from '../../text/score.ts';
import { bootstrap, type Interval } from '../../text/statistics.ts';
import { type Marking, type MeasureScores, measureScores } from './fields.ts';
import type { Attempt } from './systems.ts';

export interface GenreScore extends Score {
  /** For a document that has none, the import that brought it. */
  genre: string;
  interval: Interval;
}

/** How one system did on some sentences. */
export interface Scores extends Score {
  name: Message;
  /** Of F1. */
  interval: Interval;
  /** Recall of the words that the model's training data lacks; null if there are none, or for an analyser. */
  unknownWordRecall: number | null;
  unknownWords: number;
  /** Sentences whose gold the model or an ancestor was trained on. */
  seen: number;
  /** The score without those, where there are some. */
  unseen: Score | null;
  /** Other sentences, whose text it learnt from in pretraining, distillation or self-training. */
  seenRaw: number;
  /** The score without both kinds, where there are some of this kind. */
  unseenRaw: Score | null;
  /** Largest first. Empty where there is only one. */
  genres: GenreScore[];
  /** Whole words and larger units. Absent in a project that annotates only cuts. */
  fields?: MeasureScores;
}

/** Below this many words, F1 moves by more than a point with the choice of sentences. */
const SMALL_WORDS = 2000;

export const countsOf = (attempts: Attempt[]): WordCounts[] =>
  attempts.map(({ sentence, gaps }) => countWords(sentence.gaps, gaps));

const wasSeen = ({ sentence, model }: Attempt): boolean => model?.hasSeen(sentence.text) ?? false;

const wasSeenRaw = ({ sentence, model }: Attempt): boolean =>
  !!model && cutSentences(sentence.text).some((part) => model.hasSeenRaw(part));

export function scoreOf(attempts: Attempt[]): Score | null {
  const scorer = new Scorer();
  for (const { sentence, gaps } of attempts) scorer.add(sentence.gaps, gaps);
  return scorer.score();
}

const withInterval = (attempts: Attempt[]) => ({
  ...scoreOf(attempts)!,
  interval: bootstrap([countsOf(attempts)], ([f1]) => f1),
});

function unknownWordsIn(attempts: Attempt[]): Pick<Scores, 'unknownWords' | 'unknownWordRecall'> {
  let [words, found] = [0, 0];
  for (const { sentence, gaps, model } of attempts) {
    if (!model) continue;
    const ends = new Map(spansOf(gaps).map(({ start, end }) => [start, end]));
    const slice = slicer(sentence.text);
    for (const span of spansOf(sentence.gaps)) {
      if (model.knowsWord(slice(span))) continue;
      words++;
      if (ends.get(span.start) === span.end) found++;
    }
  }
  return { unknownWords: words, unknownWordRecall: words ? (100 * found) / words : null };
}

function byGenre(project: Project, attempts: Attempt[]): GenreScore[] {
  const sources = new Map(listImports(project).map(({ id, label }) => [id, label]));
  const genreOf = new Map(
    listDocuments(project).map((one) => [one.id, one.genre ?? sources.get(one.source)!]),
  );
  const genres = new Map<string, Attempt[]>();
  for (const attempt of attempts) {
    const genre = genreOf.get(attempt.sentence.documentId)!;
    if (!genres.has(genre)) genres.set(genre, []);
    genres.get(genre)!.push(attempt);
  }
  if (genres.size < 2) return [];
  return [...genres]
    .map(([genre, some]) => ({ genre, ...withInterval(some) }))
    .sort((a, b) => b.words - a.words);
}

/** There must be at least one attempt. */
export function scoresOf(
  project: Project,
  name: Message,
  attempts: Attempt[],
  marking: Marking | null,
): Scores {
  const fresh = attempts.filter((attempt) => !wasSeen(attempt));
  const seen = attempts.length - fresh.length;
  const wholly = fresh.filter((attempt) => !wasSeenRaw(attempt));
  const seenRaw = fresh.length - wholly.length;
  return {
    name,
    ...withInterval(attempts),
    ...unknownWordsIn(attempts),
    seen,
    unseen: seen ? scoreOf(fresh) : null,
    seenRaw,
    unseenRaw: seenRaw ? scoreOf(wholly) : null,
    genres: byGenre(project, attempts),
    ...(marking && { fields: measureScores(marking, (attempt) => wasSeen(attempt) || wasSeenRaw(attempt)) }),
  };
}

/** What a score must say of sentences that the model has met. */
export function* seenCaveat({
  name,
  seen,
  unseen,
  seenRaw,
  unseenRaw,
  sentences,
}: Scores): Generator<Message> {
  const note = (en: string, ja: string, without: Score | null): Message => {
    const f1 = without?.f1.toFixed(2);
    return {
      en: `${name.en}: ${en}${f1 ? ` Without them F1 is ${f1}.` : ''}`,
      ja: `${name.ja}: ${ja}${f1 ? `それらを除いた F1 は ${f1} です。` : ''}`,
    };
  };
  if (seen) {
    yield note(
      `the model, or one that it started from, was trained on ${seen} of these ${sentences} sentences.`,
      `${sentences} 文のうち ${seen} 文は、このモデルか元のモデルの学習に使われています。`,
      unseen,
    );
  }
  if (seenRaw) {
    yield note(
      `${seen + seenRaw} of these ${sentences} sentences were in ${seen ? 'that gold or in ' : ''}the raw text that the model learnt from, by pretraining, distillation or Improve.`,
      `${sentences} 文のうち ${seen + seenRaw} 文は、${seen ? 'その正解か、' : ''}学習に使った生テキストに含まれています。`,
      unseenRaw,
    );
  }
}

export function* goldCaveats(assisted: number, words: number): Generator<Message> {
  if (assisted) {
    yield {
      en: `${assisted} sentences were annotated with suggestions on screen, which can flatter a model.`,
      ja: `${assisted} 文は提案を見ながら注釈されたため、スコアが高めに出ることがあります。`,
    };
  }
  if (words < SMALL_WORDS) {
    yield {
      en: `${words.toLocaleString('en')} words are still too few for a reliable score; aim for ${SMALL_WORDS.toLocaleString('en')}.`,
      ja: `${words} 語では信頼できるスコアになりません。${SMALL_WORDS} 語以上が目安です。`,
    };
  }
}
