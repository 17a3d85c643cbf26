import type { AnalysedWord, Model } from '../../model/types.ts';
import { annotatedFields } from '../../project/annotated.ts';
import { annotationsOf } from '../../project/annotations.ts';
import type { Annotator } from '../../project/annotators.ts';
import { findEntry } from '../../project/dictionary.ts';
import type { Project } from '../../project/project.ts';
import type { Sentence } from '../../project/sentences.ts';
import { getSetting } from '../../project/settings.ts';
import { errorProbability } from '../../text/calibration.ts';
import { FIELD_GROUPS, type FieldName, type WordAttributes } from '../../text/corpus.ts';
import { type Gaps, slicer, type Span, spansOf } from '../../text/gaps.ts';
import { fieldsOf } from '../../text/gold-fields.ts';
import { stack, votesOfKind } from '../../text/gold.ts';
import { readingIn } from '../../text/kana.ts';
import {
  agree,
  type Fields,
  finderOf,
  impliedFields,
  pickFields,
  ROW_FIELDS,
} from '../../text/open-fields.ts';
import { wordAttributes } from '../attributes.ts';
import type { Workspace } from '../cache/workspace.ts';
import { checkFit } from '../excerpt.ts';
import type { Suggesters } from '../models/cache.ts';
import { goldRowsFor, type RowsOf } from './gold-rows.ts';
import { isAssisted, modelFor } from './item.ts';

export interface RowCandidate {
  fields: Fields;
  /** `project` is the project's gold or its dictionary. */
  from: 'model' | 'import' | 'project';
  /** Only the model's rows have one. */
  probability?: number;
}

/** What is suggested for the fields of one word. */
export interface WordSuggestion extends Span {
  /** The decided fields that the others were made to fit. */
  given: Fields;
  fields: Fields;
  /** The probability that a field is wrong, where it is worth telling. */
  doubts: Partial<Record<FieldName, number>>;
  /** Whole rows, whatever is decided, so that their numbers stay the same. */
  candidates: RowCandidate[];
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
/** So many of the project's own rows find room among the model's. */
const OWN_CANDIDATES = 3;
const LEAST_DOUBT = 0.005;
const TAGS: readonly FieldName[] = FIELD_GROUPS.tags;

/** The probability that a field is wrong. Unlike the margins of gaps, those of fields need no calibration. */
export const fieldErrorProbability = (margin = Infinity): number =>
  errorProbability(margin, { temperature: 1, floor: 0 });

const rounded = (probability: number) => Math.round(1000 * probability) / 1000;
const isEmpty = (fields: Fields) => !Object.keys(fields).length;

/** The fields that an imported analyser gives its own words. */
export function importedWords(project: Project, { id, text }: Text): WordAttributes[] {
  const layers = votesOfKind(annotationsOf(project, id), 'suggestion');
  return layers.length ? wordAttributes(project, { id, text, gaps: stack(layers)! }, layers) : [];
}

/** Rows that differ only in fields that the project leaves alone are one candidate. */
function modelRows(word: AnalysedWord | undefined, fields: FieldName[]): RowCandidate[] {
  const rows = word?.candidates ?? [];
  const total = rows.reduce((sum, { cost }) => sum + Math.exp(-cost), 0);
  const merged = new Map<string, RowCandidate>();
  for (const row of rows) {
    const picked = pickFields(row, fields);
    const key = JSON.stringify(picked);
    const probability = rounded(Math.exp(-row.cost) / total + (merged.get(key)?.probability ?? 0));
    merged.set(key, { fields: picked, from: 'model', probability });
  }
  return [...merged.values()];
}

/** A row that says no more than one of the model's is listed once, with the model's probability. */
function candidatesOf(imported: Fields, model: RowCandidate[], own: Fields[]): RowCandidate[] {
  const listed = model.map(({ fields }) => fields);
  const isNew = (row: Fields) =>
    !isEmpty(row) &&
    !listed.some((other) => fieldsOf<string>(row).every(([field, value]) => other[field] === value)) &&
    !!listed.push(row);
  const first = [imported].filter(isNew).map((fields) => ({ fields, from: 'import' as const }));
  const last = own.filter(isNew).map((fields) => ({ fields, from: 'project' as const }));
  const room = CANDIDATES - Math.min(OWN_CANDIDATES, last.length);
  return [...[...first, ...model].slice(0, room), ...last].slice(0, CANDIDATES);
}

/**
 * Gold's commonest row, where gold has never had the model's choice. It wins only if the model does not know it, or
 * if the word is one whose row seldom turns on its context, as a particle's or a single kanji's does.
 */
function overruling(word: string, gold: Fields[], model: RowCandidate[]): Fields {
  if (!gold.length || !model.length || gold.some((row) => agree(row, model[0].fields))) return {};
  const isSteady = /\p{sc=Han}/u.test(word) && word.length > 1;
  return isSteady || !model.some(({ fields }) => agree(fields, gold[0])) ? gold[0] : {};
}

/** `free` is the model's own opinion. Where that differs from a field of `outside`, one of them is wrong. */
function doubtsOf(fields: Fields, outside: Fields, fitted?: AnalysedWord, free?: AnalysedWord) {
  const doubts: WordSuggestion['doubts'] = {};
  for (const field of Object.keys(fields) as FieldName[]) {
    const own = outside[field] ? free : fitted;
    if (!own?.[field]) continue;
    const doubt = own[field] === fields[field] ? fieldErrorProbability(own.margins[field]) : 0.5;
    if (doubt >= LEAST_DOUBT) doubts[field] = rounded(doubt);
  }
  return doubts;
}

/** Suggests the annotated fields of words, for one person and one request. */
export class WordSuggester {
  private readonly project: Project;
  private readonly fields: FieldName[];
  private readonly rowFields: FieldName[];
  private readonly tagSet: string[] | null;
  private readonly goldRowsOf: RowsOf;

