import type { AnalysedWord, Model } from '../../model/types.ts';
import type { FieldName, TaggedSentence } from '../../text/corpus.ts';
import { isComplete, type Span } from '../../text/gaps.ts';
import { WITH_POS } from '../../text/gold-fields.ts';
import { KANA_FIELDS } from '../../text/kana.ts';
import { type Fields, finderOf } from '../../text/open-fields.ts';
import { isUnitFlag, knownValue } from '../../text/score-fields.ts';
import { round } from './doubts.ts';
import { type FieldPrecedents, type FieldVariant, occurrencesIn } from './field-precedents.ts';

/** A field of a word whose gold is likely to be wrong. */
export interface FieldDoubt extends Span {
  field: FieldName;
  /** What gold says of the field. It is empty for the conjugation of a word that has none. */
  gold: string;
  /** The field as it would be after the correction, with those that would have to follow it. */
  proposed: Fields;
  /** Roughly the log odds against gold. */
  score: number;
  /** How surely a model that never saw the sentence gives another value. Null unless it confidently does. */
  margin: number | null;
  /** Set where gold mostly gives the same word another value. Commonest first. */
  variants: FieldVariant[] | null;
}

// Set on errors planted in KWDLC's dev split; docs/benchmarks.md reports other sentences.
const CONFIDENT = 2;
const PRECEDENT_WEIGHT = 2;
const MOST_MARGIN = 10;
/** A model has no rival to the only reading that it knows of a name or a number, and may well be wrong. */
const MOST_READING_MARGIN = 5;

const FOLLOWERS: Partial<Record<FieldName, FieldName[]>> = {
  pos: WITH_POS,
  conjugationType: ['conjugationForm', 'lemma', 'lemmaReading'],
  conjugationForm: ['conjugationType', 'lemma', 'lemmaReading'],
  lemma: ['lemmaReading'],
  reading: ['pronunciation'],
};

function proposalOf(word: Fields, row: Fields, field: FieldName, fields: readonly FieldName[]): Fields {
  const follows = (other: FieldName) =>
    fields.includes(other) &&
    knownValue(word, other) !== undefined &&
    ![undefined, knownValue(word, other)].includes(knownValue(row, other));
  const changed = [field, ...(FOLLOWERS[field] ?? []).filter(follows)];
  return Object.fromEntries(changed.map((name) => [name, knownValue(row, name)]));
}

/** Positive where the model is against gold. */
function marginOf(guess: AnalysedWord | undefined, field: FieldName, gold: string): number {
  const [value, margin = 0] = [guess && knownValue(guess, field), guess?.margins[field]];
  // A reading that is not kana only repeats the word, which is all that a model can do with one that it cannot read.
  if (KANA_FIELDS.includes(field) && /[^\p{scx=Hiragana}\p{scx=Katakana}]/u.test(value ?? '')) return 0;
  const most = KANA_FIELDS.includes(field) ? MOST_READING_MARGIN : MOST_MARGIN;
  return value === undefined ? 0 : Math.min(most, margin) * (value === gold ? -1 : 1);
}

const guessesOf = (model: Model, { text, gaps }: TaggedSentence): AnalysedWord[] =>
  model.analyseWords(text, isComplete(gaps) ? gaps : model.analyse(text, gaps).gaps, [], 1);

/** What precedent and a model have against the fields of a sentence's words: at most one doubt for each word. */
export function fieldDoubtsOf(
  sentence: TaggedSentence,
  fields: readonly FieldName[],
  precedents: FieldPrecedents,
  model: Model | null,
): FieldDoubt[] {
  if (!sentence.attributes.length) return [];
  const guessAt = finderOf(model?.fields.length ? guessesOf(model, sentence) : []);
  return occurrencesIn(sentence).flatMap((occurrence) => {
    const { word } = occurrence;
    const [guess, evidenceOn] = [guessAt(word), precedents.evidenceAt(occurrence)];
    const doubts = fields.flatMap((field): FieldDoubt[] => {
      const gold = knownValue(word, field);
      if (gold === undefined || (isUnitFlag(field) && !word.start)) return [];
      // The model's lemma or conjugation for another part of speech says nothing of gold's.
      const isComparable = !WITH_POS.includes(field) || !word.pos || guess?.pos === word.pos;
      const margin = isComparable ? marginOf(guess, field, gold) : 0;
      const { odds, minority } = evidenceOn(field, gold);
      const score = margin + PRECEDENT_WEIGHT * odds;
      const row = margin >= CONFIDENT ? guess : minority?.row;
      if (!row || score <= 0) return [];
      return [
        {
          start: word.start,
          end: word.end,
          field,
          gold,
          proposed: proposalOf(word, row, field, fields),
          score: round(score),
          margin: margin >= CONFIDENT ? round(margin) : null,
          variants: minority?.variants ?? null,
        },
      ];
    });
    return doubts.sort((a, b) => b.score - a.score).slice(0, 1);
  });
}
