import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { checkDestination, type Destination, saveFile } from '../../destination.ts';
import type { ReadOptions } from '../../formats/types.ts';
import type { Project } from '../../project/project.ts';
import { KiremeError, located, type Message } from '../../text/message.ts';
import { decodeLanguageModel } from '../../training/networks/lstm/files.ts';
import { type PreparedText, TextWriter } from '../../training/semi-supervised/text-file.ts';
import { checkWidth, type Pretrained, type PretrainingSettings } from '../../training/networks/lstm/types.ts';
import { inTrainer } from '../../training/index.ts';
import { type Job, trainingOptions } from '../jobs/job.ts';
import { RawText } from './raw-text.ts';

export interface PretrainOptions extends Destination, PretrainingSettings, ReadOptions {
  /** Files and folders in any format that can be imported. Only their text is used. */
  paths?: string[];
}

export interface Pretraining extends Omit<Pretrained, 'bytes'> {
  out: string;
  sentences: number;
  characters: number;
  /** Sentences that were left out because they stand in the project's dev or test. */
  withheld: number;
  seconds: number;
  notes: Message[];
}

const LEAST_CHARACTERS = 2000;

export function readLanguageModel(path: string): Uint8Array {
  const bytes = readFileSync(path);
  try {
    decodeLanguageModel(bytes);
    return bytes;
  } catch (error) {
    throw error instanceof KiremeError ? new KiremeError(located(path, error.text)) : error;
  }
}

function prepare(project: Project | null, options: PretrainOptions, path: string) {
  const raw = new RawText(project, options);
  const writer = new TextWriter(path);
  try {
    for (const sentence of raw.sentences(options.paths)) writer.add(sentence);
    return { text: writer.finish(), withheld: raw.withheld, notes: raw.notes };
  } finally {
    writer.close();
  }
}

function charactersOf({ size, sentences }: PreparedText, [first]: Message[]): number {
  const characters = size - sentences;
  if (characters >= LEAST_CHARACTERS) return characters;
  throw new KiremeError({
    en: `${characters} characters are too few to pretrain on. Give at least ${LEAST_CHARACTERS}, and for a gain millions. ${first?.en ?? ''}`.trim(),
    ja: `${characters} 文字では事前学習できません。${LEAST_CHARACTERS} 文字以上、効果を得るには数百万文字のテキストを指定してください。${first?.ja ?? ''}`,
  });
}

/**
 * Pretrains a language model on files and on a project's train split, less whatever stands in its dev or test.
 * A run that stops leaves a checkpoint beside `out`, and the same call resumes from it.
 */
export async function pretrain(
  project: Project | null,
  options: PretrainOptions,
  job: Job = {},
): Promise<Pretraining> {
  const began = performance.now();
  const { out, layers, width, epochs, seed, backend } = options;
  checkWidth(width);
  checkDestination(options, { inputs: options.paths });
  mkdirSync(dirname(out), { recursive: true });
  const [checkpoint, cells] = [`${out}.checkpoint`, `${out}.text.partial`];
  try {
    job.progress?.({ stage: 'reading', fraction: 0 });
    const { text, withheld, notes } = prepare(project, options, cells);
    const characters = charactersOf(text, notes);
    const { bytes, ...result } = await inTrainer<Pretrained>(
      { text, checkpoint, layers, width, epochs, seed, backend },
      trainingOptions(job),
    );
    saveFile(options, bytes, { inputs: options.paths });
    for (const path of [checkpoint, `${checkpoint}.partial`]) rmSync(path, { force: true });
    const seconds = (performance.now() - began) / 1000;
    return { ...result, out, sentences: text.sentences, characters, withheld, seconds, notes };
  } finally {
    rmSync(cells, { force: true });
  }
}
