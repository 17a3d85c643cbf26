// Where a run starts, and how that is said.
import { basename } from 'node:path';
import { loadModel } from '../../model/index.ts';
import type { DataSource, Recipe } from '../../model/recipe-types.ts';
import type { Project } from '../../project/project.ts';
import type { Message } from '../../text/message.ts';
import { type LoadedModel, namedModel } from './bytes.ts';
import { type Line, lineOf, type RunModel, startBytesOf } from './in-use.ts';

export interface StartChoice {
  preset?: string;
  /** `scratch`, or as `namedModel` takes it. Unless given, the run begins where the model in use began. */
  from?: string;
  /** Keeps the dictionaries of the model in use, although `from` is given. */
  sameDictionaries?: boolean;
}

interface Start {
  /** As it was named, or would be. */
  from: string;
  parent?: LoadedModel;
  /** Whether the parent was trained in this project. */
  isOwnRun?: boolean;
  line: Line;
  /** The model that the line began with, if the project has to keep it. */
  startBytes?: Uint8Array;
}

const SCRATCH: Start = { from: 'scratch', line: { start: 'scratch' } };

/** Trains one of the project's models further, and so goes on with its line. */
function onwardFrom(project: Project, from: string, parent: RunModel): Start {
  const line = lineOf(project, parent.run, parent.model);
  const isOwnRun = parent.run !== null && line.startName !== `run:${parent.run}`;
  const startBytes = line.start === 'model' ? startBytesOf(project, parent) : undefined;
  return { from, parent, isOwnRun, line, startBytes };
}

async function namedStart(project: Project, from: string, inUse?: RunModel): Promise<Start> {
  if (from === 'scratch') return SCRATCH;
  if (inUse && (from === 'current' || (from === 'starter' && inUse.run === null)))
    return onwardFrom(project, from, inUse);
  const parent = await namedModel(project, from);
  if (from === 'starter') return onwardFrom(project, from, { ...parent, run: null });
  if (/^run:\d+$/.test(from)) return onwardFrom(project, from, { ...parent, run: +from.slice(4) });
  return { from, parent, line: { start: 'model', startName: from }, startBytes: parent.bytes };
}

async function inheritedStart(project: Project, inUse: RunModel): Promise<Start> {
  const { start, startName } = lineOf(project, inUse.run, inUse.model);
  if (start !== 'model') return namedStart(project, start, inUse);
  const bytes = startBytesOf(project, inUse);
  const parent = bytes === inUse.bytes ? inUse : { bytes, model: await loadModel(bytes) };
  return { from: startName!, parent, line: { start, startName }, startBytes: bytes };
}

export async function chooseStart(
  project: Project,
  { from, preset }: StartChoice,
  inUse?: RunModel,
): Promise<Start> {
  if (from) return namedStart(project, from, inUse);
  const start = inUse ? await inheritedStart(project, inUse) : SCRATCH;
  // Fine-tuning keeps the parent's network, so another preset has to begin afresh.
  return !preset || preset === start.parent?.model.info.preset ? start : SCRATCH;
}

export const dictionariesOf = (recipe?: Recipe): DataSource[] =>
  recipe?.sources.filter(({ role, through }) => role === 'dictionary' && !through) ?? [];

/** The names of the dictionaries that a model has and `parent` lacks. A starter's own, whose terms are known, follow the starter. */
export function addedDictionaries(recipe: Recipe, parent?: Recipe): string[] {
  const had = new Set(dictionariesOf(parent).map(({ name }) => name));
  const followsStarter = recipe.start === 'starter' || !recipe.sources.some(({ terms }) => terms === null);
  return dictionariesOf(recipe).flatMap(({ name, terms }) =>
    had.has(name) || (terms !== null && (parent || followsStarter)) ? [] : name,
  );
}

const NAMED_STARTS: Partial<Record<string, Message>> = {
  scratch: { en: 'scratch', ja: 'ゼロ' },
  starter: { en: 'the starter', ja: '初期モデル' },
  current: { en: 'the model in use', ja: '使用中のモデル' },
};

/** @param names The dictionaries that are inherited. */
export function describeStart(from: string, names: string[]): Message {
  const [, run] = /^run:(\d+)$/.exec(from) ?? [];
  const file = { en: basename(from), ja: `${basename(from)} ` };
  const { en, ja } = run
    ? { en: `the model of run ${run}`, ja: `学習 #${run} のモデル` }
    : Object.hasOwn(NAMED_STARTS, from)
      ? NAMED_STARTS[from]!
      : file;
  return names.length
    ? {
        en: `Training starts from ${en}, and keeps the dictionary of the model in use (${names.join(', ')}).`,
        ja: `${ja}から学習し、使用中のモデルの辞書（${names.join('、')}）を引き継ぎます。`,
      }
    : { en: `Training starts from ${en}.`, ja: `${ja}から学習します。` };
}

/** Says which of these dictionaries a run goes without, if any. */
export function leftBehind(added: string[], paths: string[] = []): Message | undefined {
  const names = added.filter((name) => !paths.some((path) => basename(path) === name));
  if (!names.length) return undefined;
  return {
    en: `This run goes without the dictionary of the model in use (${names.join(', ')}), because it was given another start or network.`,
    ja: `元にするモデルかネットワークを変えたため、使用中のモデルの辞書（${names.join('、')}）は引き継ぎません。`,
  };
}