  constructor(
    workspace: Workspace,
    private readonly models: Suggesters,
    person: Annotator,
  ) {
    this.project = workspace.project;
    this.fields = annotatedFields(this.project);
    this.rowFields = this.fields.filter((field) => ROW_FIELDS.includes(field));
    this.tagSet = getSetting(this.project, 'tagSet');
    this.goldRowsOf = this.rowFields.length ? goldRowsFor(workspace, person) : () => [];
  }

  /**
   * An imported analyser's fields come first, where it has the same word. The model gives the rest, and what it leaves
   * blank comes from the project's gold and dictionary. Dev and test have the frozen model's, or none at all.
   */
  suggest(sentence: Text, { gaps, decided, within = { start: 0, end: Infinity } }: WordsRequest) {
    const { project, fields } = this;
    if (!fields.length) return [];
    checkFit(sentence.text, gaps);
    const [slice, decidedAt] = [slicer(sentence.text), finderOf(decided)];
    const importedAt = finderOf(isAssisted(project, sentence) ? importedWords(project, sentence) : []);
    const model = modelFor(project, this.models, sentence);
    const analyse = (known?: WordAttributes[]) =>
      model?.fields.length ? model.analyseWords(sentence.text, gaps, known) : [];
    const free = analyse();
    // A UPOS turns on the word's place in the sentence, so where the model gives one it is no part of a row.
    const rowFields = this.rowFields.filter((field) => field !== 'upos' || !model?.fields.includes(field));

    const words = spansOf(gaps).flatMap((span, i) => {
      if (span.end <= within.start || span.start >= within.end) return [];
      const [given, offered] = [decidedAt(span), importedAt(span)].map((word) => pickFields(word, fields));
      const rows = modelRows(free[i], rowFields).filter(
        (row) => !isEmpty(row.fields) && this.isOnOffer(row.fields),
      );
      const own = sentence.split === 'train' ? this.ownRows(slice(span), rowFields, model) : [];
      const fitting = own.filter((row) => agree(row, given));
      // A row with another part of speech is no guide to this one's lemma or conjugation.
      const imported = agree({ pos: given.pos }, offered) ? offered : pickFields(offered, FIELD_GROUPS.units);
      const outside = isEmpty(imported) ? overruling(slice(span), fitting, rows) : imported;
      const candidates = candidatesOf(pickFields(offered, rowFields), rows, own);
      return { i, span, given, outside, fitting, candidates };
    });
    const known = words
      .map(({ span, outside, given }) => ({ ...span, ...outside, ...given }))
      .filter((word) => Object.keys(word).length > 2);
    const fitted = known.length ? analyse(known) : free;

    return words.map(({ i, span, given, outside, fitting, candidates }): WordSuggestion => {
      const hasTag = given.pos || outside.pos || this.isOnOffer(fitted[i] ?? {});
      const usable = hasTag ? fields : fields.filter((field) => !TAGS.includes(field));
      const chosen = { ...pickFields(fitted[i], usable), ...outside, ...given };
      const filled = { ...fitting.find((row) => agree(row, chosen)), ...chosen };
      const suggested = { ...pickFields(impliedFields(filled, fitted[i + 1]), fields), ...filled };
      return {
        ...span,
        given,
        fields: suggested,
        doubts: doubtsOf(suggested, outside, fitted[i], free[i]),
        candidates,
      };
    });
  }

  /** The lead may have taken a tag off the tag set. */
  private isOnOffer({ pos }: Fields): boolean {
    return !pos || !this.tagSet || this.tagSet.includes(pos);
  }

  /** A model with fields has the dictionary's entries among its own rows. */
  private ownRows(word: string, rowFields: FieldName[], model: Model | null): Fields[] {
    const { project } = this;
    const entry = model?.fields.length ? undefined : findEntry(project, word);
    const listed = entry && {
      ...entry,
      reading: readingIn(getSetting(project, 'standard'), entry.reading ?? ''),
    };
    return [...this.goldRowsOf(word).map(({ fields }) => fields), listed]
      .map((row) => pickFields(row, rowFields))
      .filter((row) => !isEmpty(row) && this.isOnOffer(row));
  }
}
