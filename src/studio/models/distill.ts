import { basename } from 'node:path';
import { checkDestination, type Destination, saveFile } from '../../destination.ts';
import { loadModel } from '../../model/index.ts';
import type { Project } from '../../project/project.ts';
import { removeCheckpoint } from '../../training/index.ts';
import { checkDev, DEFAULT_STUDENT } from '../../training/presets.ts';
import type { Job } from '../jobs/job.ts';
import { toExample, trainingData } from './data.ts';
import { withFields } from './fields.ts';
import { learnableWords } from './held-out.ts';
import { recipeFor } from './recipes.ts';
import { scoreModel } from './score.ts';
import { readSettings } from './settings.ts';
import { readTeachers, type TeacherSettings } from './teachers.ts';
import { termsOf } from './terms.ts';
import { trainModel } from './trainer.ts';
import { projectWords, withProjectWords } from './words.ts';

export interface DistillOptions extends Destination, TeacherSettings {
  hard?: boolean;
}

/**
 * Trains a student on what teachers say of raw text, and on a project's gold, and writes it to a file. The same call
 * resumes one that stopped.
 */
export async function distill(project: Project | null, options: DistillOptions, job: Job = {}) {
  const began = performance.now();
  const { out, hard, preset = DEFAULT_STUDENT } = options;
  const inputs = [options.teachers, options.paths ?? [], options.dictionaries ?? []].flat();
  checkDestination(options, { inputs });
  job.progress?.({ stage: 'reading', fraction: 0 });
  const data = project ? trainingData(project) : { train: [], dev: [] };
  checkDev(options, data.dev);
  const { request, notes } = await readSettings({ ...options, preset });
  const { taught, silverTags, recipes, analysers, characters, withheld } = await readTeachers(
    project,
    options,
    notes,
  );
  const train = project && silverTags ? withFields(project, data.train) : data.train.map(toExample);
  const dev = data.dev.map(({ text, gaps }) => ({ text, gaps }));
  const learnable = new Set(project ? learnableWords(project) : []);
  const words = project ? projectWords(project).filter(({ word }) => learnable.has(word)) : [];
  const analysed = silverTags?.sentences(taught.texts, train);
  const recipe = recipeFor(project, {
    name: basename(out),
    teachers: recipes,
    options: request.options,
    gold: data.train,
    ownText: recipes.length > 0,
    files: {
      analyser: analysers,
      text: recipes.length ? options.paths : [],
      dictionary: options.dictionaries,
    },
  });
  const checkpoint = `${out}.checkpoint`;
  const { bytes } = await trainModel(
    { kind: 'distil', ...request, ...taught, train, dev, words, analysed, hard, checkpoint },
    job,
    recipe,
  );
  const file = project ? withProjectWords(project, bytes) : bytes;
  saveFile(options, file, { inputs });
  removeCheckpoint(checkpoint);
  return {
    out,
    preset,
    standard: taught.standard,
    bytes: file.length,
    sentences: taught.texts.length,
    characters,
    gold: train.length,
    withheld,
    dev: scoreModel(await loadModel(bytes), dev),
    seconds: (performance.now() - began) / 1000,
    notes,
    recipe,
    terms: termsOf(recipe),
  };
}
