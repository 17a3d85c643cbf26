import { readDictionary } from '../../formats/dictionaries/dictionary.ts';
import type { ReadOptions } from '../../formats/types.ts';
import { decodeModel, parseModel } from '../../model/file.ts';
import type { Project } from '../../project/project.ts';
import { getSetting } from '../../project/settings.ts';
import {
  checkOptions,
  DEFAULT_PRESET,
  descriptorOf,
  NETWORK_OPTIONS,
  type OptionValues,
} from '../../training/presets.ts';
import type { CommonSettings, TrainRequest } from '../../training/request.ts';
import { standardMismatch } from '../standards.ts';
import { readModelFile } from './bytes.ts';
import { modelInUse } from './in-use.ts';
import {
  addedDictionaries,
  chooseStart,
  describeStart,
  dictionariesOf,
  leftBehind,
  type StartChoice,
} from './start.ts';

/** What a user may say of a run. The values of `NETWORK_OPTIONS` stand beside these, a file as its path. */
export interface RunSettings extends Partial<Omit<CommonSettings, 'checkpoint'>>, ReadOptions, StartChoice {
  dictionaries?: string[];
  theta?: number;
  search?: TrainRequest['search'];
  /** A student also learns what its teachers say of words. Any other run learns the gold's fields unasked. */
  tags?: boolean;
  /** Also learns from the unannotated text of the train split, and from `paths`. Unless given, as the model in use did. */
  rawText?: boolean;
  paths?: string[];
  /** Takes over even if it is clearly worse on dev. */
  activate?: boolean;
  /** Takes up this stopped run, with its settings in place of all others. */
  resume?: number;
}

/** What a request of any kind takes from the settings. */
export function commonSettings(settings: RunSettings): CommonSettings {
  const { epochs, keepBest, checkpointSeconds, seed = 1, backend = 'auto' } = settings;
  return { epochs, keepBest, checkpointSeconds, seed, backend };
}

/** Reads the files that settings name, and refuses what the preset does not take. */
export async function readSettings(settings: RunSettings, parent?: Uint8Array) {
  const file = parent && parseModel(parent);
  const { preset = file?.info.preset ?? DEFAULT_PRESET, theta, dictionaries = [] } = settings;
  const options: OptionValues = {};
  for (const [name, { type }] of Object.entries(NETWORK_OPTIONS)) {
    const value = (settings as OptionValues)[name];
    if (value)
      options[name] = type === 'file' ? (await readModelFile(value as string, decodeModel)).bytes : value;
  }
  checkOptions(preset, { ...options, theta }, file);
  const dictionary = dictionaries.length ? readDictionary(dictionaries) : undefined;
  const request = { ...commonSettings(settings), preset, options, dictionary, theta };
  return { request, notes: dictionary?.notes ?? [] };
}

export type Preparation = Awaited<ReturnType<typeof prepareTraining>>;

/**
 * What a run builds on, and all of its request to the trainer but the data. Unless `from` names another start, it
 * begins where the model in use began, with that model's dictionaries.
 */
export async function prepareTraining(project: Project, settings: RunSettings) {
  const inUse = await modelInUse(project);
  const { from, parent, line, startBytes, isOwnRun } = await chooseStart(project, settings, inUse);
  const { request, notes } = await readSettings(settings, parent?.bytes);
  const { takesDictionary, borrowsDictionary } = descriptorOf(request.preset);
  const added = inUse ? addedDictionaries(inUse.model.recipe, parent?.model.recipe) : [];
  const inherits = (!settings.from || settings.sameDictionaries) && takesDictionary(request.options);
  const lender = inherits && (added.length || (borrowsDictionary && !parent)) ? inUse : undefined;
  const standard = getSetting(project, 'standard');
  const subject = { en: 'The starting model', ja: '元のモデル' };
  return {
    from,
    parent: parent?.model,
    isOwnRun,
    line,
    startBytes,
    inUse,
    /** The model that gives only its dictionary. */
    lender: lender?.model,
    /** Says what the run starts from. */
    start: describeStart(
      from,
      lender && parent ? added : dictionariesOf(lender?.model.recipe).map(({ name }) => name),
    ),
    /** Says which dictionaries of the model in use the run goes without. */
    dropped: lender ? undefined : leftBehind(added, settings.dictionaries),
    request: { ...request, standard, from: parent?.bytes, dictionaryOf: lender?.bytes },
    notes: [...standardMismatch(standard, parent?.model.info.standard, subject), ...notes],
  };
}
