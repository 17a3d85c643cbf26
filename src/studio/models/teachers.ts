import { statSync } from 'node:fs';
import { problemError, readChunks } from '../../formats/bytes/lines.ts';
import { readOptionsIn } from '../../formats/recognition/options.ts';
import type { CorpusSentence, ReadOptions } from '../../formats/types.ts';
import { standardOf } from '../../formats/writing/traits.ts';
import { MAGIC } from '../../model/file.ts';
import type { Recipe } from '../../model/recipe-types.ts';
import type { Project } from '../../project/project.ts';
import { getSetting } from '../../project/settings.ts';
import type { Standard } from '../../text/corpus.ts';
import { countDecided, overlay } from '../../text/gaps.ts';
import { KiremeError, type Message } from '../../text/message.ts';
import { MOST_CHARACTERS, type Silver } from '../../training/request.ts';
import { standardMismatch } from '../standards.ts';
import { isModelName, namedModel } from './bytes.ts';
import { holdsDistributions, readDistributions } from './distributions.ts';
import { RawText } from './raw-text.ts';
import { Sample } from './sample.ts';
import type { RunSettings } from './settings.ts';
import { SilverTags } from './teacher-tags.ts';

export interface TeacherSettings extends RunSettings {
  /** Models, files of distributions, or an analyser's output. The models label the raw text. */
  teachers: string[];
  /** For teachers whose files do not show it. */
  standard?: Standard;
}

const NO_CUTS: Message = {
  en: "This holds no cuts, so it cannot teach. Give a model, a file of distributions or an analyser's output to --teacher, and raw text to --text.",
  ja: '切れ目の情報がないため、教師にできません。--teacher にはモデル、確率分布のファイル、解析器の出力のどれかを、生テキストは --text に指定してください。',
};
const NO_TEXT: Message = {
  en: 'There is no text to teach with. Name a file of raw text, or import some into the train split.',
  ja: '蒸留に使うテキストがありません。生テキストのファイルを指定するか、train に文を取り込んでください。',
  cli: 'There is no text to teach with. Name raw text with --text, or a project whose train split has some.',
};
const TEXT_UNUSED: Message = {
  en: "No teacher is a model, so only the sentences in the teachers' own files are used.",
  ja: '教師にモデルがないため、教師のファイルにある文だけを使います。',
};

const isFile = (path: string) => path !== '-' && statSync(path).isFile();

function isModelFile(path: string): boolean {
  const [head] = readChunks(path);
  return path.endsWith('.kmodel') || head?.toString('latin1', 0, MAGIC.length) === MAGIC;
}

/** Each sentence of a file of distributions or of an analyser's output. */
function* labelsIn(path: string, raw: RawText, options: ReadOptions): Generator<[Silver, CorpusSentence?]> {
  if (isFile(path) && holdsDistributions(path, options.encoding)) {
    for (const silver of readDistributions(path, options.encoding)) yield [silver];
    return;
  }
  for (const sentence of raw.read([path], options)) {
    const { text, gaps: own, filled } = sentence;
    const gaps = filled ? overlay(own ?? filled, filled) : own;
    if (gaps && countDecided(gaps)) yield [{ text, gaps }, sentence];
  }
}

/** The teachers that are models, a sample of the text, and what the other teachers said of it. */
export async function readTeachers(project: Project | null, settings: TeacherSettings, notes: Message[]) {
  const { paths = [], seed, encoding } = settings;
  let standard = project ? getSetting(project, 'standard') : settings.standard;
  const raw = new RawText(project, notes);
  const sample = new Sample<Silver[]>(MOST_CHARACTERS.distil, seed);
  const silverTags = settings.tags ? new SilverTags(seed) : undefined;
  const teachers: Uint8Array[] = [];
  const recipes: Recipe[] = [];
  const analysers: string[] = [];
  for (const [place, name] of settings.teachers.entries()) {
    let followed: Standard | undefined;
    if (isModelName(name) || (isFile(name) && isModelFile(name))) {
      const { bytes, model } = await namedModel(project, name, standard);
      teachers.push(bytes);
      recipes.push(model.recipe);
      silverTags?.addModel(model);
      followed = model.info.standard;
    } else {
      analysers.push(name);
      let count = 0;
      // The two kinds of input are seldom in one format, so the options are the text's unless there is none.
      for (const [silver, sentence] of labelsIn(
        name,
        raw,
        paths.length ? { encoding } : readOptionsIn(settings),
      )) {
        if (++count <= 100 && sentence) followed ??= standardOf(sentence);
        if (!raw.admits(silver.text)) continue;
        if (sentence) silverTags?.addAnalysed(silver, sentence);
        // A teacher that repeats a sentence still has one vote on it.
        sample.add(silver.text, (said = [], text) => Object.assign(said, { [place]: { ...silver, text } }));
      }
      if (!count) throw problemError({ path: name, text: NO_CUTS });
    }
    standard ??= followed;
    notes.push(...standardMismatch(standard ?? 'custom', followed, { en: name, ja: `${name} ` }));
  }
  if (teachers.length) for (const text of raw.sentences(settings)) sample.add(text);
  else if (paths.length) notes.push(TEXT_UNUSED);
  if (!sample.texts.size) throw new KiremeError(NO_TEXT);
  raw.noteWithheld();
  const labels = new Map(
    [...sample.texts].flatMap(([text, said]) => (said ? [[text, said.filter(Boolean)]] : [])),
  );
  const taught = { teachers, texts: sample.finish(notes), labels, standard: standard ?? 'custom' };
  return { taught, silverTags, recipes, analysers, characters: sample.characters, withheld: raw.withheld };
}
