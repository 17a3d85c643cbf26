// Scores of whole words: a word counts if its span and its fields are right, and a larger unit if its span is.
import {
  FIELD_NAMES,
  type FieldName,
  type TaggedSentence,
  UNIT_FLAGS,
  type UnitFlag,
  type WordAttributes,
} from './corpus.ts';
import { type Gaps, slicer, type Span, spansOf } from './gaps.ts';
import { CONJUGATING } from './open-fields.ts';
import { f1Of, type WordCounts } from './score.ts';

/** `all` is the part of speech to its second level, the conjugation form, the lemma and the reading together. */
export type Measure = FieldName | 'all';

const IN_ALL: FieldName[] = ['pos', 'conjugationForm', 'lemma', 'reading'];

/** These fields, after `all` if they include what it needs. */
export const measuresOf = (fields: readonly FieldName[] = FIELD_NAMES): Measure[] =>
  IN_ALL.every((field) => fields.includes(field)) ? ['all', ...fields] : [...fields];

/** A system with tags is scored over all fields, though it may have no lemma or reading to give. */
export const measuresFor = (asked: readonly FieldName[], given: readonly FieldName[]): Measure[] =>
  measuresOf(asked).filter((measure) => given.includes(measure === 'all' ? 'pos' : measure));

export const isUnitFlag = (measure: string): measure is UnitFlag => UNIT_FLAGS.includes(measure as UnitFlag);

/** Percentages. */
export interface FieldScore {
  precision: number;
  recall: number;
  f1: number;
  /** The words, or the larger units, whose gold is known. */
  count: number;
}

/** A measure is absent where gold says nothing of it. */
export type FieldScores = Partial<Record<Measure, FieldScore>>;
export type FieldCounts = Partial<Record<Measure, WordCounts>>;

/** Every word that `gaps` make, with what `attributes` say of it. */
export function wordsWith(gaps: Gaps, attributes: readonly WordAttributes[]): WordAttributes[] {
  const bySpan = new Map(attributes.map((word) => [`${word.start} ${word.end}`, word]));
  return spansOf(gaps).map((span) => bySpan.get(`${span.start} ${span.end}`) ?? span);
}

/** What is known of a field. It is empty for the conjugation of a word that does not conjugate. */
export function knownValue(word: Partial<WordAttributes>, field: FieldName): string | undefined {
  if (word[field]) return word[field];
  if (field !== 'conjugationType' && field !== 'conjugationForm') return undefined;
  const { pos, conjugationType, conjugationForm } = word;
  return pos && !conjugationType && !conjugationForm && !CONJUGATING.test(pos) ? '' : undefined;
}

/** A system's answer. One that gives no lemma or reading has given the word itself. */
export const givenValue = (word: WordAttributes, field: FieldName, surface: string): string =>
  word[field] || (field === 'lemma' || field === 'reading' ? surface : '');

const twoLevels = (pos = '') => pos.split('-', 2).join('-');

function hasAllRight(gold: WordAttributes, system: WordAttributes, surface: string): boolean {
  return IN_ALL.every((field) => {
    if (field === 'pos') return twoLevels(gold.pos) === twoLevels(system.pos);
    const known = knownValue(gold, field);
    return known === undefined || known === givenValue(system, field, surface);
  });
}

/** Both lists are in order. A system's span that starts outside every one of `gold` is not counted. */
function countMatches<Item extends Span>(
  gold: readonly Item[],
  system: readonly Item[],
  agree: (gold: Item, system: Item) => boolean,
): WordCounts {
  const counts = { gold: gold.length, system: 0, correct: 0 };
  let at = 0;
  for (const item of system) {
    while (at < gold.length && gold[at].end <= item.start) at++;
    if (at === gold.length || gold[at].start > item.start) continue;
    counts.system++;
    if (gold[at].start === item.start && gold[at].end === item.end && agree(gold[at], item)) counts.correct++;
  }
  return counts;
}

/**
 * The larger units whose words all have the flag, as has the word after them. Each has its first word's fields.
 * @param isSpacing Such a word belongs to no unit, and hands a start on to the next word.
 */
