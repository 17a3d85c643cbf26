import {
  type AnnotatedSentence,
  type Annotation,
  annotationsOf,
  attributesChange,
  gapsChange,
  rulingLayer,
  wordsIn,
} from '../project/annotations.ts';
import type { Annotator } from '../project/annotators.ts';
import { dutiesOf, isSealed } from '../project/assignments.ts';
import type { Change } from '../project/cells.ts';
import type { Project } from '../project/project.ts';
import type { Sentence } from '../project/sentences.ts';
import type { WordAttributes } from '../text/corpus.ts';
import { countDecided, type Gaps, overlay, unknownGaps } from '../text/gaps.ts';
import {
  drawnFields,
  fieldsView,
  fieldWrites,
  overlayFields,
  standingFields,
  type WordWith,
} from '../text/gold-fields.ts';
import {
  type Decision,
  gapWrites,
  type GoldView,
  goldView,
  STATUS,
  type Verdict,
  type Writes,
} from '../text/gold.ts';
import { retagged, retaggedInDispute } from '../text/retag.ts';
import { fieldVotes } from './attributes.ts';

/** A sentence as it stands for one person. */
export interface SentenceView extends GoldView, Pick<Sentence, 'id' | 'text'> {
  person: Annotator;
  sealed: boolean;
  /** The layers that the view may draw on: in a sealed sentence, suggestions and the person's own. */
  annotations: Annotation[];
}

/** @param known Spares reading the sentence's layers. */
export function sentenceView(
  project: Project,
  person: Annotator,
  { id, text }: Pick<Sentence, 'id' | 'text'>,
  known?: Pick<AnnotatedSentence, 'annotations' | 'sealed'>,
): SentenceView {
  const sealed = known?.sealed ?? isSealed(dutiesOf(project, id));
  const annotations = (known?.annotations ?? annotationsOf(project, id)).filter(
    ({ kind, annotator }) => !sealed || kind === 'suggestion' || annotator === person.id,
  );
  const view = goldView(annotations, unknownGaps(text).length, { sealed, person: person.id });
  return { id, text, person, sealed, annotations, ...view };
}

/** The fields of a sentence's words as they stand for the same person. */
export const fieldsIn = (project: Project, view: SentenceView): WordWith<Verdict>[] =>
  fieldsView(fieldVotes(project, view, view.annotations), { sealed: view.sealed, person: view.person.id });

/** A change to a word whose fields stand as in `verdicts`, with what it makes untrue emptied. */
export function withConsequences(
  project: Project,
  sentence: Pick<SentenceView, 'id' | 'text' | 'annotations'>,
  verdicts: WordWith<Verdict> | undefined,
  change: WordAttributes,
): WordAttributes {
  if (verdicts?.pos?.status !== STATUS.disputed)
    return retagged(verdicts && drawnFields([verdicts])[0], change);
  const answers = fieldVotes(project, sentence, sentence.annotations).flatMap(({ words }) => words);
  return retaggedInDispute(standingFields([verdicts])[0], answers, change);
}

export interface Decisions {
  gaps?: Decision<Gaps>;
  fields?: Decision<WordAttributes[]>;
}

/** The changes that save a person's decisions, each in the layer where it belongs. `verdicts` spares reading the fields. */
export function decisionChanges(
  project: Project,
  view: SentenceView,
  decisions: Decisions,
  verdicts?: WordWith<Verdict>[],
): Change[] {
  const { id, text, person, annotations } = view;
  const isLead = person.role === 'lead';
  const gaps = gapWrites(view, isLead, decisions.gaps ?? {});
  const fields =
    decisions.fields && fieldWrites(verdicts ?? fieldsIn(project, view), isLead, decisions.fields);
  const changesTo = (name: keyof Writes<Gaps>, layer: number) => {
    const stored = annotations.find((annotation) => annotation.layer === layer);
    const words = fields?.[name] ?? [];
    // A sentence of one character has no gap, so there the row is the decision, and undo must take it back too.
    const isWhole = !view.status && (words.length || (name === 'own' && decisions.gaps));
    const changes: Change[] = [];
    if (countDecided(gaps[name]) || isWhole)
      changes.push(gapsChange(id, layer, overlay(gaps[name], stored?.gaps ?? unknownGaps(text))));
    if (words.length)
      changes.push(attributesChange(id, layer, overlayFields(words, wordsIn(stored?.attributes))));
    return changes;
  };
  const rules = countDecided(gaps.ruling) || fields?.ruling.length;
  return [...changesTo('own', person.layer), ...(rules ? changesTo('ruling', rulingLayer(project)) : [])];
}
