import { cutSentences } from '../../formats/prose/sentences.ts';
import type { ReadOptions } from '../../formats/types.ts';
import type { Project } from '../../project/project.ts';
import { isComplete, type Segmented } from '../../text/gaps.ts';
import { KiremeError, type Message } from '../../text/message.ts';
import { MOST_CHARACTERS } from '../../training/semi-supervised/types.ts';
import { RawText } from './raw-text.ts';
import { listRuns, type RunSettings } from './runs.ts';
import { Sample, sampleNote } from './sample.ts';

export interface RawTextSettings extends ReadOptions {
  /** Also learns from the unannotated text of the train split, and from `paths`. */
  rawText?: boolean;
  paths?: string[];
}

const LEAST_CHARACTERS = 5000;
/** Below this, the gain is mostly within the noise between two runs. */
const AMPLE_CHARACTERS = 500_000;

/** Starts as the last run did that took over, so that a lead who left the starter or added a dictionary need not say so again. */
export function likeLastRun(project: Project, asked: RunSettings): RunSettings {
  const last = listRuns(project).find(
    ({ kind, record: { activated, settings } }) =>
      kind === 'full' &&
      activated &&
      (settings.from === 'scratch' || (settings.from !== 'current' && settings.preset === 'fast')),
  );
  const { from, dictionaries, tags } = (!asked.from && last?.record.settings) || {};
  return {
    ...asked,
    from: asked.from ?? from,
    dictionaries: asked.dictionaries ?? dictionaries,
    tags: asked.tags ?? tags,
  };
}

export function readRawText(
  project: Project,
  gold: Segmented[],
  settings: RunSettings,
): { raw: string[]; notes: Message[] } {
  const { paths, format, encoding, sentences, column, seed = 1 } = settings;
  const text = new RawText(project, { format, encoding, sentences, column });
  const sample = new Sample<undefined>(MOST_CHARACTERS.mining, seed);
  // Words mined from the gold's own text would seem surer in training than they are later.
  const annotated = new Set(
    gold.filter(({ gaps }) => isComplete(gaps)).flatMap(({ text }) => cutSentences(text)),
  );
  for (const sentence of text.sentences(paths))
    if (!annotated.has(sentence)) sample.add(sentence, () => undefined);

  const [count, least] = [sample.characters, LEAST_CHARACTERS].map((number) => number.toLocaleString('en'));
  if (sample.characters < LEAST_CHARACTERS) {
    throw new KiremeError({
      en: `${count} characters of raw text are too few to learn from. Import or name more: at least ${least}, and for a gain a million.`,
      ja: `生テキストが ${count} 文字では学習できません。取り込むかファイルを指定して、${least} 文字以上、効果を得るには 100 万文字ほど用意してください。`,
    });
  }
  const notes = [...text.notes, ...sampleNote(sample)];
  if (sample.characters < AMPLE_CHARACTERS) {
    notes.push({
      en: `There are only ${count} characters of raw text, so expect little gain. A million or more do better.`,
      ja: `生テキストが ${count} 文字しかないため、効果はわずかです。100 万文字以上あると改善しやすくなります。`,
    });
  }
  if (text.withheld) {
    notes.push({
      en: `Raw sentences left out because they are also in dev or test: ${text.withheld}.`,
      ja: `dev や test と重複するため、生テキストから ${text.withheld} 文を除きました。`,
    });
  }
  return { raw: [...sample.texts.keys()], notes };
}
