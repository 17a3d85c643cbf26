import { type Destination, saveFile } from '../../destination.ts';
import { decodeModel } from '../../model/file.ts';
import type { Recipe } from '../../model/recipe-types.ts';
import { carriedWords, recipeOf } from '../../model/recipe.ts';
import { allGold } from '../../project/annotations.ts';
import type { Project } from '../../project/project.ts';
import { finishRun, startRun, storedRun } from '../../project/runs.ts';
import { getSetting } from '../../project/settings.ts';
import type { Message } from '../../text/message.ts';
import { standardMismatch } from '../standards.ts';
import { type LoadedModel, namedBytes, readProjectModel, storeModel } from './bytes.ts';
import { addScores, devScoreOf } from './dev-scores.ts';
import type { Run, RunRecord } from './runs.ts';
import { completeGold } from './score.ts';
import { termsOf } from './terms.ts';
import { withProjectWords } from './words.ts';

export interface Exported {
  recipe: Recipe;
  /** The recipe's sources in words. */
  terms: Message[];
  /** How many of the user's own words the file carries. */
  words: number;
}

/** Writes a run's model, or for null the starter, with the project's words. */
export function exportModel(project: Project, run: number | null, destination: Destination): Exported {
  const name = run === null ? 'starter' : `run:${run}`;
  const bytes = project.read(() => withProjectWords(project, namedBytes(project, name)));
  saveFile(destination, bytes);
  const { sections } = decodeModel(bytes);
  const recipe = recipeOf(sections);
  return { recipe, terms: termsOf(recipe), words: carriedWords(sections).length };
}

/** Keeps a model file as a run of its own. It is not put to use. */
export const importModel = async (project: Project, path: string): Promise<Run> =>
  keepModel(project, await readProjectModel(project, path), path);

export function keepModel(project: Project, { bytes, model }: LoadedModel, path: string): Run {
  const { preset, sentences, standard } = model.info;
  const dev = completeGold(allGold(project, 'dev'), 'dev');
  const record: RunRecord = {
    settings: { preset, from: path },
    data: { sentences, gaps: 0, withheld: 0, overlap: 0, fingerprint: '' },
    curve: [],
    notes: standardMismatch(getSetting(project, 'standard'), standard, { en: 'The model', ja: 'モデル' }),
    dev: devScoreOf(model, dev),
  };
  // It reflects none of the log, so its first update learns all of the project's gold.
  const id = startRun(project, 'imported', record, 0);
  storeModel(project, id, bytes);
  finishRun(project, id, 'done', record);
  addScores(project, dev, [{ run: id, dev: record.dev! }]);
  return storedRun<RunRecord>(project, id)!;
}
