// Writes down what a new model is made of.
import { basename, resolve } from 'node:path';
import { decodeModel } from '../../model/file.ts';
import type { DataSource, Recipe } from '../../model/recipe-types.ts';
import { joinSources, recipeOf } from '../../model/recipe.ts';
import type { GoldSentence } from '../../project/annotations.ts';
import { listImports } from '../../project/imports.ts';
import type { Project } from '../../project/project.ts';
import { importsInTrain } from '../../project/training-text.ts';
import type { OptionValues } from '../../training/presets.ts';
import { dictionariesOf } from './start.ts';

export interface Ingredients {
  /** For a model that no project trains. */
  name?: string;
  start?: Recipe['start'];
  /** The model that is trained further, and whether it is a run of the same project. */
  parent?: Recipe;
  isOwnRun?: boolean;
  /** The model that gives only its dictionary. */
  lender?: Recipe;
  teachers?: Recipe[];
  /** A network's own options. Its files, such as a language model, have recipes too. */
  options?: OptionValues;
  gold?: GoldSentence[];
  /** Whether it learns from the text of the project's train split. */
  ownText?: boolean;
  /** Paths by what they hold. */
  files?: Partial<Record<DataSource['role'], string[]>>;
}

function ownSources(project: Project, { gold = [], ownText }: Ingredients): DataSource[] {
  const annotated = new Set(gold.map(({ source }) => source));
  const read = new Set(ownText ? importsInTrain(project) : []);
  return listImports(project)
    .filter(({ id }) => annotated.has(id) || read.has(id))
    .map(({ id, label }) => ({ name: label, role: annotated.has(id) ? 'gold' : 'text', terms: null }));
}

/** Only a file's name is recorded, since the model may be handed to anybody. */
const fileSources = (files: Ingredients['files'] = {}): DataSource[] =>
  (Object.keys(files) as DataSource['role'][]).flatMap((role) =>
    (files[role] ?? []).map((path) => ({ name: basename(resolve(path)), role, terms: null })),
  );

export function recipeFor(project: Project | null, ingredients: Ingredients): Recipe {
  const { start = 'scratch', parent, isOwnRun, lender, teachers = [], options = {}, files } = ingredients;
  const projectName = project ? basename(project.path, '.kireme') : undefined;
  const pretrained = Object.values(options).flatMap((value) =>
    value instanceof Uint8Array ? recipeOf(decodeModel(value).sections) : [],
  );
  const earlier = [...(parent ? [parent] : []), ...pretrained];
  // The project may have been renamed or restored since, and its data is still listed once.
  const underNewName = (source: DataSource) =>
    isOwnRun && source.project === parent?.name ? { ...source, project: projectName } : source;
  const own = [...(project ? ownSources(project, ingredients) : []), ...fileSources(files)];
  return {
    name: ingredients.name ?? projectName!,
    start,
    ancestors: earlier.flatMap((one) => [
      ...one.ancestors,
      ...(one === parent && isOwnRun ? [] : [one.name]),
    ]),
    sources: joinSources(
      ...earlier.map(({ sources }) => sources.map(underNewName)),
      dictionariesOf(lender),
      ...teachers.map(({ name, sources }) => sources.map((source) => ({ ...source, through: name }))),
      own.map((source) => ({ ...source, project: projectName })),
    ),
    complete: [...earlier, ...teachers].every(({ complete }) => complete),
  };
}
