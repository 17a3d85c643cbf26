import type { Recipe } from '../../model/recipe-types.ts';
import type { Model } from '../../model/types.ts';
import type { Project } from '../../project/project.ts';
import { getSetting } from '../../project/settings.ts';
import type { Message } from '../../text/message.ts';
import { type DevScore, type DevScores, scoreIn } from './dev-scores.ts';
import { lineOf } from './in-use.ts';
import { addedDictionaries, describeStart } from './start.ts';
import { termsOf } from './terms.ts';

export interface ModelDescription {
  /** Null for the starter. */
  run: number | null;
  dev: DevScore | null;
  starterDev: DevScore | null;
  recipe: Recipe;
  terms: Message[];
  /** What a run with no settings would start from. */
  nextStart: Message;
  usesRawText: boolean;
}

export function describeModelInUse(
  project: Project,
  model: Model | null,
  scores: DevScores,
): ModelDescription | null {
  if (!model) return null;
  const { recipe } = model;
  const run = getSetting(project, 'activeRun');
  const { start, startName, rawText } = lineOf(project, run, model);
  return {
    run,
    dev: scoreIn(project, scores, run),
    starterDev: scoreIn(project, scores, null),
    recipe,
    terms: termsOf(recipe),
    nextStart: describeStart(startName ?? start, addedDictionaries(recipe)),
    usesRawText: !!rawText,
  };
}
