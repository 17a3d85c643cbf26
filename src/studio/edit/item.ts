import type { Analysis, Model } from '../../model/types.ts';
import { annotatedFields } from '../../project/annotated.ts';
import type { Annotation } from '../../project/annotations.ts';
import type { Annotator } from '../../project/annotators.ts';
import { getDocument, titleOf } from '../../project/documents.ts';
import { type Flag, flagsOf } from '../../project/marks.ts';
import type { Project } from '../../project/project.ts';
import { labelOf, type Sentence, sentencesOf } from '../../project/sentences.ts';
import { getSetting } from '../../project/settings.ts';
import { errorProbability } from '../../text/calibration.ts';
import type { WordAttributes } from '../../text/corpus.ts';
import { CUT, type Gaps, isComplete, JOINED, mapGaps, overlay, unknownGaps } from '../../text/gaps.ts';
import { drawnFields, mapFields, type WordWith } from '../../text/gold-fields.ts';
import { decidedIn, type GoldView, stack, STATUS, type Verdict, votesOfKind } from '../../text/gold.ts';
import { graphemeGaps } from '../../text/graphemes.ts';
import { KiremeError } from '../../text/message.ts';
import { hasOpenField } from '../../text/open-fields.ts';
import type { Suggesters } from '../models/cache.ts';
import { calibrationOf } from '../calibration/calibration.ts';
import { fieldsIn, type SentenceView, sentenceView } from '../decisions.ts';
import { maySee } from '../../project/blind.ts';

/** A sentence as one person sees it in the editor. */
export interface Item extends Pick<Sentence, 'id' | 'text' | 'split' | 'state' | 'position'>, GoldView {
  label: string;
  document: { id: number; title: string };
  /** It is being annotated blind, so it has no gold yet. */
  sealed: boolean;
  /** Gold, and the person's own vote where there is none. */
  decided: Gaps;
  /** Complete: what is decided, and the suggestion elsewhere. */
  shown: Gaps;
  /** Null where a gap is decided or cannot be cut, and where there is no model. */
  margins: (number | null)[];
  /** For each margin, the probability that `shown` is wrong there. */
  errorProbabilities: (number | null)[];
  /** `script` cuts where the script changes, for want of a model. With `none`, nothing is cut. */
  suggestedBy: 'model' | 'frozen' | 'import' | 'script' | 'none';
  /**
   * Decided fields, emptied ones too, of every span that has some. Which spans are words is for the screen to say,
   * since its suggestion may be an older one than `shown`.
   */
  attributes: WordAttributes[];
  /** Whether the person has voted on any field. */
  hasOwnFields: boolean;
  /** The fields that are disputed or ruled, and those that wait on a disputed part of speech. */
  contested: WordWith<Verdict>[];
  flags: Flag[];
}

/** Where a person's reading of a document goes on. Null when they have finished it. */
export function firstUnfinished(project: Project, person: Annotator, document: number): number | null {
  const stored = getDocument(project, document);
  if (!stored) {
    throw new KiremeError({
      en: 'This document is not in the project. Its import may have been undone.',
      ja: 'この文書はプロジェクトにありません。取り込みが取り消された可能性があります。',
    });
  }
  const [standard, fields] = [getSetting(project, 'standard'), annotatedFields(project)];
  return project.read(() => {
    for (const sentence of sentencesOf(project, stored, {})) {
      const view = sentenceView(project, person, sentence);
      const cuts = { text: sentence.text, gaps: decidedIn(view) };
      if (!isComplete(cuts.gaps) || view.annotations.every(({ kind }) => kind === 'suggestion'))
        return sentence.id;
      if (fields.length && hasOpenField(standard, cuts, drawnFields(fieldsIn(project, view)), fields))
        return sentence.id;
    }
    return null;
  });
}

export const isAssisted = (project: Project, { split }: Pick<Sentence, 'split'>): boolean =>
  split === 'train' || getSetting(project, 'assistHeldOut');

