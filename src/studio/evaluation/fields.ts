// Scores of whole words, for a project that annotates more than cuts.
import { annotatedFields } from '../../project/annotated.ts';
import type { GoldSentence } from '../../project/annotations.ts';
import type { Project } from '../../project/project.ts';
import type { FieldName, TaggedSentence, WordAttributes } from '../../text/corpus.ts';
import { countSpans } from '../../text/gaps.ts';
import type { Message } from '../../text/message.ts';
import { MEASURE_LABELS } from '../../text/field-names.ts';
import type { WordCounts } from '../../text/score.ts';
import {
  type FieldCounts,
  type FieldScore,
  FieldScorer,
  isUnitFlag,
  type Measure,
  measuresFor,
} from '../../text/score-fields.ts';
import { bootstrap, type Interval, pairedTest, totalF1 } from '../../text/statistics.ts';
import { wordAttributes } from '../attributes.ts';
import type { Attempt } from './systems.ts';

export interface MeasureScore extends FieldScore {
  interval: Interval;
  /** F1 without the sentences that the model has met, as gold or as raw text. Null if it met none, or all. */
  unseen: number | null;
}

export type MeasureScores = Partial<Record<Measure, MeasureScore>>;

/** A gold sentence with its fields, beside a system's words. */
export interface Marked {
  attempt: Attempt;
  gold: TaggedSentence;
  system: WordAttributes[];
  counts: FieldCounts;
}

export interface Marking {
  sentences: Marked[];
  scores: Partial<Record<Measure, FieldScore>>;
  /** Annotated fields that the system never gives, and those of which these sentences have no gold. */
  notGiven: FieldName[];
  noGold: FieldName[];
}

/** Below this share of the words, a field's gold may be only the words that someone stopped at. */
const MOST_WORDS = 0.8;

const withFields = (project: Project, sentence: GoldSentence): TaggedSentence => ({
  ...sentence,
  attributes: wordAttributes(project, sentence, sentence.annotations),
});

/** Marks a system's words against gold. Null in a project that annotates only cuts. */
export function markFields(project: Project, attempts: Attempt[]): Marking | null {
  const annotated = annotatedFields(project);
  if (!annotated.length) return null;
  const pairs = attempts.map((attempt) => ({
    attempt,
    gold: withFields(project, attempt.sentence),
    system: attempt.words(),
  }));
  const inGold = annotated.filter((field) =>
    pairs.some(({ gold }) => gold.attributes.some((word) => word[field])),
  );
  const given = inGold.filter((field) => pairs.some(({ system }) => system.some((word) => word[field])));
  const scorer = new FieldScorer(measuresFor(annotated, given));
  return {
    sentences: pairs.map((pair) => ({ ...pair, counts: scorer.add(pair.gold, pair.system) })),
    scores: scorer.score(),
    notGiven: inGold.filter((field) => !given.includes(field)),
    noGold: annotated.filter((field) => !inGold.includes(field)),
  };
}

const countsIn = (sentences: Marked[], measure: Measure): WordCounts[] =>
  sentences.flatMap(({ counts }) => counts[measure] ?? []);

const measuresIn = ({ scores }: Marking) => Object.keys(scores) as Measure[];

export function measureScores(marking: Marking, wasMet: (attempt: Attempt) => boolean): MeasureScores {
  const fresh = marking.sentences.filter(({ attempt }) => !wasMet(attempt));
  const scoreOf = (measure: Measure): MeasureScore => {
    const [all, unseen] = [countsIn(marking.sentences, measure), countsIn(fresh, measure)];
    return {
      ...marking.scores[measure]!,
      interval: bootstrap([all], ([f1]) => f1),
      unseen: unseen.length && unseen.length < all.length ? totalF1(unseen) : null,
    };
  };
  return Object.fromEntries(measuresIn(marking).map((measure) => [measure, scoreOf(measure)]));
}

export type MeasureDifferences = Partial<Record<Measure, ReturnType<typeof pairedTest>>>;

/** The markings are of the same sentences, in the same order. */
export const compareMeasures = (ours: Marking, theirs: Marking): MeasureDifferences =>
  Object.fromEntries(
    measuresIn(ours)
      .filter((measure) => theirs.scores[measure])
      .map((measure) => [
        measure,
        pairedTest(countsIn(ours.sentences, measure), countsIn(theirs.sentences, measure)),
      ]),
  );

function listed(fields: Measure[]): Message {
  const names = fields.map((field) => MEASURE_LABELS[field]);
  return { en: names.map(({ en }) => en).join(', '), ja: names.map(({ ja }) => ja).join('、') };
}

export function* notGivenCaveat(name: Message, { notGiven }: Marking): Generator<Message> {
  if (!notGiven.length) return;
  const { en, ja } = listed(notGiven);
  yield {
    en: `${name.en} does not give these fields, so they have no score: ${en}.`,
    ja: `${name.ja} は次の項目を出力しないため、スコアはありません: ${ja}。`,
  };
}

/** What the scores must say of the gold that they rest on. */
export function* fieldGoldCaveats({ noGold, sentences, scores }: Marking): Generator<Message> {
  if (noGold.length) {
    const { en, ja } = listed(noGold);
    yield {
      en: `These sentences have no gold for some fields, which are not scored: ${en}.`,
      ja: `次の項目は、これらの文に正解がないため評価していません: ${ja}。`,
    };
  }
  const words = sentences.reduce((sum, { gold }) => sum + countSpans(gold.gaps), 0);
  const covered = (field: FieldName) =>
    isUnitFlag(field) || field === 'longUnitPos'
      ? sentences.reduce((sum, { gold, counts }) => sum + (counts[field] ? countSpans(gold.gaps) : 0), 0)
      : scores[field]!.count;
  const thin = (Object.keys(scores) as Measure[]).filter(
    (measure) => measure !== 'all' && covered(measure) < MOST_WORDS * words,
  );
  if (thin.length) {
    const { en, ja } = listed(thin);
    yield {
      en: `Gold has these fields for only some of the words, which may not be typical: ${en}. Only those words are scored.`,
      ja: `次の項目は一部の語にしか正解がなく、その語だけを評価しています。全体の精度とはずれることがあります: ${ja}。`,
    };
  }
}
