import { checkDestination, type Destination, saveFile } from '../../destination.ts';
import { readDictionary } from '../../formats/dictionaries/dictionary.ts';
import type { CorpusSentence, ReadOptions } from '../../formats/types.ts';
import { loadModel } from '../../model/index.ts';
import { listEntries } from '../../project/dictionary.ts';
import type { Project } from '../../project/project.ts';
import { getSetting } from '../../project/settings.ts';
import type { Standard } from '../../text/corpus.ts';
import { KiremeError, type Message } from '../../text/message.ts';
import type { Score } from '../../text/score.ts';
import {
  MOST_CHARACTERS,
  type Silver,
  type STUDENTS,
  type Teaching,
} from '../../training/semi-supervised/types.ts';
import { train } from '../../training/index.ts';
import type { Backend } from '../../training/types.ts';
import { scoreModel } from './score.ts';
import { type Job, trainingOptions } from '../jobs/job.ts';
import { standardMismatch } from '../standards.ts';
import { toExample, trainingData } from './data.ts';
import { RawText } from './raw-text.ts';
import { addTagger, taggedGold } from './parts-of-speech.ts';
import { Sample, sampleNote } from './sample.ts';
import { SilverTags } from './teacher-tags.ts';
import { modelTeacher, readViews } from './teachers.ts';

export interface DistillOptions extends Destination, ReadOptions {
  /** Model files, `starter`, `current`, files of distributions, or an analyser's output. */
  teachers: string[];
  /** Raw text for the models among them, beside the project's train split. */
  paths?: string[];
  /** `tiny` unless given. */
  preset?: (typeof STUDENTS)[number];
  hard?: boolean;
  /** Also learns the teachers' and the gold's parts of speech. */
  tags?: boolean;
  /** For teachers whose files do not show it. */
  standard?: Standard;
  dictionaries?: string[];
  epochs?: number;
  layers?: number;
  width?: number;
  seed?: number;
  backend?: Backend | 'auto';
}

export interface Distillation {
  out: string;
  preset: string;
  standard: Standard;
  bytes: number;
  /** What the teachers labelled. */
  sentences: number;
  characters: number;
  /** The project's gold sentences that were mixed in. */
  gold: number;
  /** Sentences that were left out because they stand in the project's dev or test. */
  withheld: number;
  dev: Score | null;
  seconds: number;
  notes: Message[];
}

const NO_TEXT: Message = {
  en: 'There is no text to teach with. Name raw text with --text, or a project whose train split has some.',
  ja: '蒸留に使うテキストがありません。--text で生テキストを指定するか、train に文のあるプロジェクトを指定してください。',
};
const TEXT_UNUSED: Message = {
  en: "No teacher is a model, so only the sentences in the teachers' own files are used.",
  ja: '教師にモデルがないため、教師のファイルにある文だけを使います。',
};

async function prepare(project: Project | null, options: DistillOptions) {
  const { teachers, paths = [], hard, seed = 1, format, encoding, sentences, column } = options;
  let standard = project ? getSetting(project, 'standard') : options.standard;
  // The two kinds of input are seldom in one format, so a named one is the text's unless there is none.
  const [taughtFormat, textFormat] = paths.length ? [undefined, format] : [format, undefined];
  const raw = new RawText(project, { format: textFormat, encoding, sentences, column });
  const sample = new Sample<Silver[] | undefined>(MOST_CHARACTERS.teaching, seed);
  const tags = options.tags ? new SilverTags(seed) : undefined;
  const models: Uint8Array[] = [];
  for (const [place, name] of teachers.entries()) {
    const teacher = await modelTeacher(project, name, standard);
    if (teacher) models.push(teacher.bytes);
    if (teacher) tags?.addModel(teacher.model);
    const take = (view: Silver, sentence?: CorpusSentence) => {
      if (!raw.admits(view.text)) return;
      if (sentence) tags?.addAnalysed(view, sentence);
      // A teacher that repeats a sentence still has one vote on it.
      sample.add(view.text, (views = [], text) => Object.assign(views, { [place]: { ...view, text } }));
    };
    const followed =
      teacher?.model.info.standard ?? readViews(name, raw, { format: taughtFormat, encoding }, take);
    standard ??= followed;
    raw.notes.push(...standardMismatch(standard ?? 'custom', followed, { en: name, ja: `${name} ` }));
  }
  if (models.length) for (const text of raw.sentences(paths)) sample.add(text, (views) => views);
  else if (paths.length) raw.notes.push(TEXT_UNUSED);
  if (!sample.texts.size) throw new KiremeError(NO_TEXT);

  const teaching: Teaching = {
    teachers: models,
    words: project ? listEntries(project).flatMap(({ word, heldOut }) => (heldOut ? [] : word)) : [],
    texts: [...sample.texts.keys()],
    views: new Map(
      [...sample.texts].flatMap(([text, views]) => (views ? [[text, views.filter(Boolean)]] : [])),
    ),
    hard,
  };
  const { characters } = sample;
  return {
    teaching,
    tags,
    standard,
    characters,
    withheld: raw.withheld,
    notes: [...raw.notes, ...sampleNote(sample)],
  };
}

/** Trains a student on what teachers say of raw text, and on a project's gold, and writes it to a file. */
export async function distill(
  project: Project | null,
  options: DistillOptions,
  job: Job = {},
): Promise<Distillation> {
  const began = performance.now();
  const {
    out,
    preset = 'tiny',
    dictionaries = [],
    epochs,
    layers,
    width,
    seed = 1,
    backend = 'auto',
  } = options;
  const inputs = [...options.teachers, ...(options.paths ?? [])];
  checkDestination(options, { inputs });
  job.progress?.({ stage: 'reading', fraction: 0 });
  const dictionary = dictionaries.length ? readDictionary(dictionaries) : undefined;
  const { teaching, tags, standard = 'custom', ...read } = await prepare(project, options);
  const data = project && trainingData(project);
  const gold = data?.train.map(toExample) ?? [];
  const dev = data?.dev.map(({ text, gaps }) => ({ text, gaps })) ?? [];
  const tagged = tags?.sentences(teaching.texts, project && data ? taggedGold(project, data.train) : []);
  const { bytes: model } = await train(
    { train: gold, dev, teaching, standard, preset, dictionary, epochs, layers, width, seed, backend },
    trainingOptions(job),
  );
  const bytes = tagged ? await addTagger({ model, tagged, seed, backend }, job) : model;
  saveFile(options, bytes, { inputs });
  return {
    out,
    preset,
    standard,
    bytes: bytes.length,
    sentences: teaching.texts.length,
    gold: gold.length,
    dev: scoreModel(await loadModel(bytes), dev),
    seconds: (performance.now() - began) / 1000,
    ...read,
  };
}