export function unitsOf(
  words: readonly WordAttributes[],
  flag: UnitFlag,
  isSpacing: (word: WordAttributes) => boolean = () => false,
): WordAttributes[] {
  const units: WordAttributes[] = [];
  let open: WordAttributes | undefined;
  let starts = true;
  for (const word of words) {
    starts ||= word[flag] === 'B';
    if (isSpacing(word)) continue;
    if (!word[flag]) open = undefined;
    else if (starts) {
      if (open) units.push(open);
      open = { ...word };
    } else if (open) open.end = word.end;
    starts = false;
  }
  return open ? [...units, open] : units;
}

/**
 * What one sentence adds to each measure. A word whose field gold does not know is left out of that measure,
 * with the system's words that start in it.
 * @param system Every word that the system made, in order, as `model.tag` or `wordsWith` gives them.
 */
export function countFields(
  sentence: TaggedSentence,
  system: readonly WordAttributes[],
  measures: readonly Measure[] = measuresOf(),
): FieldCounts {
  const slice = slicer(sentence.text);
  const gold = wordsWith(sentence.gaps, sentence.attributes);

  function countUnits(flag: UnitFlag, label?: FieldName): WordCounts {
    // CoNLL-U has no row for a space, so there gold says nothing of it.
    const spaces = new Set(gold.flatMap((word) => (word[flag] || slice(word).trim() ? [] : word.start)));
    const [ours, theirs] = [gold, system].map((words) =>
      unitsOf(words, flag, (word) => spaces.has(word.start) && !slice(word).trim()),
    );
    if (!label) return countMatches(ours, theirs, () => true);
    const labelled = ours.filter((unit) => unit[label]);
    return countMatches(labelled, theirs, (a, b) => a[label] === b[label]);
  }

  function count(measure: Measure): WordCounts {
    if (isUnitFlag(measure)) return countUnits(measure);
    if (measure === 'longUnitPos') return countUnits('longUnit', measure);
    if (measure === 'all') {
      const whole = gold.filter(({ pos, lemma, reading }) => pos && lemma && reading);
      return countMatches(whole, system, (a, b) => hasAllRight(a, b, slice(a)));
    }
    const known = gold.filter((word) => knownValue(word, measure) !== undefined);
    return countMatches(known, system, (a, b) => knownValue(a, measure) === givenValue(b, measure, slice(a)));
  }

  const counts: FieldCounts = {};
  for (const measure of measures) {
    const counted = count(measure);
    if (counted.gold) counts[measure] = counted;
  }
  return counts;
}

/** Adds up whole words over sentences. */
export class FieldScorer {
  private readonly totals = new Map<Measure, WordCounts>();
  /** Gold that never gives a conjugation does not say that no word has one. */
  private readonly stated = new Set<Measure>(['all']);

  constructor(private readonly measures: readonly Measure[] = measuresOf()) {}

  /** Gives what the sentence added. */
  add(sentence: TaggedSentence, system: readonly WordAttributes[]): FieldCounts {
    const counts = countFields(sentence, system, this.measures);
    for (const measure of this.measures) {
      const added = counts[measure];
      if (!added) continue;
      const { gold = 0, system = 0, correct = 0 } = this.totals.get(measure) ?? {};
      this.totals.set(measure, {
        gold: gold + added.gold,
        system: system + added.system,
        correct: correct + added.correct,
      });
      if (!this.stated.has(measure) && sentence.attributes.some((word) => word[measure as FieldName]))
        this.stated.add(measure);
    }
    return counts;
  }

  score(): FieldScores {
    const scores: FieldScores = {};
    for (const measure of this.measures) {
      if (!this.totals.has(measure) || !this.stated.has(measure)) continue;
      const { gold, system, correct } = this.totals.get(measure)!;
      scores[measure] = {
        precision: system ? (100 * correct) / system : 0,
        recall: (100 * correct) / gold,
        f1: f1Of(correct, gold + system),
        count: gold,
      };
    }
    return scores;
  }
}

/** Scores what `analyse` makes of each sentence. */
export function scoreFields<Sentence extends TaggedSentence>(
  sentences: Iterable<Sentence>,
  analyse: (sentence: Sentence) => readonly WordAttributes[],
  measures?: readonly Measure[],
): FieldScores {
  const scorer = new FieldScorer(measures);
  for (const sentence of sentences) scorer.add(sentence, analyse(sentence));
  return scorer.score();
}
