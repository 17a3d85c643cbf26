import type { AnalysedWord, Model } from '../../model/types.ts';
import { annotatedFields } from '../../project/annotated.ts';
import { annotationsOf } from '../../project/annotations.ts';
import type { Project } from '../../project/project.ts';
import type { Sentence } from '../../project/sentences.ts';
import { getSetting } from '../../project/settings.ts';
import { errorProbability } from '../../text/calibration.ts';
import { FIELD_GROUPS, type FieldName, type WordAttributes } from '../../text/corpus.ts';
import { type Gaps, type Span, spansOf } from '../../text/gaps.ts';
import { stack, votesOfKind } from '../../text/gold.ts';
import { type Fields, finderOf, pickFields } from '../../text/open-fields.ts';
import { wordAttributes } from '../attributes.ts';
import { checkFit } from '../excerpt.ts';
import type { Suggesters } from '../models/cache.ts';
import { isAssisted, modelFor } from './item.ts';

/** What is suggested for the fields of one word. */
export interface WordSuggestion extends Span {
  /** The decided fields that the others were made to fit. */
  given: Fields;
  fields: Fields;
  /** The probability that a field is wrong, where it is worth telling. */
  doubts: Partial<Record<FieldName, number>>;
  /** Whole rows, whatever is decided, so that their numbers stay the same. An imported one has no probability. */
  candidates: { fields: Fields; probability: number | null }[];
}

export interface WordsRequest {
  /** Complete: the cuts that are on screen. */
  gaps: Gaps;
  /** The fields that are on screen as decided. */
  decided: WordAttributes[];
  /** Only the words that reach into this are wanted. */
  within?: Span;
}

type Text = Pick<Sentence, 'id' | 'text' | 'split'>;

const CANDIDATES = 9;
const LEAST_DOUBT = 0.005;
const UNITS: readonly FieldName[] = FIELD_GROUPS.units;
const TAGS: readonly FieldName[] = FIELD_GROUPS.tags;

/** The probability that a field is wrong. Unlike the margins of gaps, those of fields need no calibration. */
export const fieldErrorProbability = (margin = Infinity): number =>
  errorProbability(margin, { temperature: 1 });

const rounded = (probability: number) => Math.round(1000 * probability) / 1000;

/** The fields that an imported analyser gives its own words. */
export function importedWords(project: Project, { id, text }: Text): WordAttributes[] {
  const layers = votesOfKind(annotationsOf(project, id), 'suggestion');
  return layers.length ? wordAttributes(project, { id, text, gaps: stack(layers)! }, layers) : [];
}

/** Rows that differ only in fields that the project leaves alone are one candidate. */
function candidatesOf(word: AnalysedWord | undefined, imported: Fields, fields: FieldName[]) {
  const rows = word?.candidates ?? [];
  const total = rows.reduce((sum, { cost }) => sum + Math.exp(-cost), 0);
  const merged = new Map<string, WordSuggestion['candidates'][number]>();
  const add = (row: Fields, probability: number | null) => {
    const picked = pickFields(row, fields);
    const key = JSON.stringify(picked);
    const sum = probability && rounded(probability + (merged.get(key)?.probability ?? 0));
    if (key !== '{}') merged.set(key, { fields: picked, probability: sum });
  };
  add(imported, null);
  for (const row of rows) add(row, Math.exp(-row.cost) / total);
  return [...merged.values()];
}

/** `free` is the model's own opinion. Where that differs from an imported field, one of them is wrong. */
function doubtsOf(fields: Fields, imported: Fields, fitted?: AnalysedWord, free?: AnalysedWord) {
  const doubts: WordSuggestion['doubts'] = {};
  for (const field of Object.keys(fields) as FieldName[]) {
    const own = imported[field] ? free : fitted;
    const doubt = !own?.[field]
      ? 0
      : own[field] === fields[field]
        ? fieldErrorProbability(own.margins[field])
        : 0.5;
    if (doubt >= LEAST_DOUBT) doubts[field] = rounded(doubt);
  }
  return doubts;
}

function analyses(model: Model | null, text: string, gaps: Gaps, known: WordAttributes[]) {
  if (!model?.fields.length) return { free: [], fitted: [] };
  const free = model.analyseWords(text, gaps);
  const stated = known.filter((word) => Object.keys(word).length > 2);
  return { free, fitted: stated.length ? model.analyseWords(text, gaps, stated) : free };
}

/**
 * Suggests the annotated fields of each word: an imported analyser's where it has the same word, and the model's for
 * the rest. Dev and test have the frozen model's, or none at all.
 */
export function suggestWords(
  project: Project,
  models: Suggesters,
  sentence: Text,
  { gaps, decided, within = { start: 0, end: Infinity } }: WordsRequest,
): WordSuggestion[] {
  const fields = annotatedFields(project);
  if (!fields.length) return [];
  checkFit(sentence.text, gaps);
  const rowFields = fields.filter((field) => !UNITS.includes(field));
  const tagSet = getSetting(project, 'tagSet');
  const isOnOffer = ({ pos }: Fields) => !pos || !tagSet || tagSet.includes(pos);
  const decidedAt = finderOf(decided);
  const importedAt = finderOf(isAssisted(project, sentence) ? importedWords(project, sentence) : []);

  const words = spansOf(gaps).map((span) => {
    const [given, offered] = [decidedAt(span), importedAt(span)].map((word) => pickFields(word, fields));
    // A row with another part of speech is no guide to this one's lemma or conjugation.
    const fits = !given.pos || !offered.pos || given.pos === offered.pos;
    const imported = fits ? offered : pickFields(offered, UNITS);
    return { span, given, offered, imported, known: { ...span, ...imported, ...given } };
  });
  const known = words.map((word) => word.known);
  const { free, fitted } = analyses(modelFor(project, models, sentence), sentence.text, gaps, known);

  return words.flatMap(({ span, given, offered, imported }, i) => {
    if (span.end <= within.start || span.start >= within.end) return [];
    const predicted = fitted[i] ?? {};
    const usable =
      given.pos || imported.pos || isOnOffer(predicted)
        ? fields
        : fields.filter((field) => !TAGS.includes(field));
    const suggested = { ...pickFields(predicted, usable), ...imported, ...given };
    return {
      ...span,
      given,
      fields: suggested,
      doubts: doubtsOf(suggested, imported, fitted[i], free[i]),
      candidates: candidatesOf(free[i], offered, rowFields)
        .filter((candidate) => isOnOffer(candidate.fields))
        .slice(0, CANDIDATES),
    };
  });
}