export const modelFor = (
  project: Project,
  models: Suggesters,
  sentence: Pick<Sentence, 'split'>,
): Model | null =>
  isAssisted(project, sentence) ? models[sentence.split === 'train' ? 'latest' : 'frozen'] : null;

const SCRIPTS = [/\p{sc=Hiragana}/u, /[\p{sc=Katakana}ーｰﾞﾟ]/u, /\p{sc=Han}/u, /[\p{L}\p{N}]/u];

function cutsByScript(text: string): Gaps {
  const scripts = [...text].map((character) => SCRIPTS.findIndex((script) => script.test(character)));
  return mapGaps(unknownGaps(text), (_, i) =>
    scripts[i] >= 0 && scripts[i] === scripts[i + 1] ? JOINED : CUT,
  );
}

/** What fills the gaps that are not decided, and how surely. `known` spares the model's analysis. */
export function suggestionFor(
  project: Project,
  models: Suggesters,
  sentence: Sentence,
  { annotations, decided }: { annotations: Annotation[]; decided: Gaps },
  known?: Analysis,
): { shown: Gaps; analysis?: Analysis; suggestedBy: Item['suggestedBy'] } {
  const { text, split } = sentence;
  if (!isAssisted(project, sentence))
    return { shown: overlay(decided, JOINED.repeat(decided.length)), suggestedBy: 'none' };
  const analysis = known ?? modelFor(project, models, sentence)?.analyse(text, decided);
  const imported = stack(votesOfKind(annotations, 'suggestion'));
  if (analysis && (imported === null || !getSetting(project, 'importedCuts')))
    return { shown: analysis.gaps, analysis, suggestedBy: split === 'train' ? 'model' : 'frozen' };
  const fallback = analysis?.gaps ?? cutsByScript(text);
  const inside = new Set(graphemeGaps(text));
  const suggested = mapGaps(overlay(imported ?? fallback, fallback), (gap, i) =>
    inside.has(i) ? JOINED : gap,
  );
  return {
    shown: overlay(decided, suggested),
    analysis,
    suggestedBy: imported === null ? 'script' : 'import',
  };
}

export function toItem(
  project: Project,
  models: Suggesters,
  sentence: Sentence,
  view: SentenceView,
  known?: Analysis,
): Item {
  const { id, text, split, state, position } = sentence;
  const { person, annotations, gold, own, status, sealed } = view;
  const decided = decidedIn(view);
  const { shown, analysis, suggestedBy } = suggestionFor(
    project,
    models,
    sentence,
    { annotations, decided },
    known,
  );
  const margins = Array.from(shown, (gap, i) => {
    if (!analysis || !Number.isFinite(analysis.margins[i])) return null;
    // Where the model would decide otherwise than an imported suggestion, one of them is wrong.
    return gap === analysis.gaps[i] ? Math.round(100 * analysis.margins[i]) / 100 : 0;
  });
  const model = analysis && modelFor(project, models, sentence);
  const calibration = model ? calibrationOf(project, model) : undefined;
  const errorProbabilities = margins.map((margin) =>
    margin === null ? null : +errorProbability(margin, calibration).toPrecision(3),
  );
  const fields = fieldsIn(project, view);
  return {
    id,
    text,
    split,
    state,
    position,
    gold,
    own,
    status,
    sealed,
    decided,
    shown,
    margins,
    errorProbabilities,
    suggestedBy,
    label: labelOf(sentence),
    document: { id: sentence.documentId, title: titleOf(getDocument(project, sentence.documentId)) },
    attributes: drawnFields(fields),
    hasOwnFields: annotations.some(({ annotator, attributes }) => annotator === person.id && !!attributes),
    contested: mapFields(fields, (verdict: Verdict) =>
      verdict.status === STATUS.disputed || verdict.status === STATUS.ruled || verdict.pending
        ? verdict
        : undefined,
    ),
    flags: flagsOf(project, id).filter((flag) => maySee(project, person, flag)),
  };
}

export const itemFor = (project: Project, models: Suggesters, person: Annotator, sentence: Sentence): Item =>
  toItem(project, models, sentence, sentenceView(project, person, sentence));
