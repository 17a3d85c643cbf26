import { basename, dirname, join } from 'node:path';
import { checkDestination, type Destination, saveFile } from '../../destination.ts';
import { recipeSection } from '../../model/recipe.ts';
import { foldedHash, recordText } from '../../model/seen-text.ts';
import type { Project } from '../../project/project.ts';
import { scratchFolder } from '../../scratch.ts';
import { KiremeError, type Message } from '../../text/message.ts';
import { removeCheckpoint, runTrainer } from '../../training/index.ts';
import { checkSteps, PRETRAINING_OPTIONS } from '../../training/presets.ts';
import { TextWriter } from '../../training/semi-supervised/text-file.ts';
import { type Job, trainingOptions } from '../jobs/job.ts';
import { RawText } from './raw-text.ts';
import { recipeFor } from './recipes.ts';
import { commonSettings, type RunSettings } from './settings.ts';
import { withSections } from './trainer.ts';

export type PretrainOptions = Destination & RunSettings & { layers?: number; width?: number };

const LEAST_CHARACTERS = 2000;

const tooLittleText = (characters: number, cause?: Message) =>
  new KiremeError({
    en: `${characters} characters are too few to pretrain on. Give at least ${LEAST_CHARACTERS}, and for a gain millions. ${cause?.en ?? ''}`.trim(),
    ja: `${characters} 文字では事前学習できません。${LEAST_CHARACTERS} 文字以上、効果を得るには数百万文字のテキストを指定してください。${cause?.ja ?? ''}`,
  });

/** Pretrains a language model on files and on a project's train split. The same call resumes one that stopped. */
export async function pretrain(project: Project | null, options: PretrainOptions, job: Job = {}) {
  const began = performance.now();
  const { out, paths: inputs, layers, width } = options;
  checkSteps(PRETRAINING_OPTIONS, { layers, width });
  checkDestination(options, { inputs });
  job.progress?.({ stage: 'reading', fraction: 0 });
  const notes: Message[] = [];
  const raw = new RawText(project, notes);
  const scratch = scratchFolder(dirname(out));
  const writer = new TextWriter(join(scratch.path, 'cells'));
  try {
    const hashes = Array.from(raw.sentences(options), (sentence) => {
      writer.add(sentence);
      return foldedHash(sentence);
    });
    const text = writer.finish();
    const characters = text.size - text.sentences;
    if (characters < LEAST_CHARACTERS) throw tooLittleText(characters, notes[0]);
    raw.noteWithheld();
    const checkpoint = `${out}.checkpoint`;
    const request = { ...commonSettings(options), text, layers, width, checkpoint };
    const { bytes, ...result } = await runTrainer({ kind: 'pretrain', ...request }, trainingOptions(job));
    const recipe = recipeFor(project, { name: basename(out), ownText: true, files: { text: inputs } });
    saveFile(options, withSections(bytes, { ...recordText(hashes), ...recipeSection(recipe) }), { inputs });
    removeCheckpoint(checkpoint);
    const seconds = (performance.now() - began) / 1000;
    return { ...result, out, sentences: text.sentences, characters, withheld: raw.withheld, seconds, notes };
  } finally {
    writer.close();
    scratch.remove();
  }
}
