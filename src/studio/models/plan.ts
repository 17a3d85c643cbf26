// All that a run needs before it is recorded: its files are read, and whatever can be refused is.
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { Project } from '../../project/project.ts';
import { KiremeError, type Message } from '../../text/message.ts';
import { checkDev, descriptorOf } from '../../training/presets.ts';
import type { TrainingData } from './data.ts';
import { withFields } from './fields.ts';
import { readRawText, TOO_LITTLE_TEXT } from './improve.ts';
import { lineOf, modelInUse } from './in-use.ts';
import { recipeFor } from './recipes.ts';
import type { RunRecord } from './runs.ts';
import { prepareTraining, type RunSettings } from './settings.ts';
import type { SegmenterRequest } from './trainer.ts';

export type RunPlan = Awaited<ReturnType<typeof planRun>>;

const noDataError = ({ summary: { withheld } }: TrainingData) =>
  new KiremeError({
    en: `There is nothing to train on: the train split has no gold${withheld ? ` but ${withheld} sentences that are also in dev or test` : ''}. Confirm some sentences, or import a corpus as gold.`,
    ja: `学習できるデータがありません。train に正解がありません${withheld ? `（dev や test と重複する ${withheld} 文は除きます）` : ''}。文を確定するか、コーパスを正解として取り込んでください。`,
  });

const textIsGone = (path: string): Message => ({
  en: `The model in use also learnt from ${basename(path)}, which is no longer where it was, so this run goes without it.`,
  ja: `使用中のモデルが学習した ${basename(path)} が元の場所にないため、今回は使いません。`,
});
const WITHOUT_RAW_TEXT: Message = {
  en: 'The model in use learnt from raw text, but too little of that is left, so this run learns from gold alone.',
  ja: '使用中のモデルは生テキストも学習していますが、使えるテキストが足りないため、今回は正解だけで学習します。',
};

/** Fills in the preset and the raw text of the model in use, unless another start was named. */
export async function inheritSettings(
  project: Project,
  asked: RunSettings,
  notes: Message[] = [],
): Promise<RunSettings> {
  const inUse = asked.from ? undefined : await modelInUse(project);
  if (!inUse) return asked;
  const { start, rawText: paths } = lineOf(project, inUse.run, inUse.model);
  // Any other start brings its own preset. One that takes hours is trained only when it is named.
  const own = inUse.model.info.preset;
  const preset = asked.preset ?? (start === 'scratch' && descriptorOf(own).quick ? own : undefined);
  const fits = !asked.search && (!preset || descriptorOf(preset).quick);
  if (!paths || asked.rawText === false || !fits) return { ...asked, preset };
  notes.push(...paths.filter((path) => !existsSync(path)).map(textIsGone));
  const all = new Set([...paths.filter((path) => existsSync(path)), ...(asked.paths ?? [])]);
  return { ...asked, preset, rawText: true, paths: [...all] };
}

/** Raw text that was only inherited is no reason to refuse a run. */
function textFor(
  project: Project,
  data: TrainingData,
  settings: RunSettings,
  isAsked: boolean,
  notes: Message[],
) {
  try {
    return readRawText(project, data.train, settings, notes);
  } catch (error) {
    if (isAsked || (error as KiremeError).code !== TOO_LITTLE_TEXT) throw error;
    notes.push(WITHOUT_RAW_TEXT);
    return undefined;
  }
}

/** @param changed Makes it a quick update; see `UpdateRequest`. */
export async function planRun(project: Project, data: TrainingData, asked: RunSettings, changed?: number[]) {
  if (!data.train.length) throw noDataError(data);
  checkDev(asked, data.dev);
  const notes: Message[] = [];
  const settings = await inheritSettings(project, asked, notes);
  const basis = await prepareTraining(project, settings);
  const { request: common, from, parent, lender, isOwnRun, dropped } = basis;
  notes.unshift(basis.start, ...(dropped ? [dropped] : []), ...basis.notes);
  const texts = settings.rawText ? textFor(project, data, settings, !!asked.rawText, notes) : undefined;

  const [train, dev] = [withFields(project, data.train), data.dev.map(({ text, gaps }) => ({ text, gaps }))];
  const request: SegmenterRequest = changed
    ? { ...common, kind: 'update', train, from: common.from!, changed }
    : texts
      ? { ...common, kind: 'self-train', train, dev, texts }
      : { ...common, kind: 'train', train, dev, search: settings.search };
  const paths = texts && (settings.paths ?? []);
  const line = { ...basis.line, rawText: paths ?? basis.line.rawText };
  const recipe = recipeFor(project, {
    start: line.start,
    parent: parent?.recipe,
    isOwnRun,
    lender: lender?.recipe,
    options: common.options,
    gold: data.train,
    ownText: !!texts,
    files: { dictionary: settings.dictionaries, text: paths },
  });
  const record: RunRecord = {
    settings: { ...settings, preset: common.preset, seed: common.seed, from, rawText: texts && true, paths },
    line,
    data: data.summary,
    curve: [],
    notes,
  };
  return { request, recipe, record, basis, train };
}
