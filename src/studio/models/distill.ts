import { checkDestination, type Destination, saveFile } from '../../destination.ts';
import { loadModel } from '../../model/index.ts';
import type { Project } from '../../project/project.ts';
import { removeCheckpoint } from '../../training/index.ts';
import { checkDev, DEFAULT_STUDENT } from '../../training/presets.ts';
import type { Job } from '../jobs/job.ts';
import { toExample, trainingData } from './data.ts';
import { learnableWords } from './held-out.ts';
import { taggedGold } from './parts-of-speech.ts';
import { scoreModel } from './score.ts';
import { readSettings } from './settings.ts';
import { readTeachers, type TeacherSettings } from './teachers.ts';
import { trainModel } from './trainer.ts';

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
  const { taught, silverTags, characters, withheld } = await readTeachers(project, options, notes);
  const [train, dev] = [data.train.map(toExample), data.dev.map(({ text, gaps }) => ({ text, gaps }))];
  const [goldTags, devTags] = [data.train, data.dev].map((gold) =>
    project && silverTags ? taggedGold(project, gold) : [],
  );
  const words = project ? learnableWords(project) : [];
  const checkpoint = `${out}.checkpoint`;
  const { bytes } = await trainModel(
    { kind: 'distil', ...request, ...taught, train, dev, words, hard, checkpoint },
    job,
    silverTags && { train: silverTags.sentences(taught.texts, goldTags), dev: devTags },
  );
  saveFile(options, bytes, { inputs });
  removeCheckpoint(checkpoint);
  return {
    out,
    preset,
    standard: taught.standard,
    bytes: bytes.length,
    sentences: taught.texts.length,
    characters,
    gold: train.length,
    withheld,
    dev: scoreModel(await loadModel(bytes), dev),
    seconds: (performance.now() - began) / 1000,
    notes,
  };
}
