import { allGold } from '../../project/annotations.ts';
import type { Project } from '../../project/project.ts';
import type { Split } from '../../text/corpus.ts';
import { KiremeError, type Message } from '../../text/message.ts';
import type { Score } from '../../text/score.ts';
import { compare, type Comparison } from './compare.ts';
import { type Errors, groupErrors } from './errors.ts';
import { type FieldErrors, groupFieldErrors } from './field-errors.ts';
import { compareMeasures, fieldGoldCaveats, markFields, notGivenCaveat } from './fields.ts';
import { completeGold } from '../models/score.ts';
import { goldCaveats, type Scores, scoresOf, seenCaveat } from './scores.ts';
import { type Attempt, loadSystem } from './systems.ts';

export interface EvaluateOptions {
  split: Split;
  /** As `loadSystem` takes it. The default is the model in use. */
  model?: string;
  /** A second system, to compare with. */
  against?: string;
}

export interface Evaluation extends Scores {
  /** Null for a cross-validation, which has `folds`. */
  split: Split | null;
  folds?: Score[];
  /** Sentences that were annotated with a suggestion on screen. */
  assisted: number;
  notes: Message[];
  errors: Errors;
  fieldErrors?: FieldErrors;
  comparison?: Comparison;
}

export function evaluationOf(
  project: Project,
  name: Message,
  attempts: Attempt[],
  marking = markFields(project, attempts),
): Evaluation {
  const scores = scoresOf(project, name, attempts, marking);
  const assisted = attempts.filter(({ sentence }) => sentence.annotations.some((one) => one.assisted)).length;
  const notes = [...seenCaveat(scores), ...goldCaveats(assisted, scores.words)];
  const evaluation: Evaluation = { ...scores, split: null, assisted, notes, errors: groupErrors(attempts) };
  if (marking) {
    notes.push(...notGivenCaveat(name, marking), ...fieldGoldCaveats(marking));
    evaluation.fieldErrors = groupFieldErrors(marking);
  }
  return evaluation;
}

/** Scores a system on a split, or two on the sentences that both have output for. */
export async function evaluate(project: Project, options: EvaluateOptions): Promise<Evaluation> {
  const { split } = options;
  const system = await loadSystem(project, options.model ?? 'current');
  const other = options.against === undefined ? null : await loadSystem(project, options.against);
  return project.read(() => {
    const gold = completeGold(allGold(project, split), split);
    if (!gold.length) throw noGoldError(split);
    const attempts = system.attempt(gold);
    const theirs = other?.attempt(attempts.map(({ sentence }) => sentence));
    const shared = new Set((theirs ?? attempts).map(({ sentence }) => sentence));
    if (!shared.size) throw noOutputError(split);
    const ours = attempts.filter(({ sentence }) => shared.has(sentence));

    const marking = markFields(project, ours);
    const evaluation = { ...evaluationOf(project, system.name, ours, marking), split };
    evaluation.notes.unshift(...system.notes);
    if (other && theirs) {
      const theirMarking = markFields(project, theirs);
      const against = scoresOf(project, other.name, theirs, theirMarking);
      evaluation.comparison = compare(system.name, ours, against, theirs);
      evaluation.notes.push(...other.notes, ...seenCaveat(against));
      if (marking && theirMarking) {
        evaluation.comparison.fields = compareMeasures(marking, theirMarking);
        evaluation.notes.push(...notGivenCaveat(other.name, theirMarking));
      }
    }
    if (shared.size < gold.length) {
      evaluation.notes.push({
        en: `The analyser's output covers ${shared.size} of the ${gold.length} sentences, and only those are scored.`,
        ja: `解析器の出力があるのは ${gold.length} 文のうち ${shared.size} 文で、それらだけを評価しました。`,
      });
    }
    return evaluation;
  });
}

const noGoldError = (split: Split) =>
  new KiremeError({
    en: `The ${split} split has no wholly annotated sentence to score on. Annotate some, or import gold into ${split}.`,
    ja: `${split} には注釈が完了した文がなく、評価できません。注釈を付けるか、正解を ${split} に取り込んでください。`,
    cli: `The ${split} split has no wholly annotated sentence to score on. Annotate some, or import gold with --split ${split}.`,
  });

const noOutputError = (split: Split) =>
  new KiremeError({
    en: `The analyser's output covers no annotated sentence of ${split}. Run the analyser on that split's text, and import its output as suggestions.`,
    ja: `解析器の出力に、${split} の注釈済みの文が含まれていません。${split} の本文を解析し、その出力を提案として取り込んでください。`,
  });
