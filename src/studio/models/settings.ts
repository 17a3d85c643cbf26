import { readDictionary } from '../../formats/dictionaries/dictionary.ts';
import type { ReadOptions } from '../../formats/types.ts';
import { decodeModel } from '../../model/file.ts';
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
import { bytesOfRun, namedModel, readModelFile } from './bytes.ts';

/** What a user may say of a run. The values of `NETWORK_OPTIONS` stand beside these, a file as its path. */
export interface RunSettings extends Partial<Omit<CommonSettings, 'checkpoint'>>, ReadOptions {
  preset?: string;
  /** `scratch`, or as `namedModel` takes it. The default is the starter, where one fits. */
  from?: string;
  dictionaries?: string[];
  theta?: number;
  search?: TrainRequest['search'];
  /** Also learns parts of speech and conjugation. */
  tags?: boolean;
  /** Also learns from the unannotated text of the train split, and from `paths`. */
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
  const file = parent && decodeModel(parent);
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

/** The model that a run starts from, if any, and all of its request to the trainer but the data. */
export async function prepareTraining(project: Project, settings: RunSettings) {
  const starter = settings.from ? null : bytesOfRun(project, null);
  const fits = starter && (!settings.preset || settings.preset === decodeModel(starter).info.preset);
  const from = settings.from ?? (fits ? 'starter' : 'scratch');
  const parent = from === 'scratch' ? undefined : await namedModel(project, from);
  const { request, notes } = await readSettings(settings, parent?.bytes);
  const descriptor = descriptorOf(request.preset);
  const borrows =
    starter && !fits && descriptor.borrowsDictionary && descriptor.takesDictionary(request.options);
  const standard = getSetting(project, 'standard');
  const subject = { en: 'The starting model', ja: '元のモデル' };
  return {
    from,
    parent: parent?.model,
    request: { ...request, standard, from: parent?.bytes, dictionaryOf: borrows ? starter : undefined },
    notes: [...standardMismatch(standard, parent?.model.info.standard, subject), ...notes],
  };
}
