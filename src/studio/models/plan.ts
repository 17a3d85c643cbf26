import { readDictionary } from '../../formats/dictionaries/dictionary.ts';
import { problemText } from '../../formats/bytes/lines.ts';
import type { Project } from '../../project/project.ts';
import { getSetting } from '../../project/settings.ts';
import type { TaggedSentence } from '../../text/corpus.ts';
import { KiremeError } from '../../text/message.ts';
import { readsWords } from '../../training/networks/lstm/types.ts';
import { noTagsError } from '../../training/networks/tagger/index.ts';
import type { TrainingRequest } from '../../training/types.ts';
import { readRawText } from './improve.ts';
import { standardMismatch } from '../standards.ts';
import { toExample, type TrainingData } from './data.ts';
import { readLanguageModel } from './pretrain.ts';
import type { RunRecord, RunSettings } from './runs.ts';
import { type Start, startingPoint } from './start.ts';
import { taggedGold } from './parts-of-speech.ts';

/** A run before it begins: every file has been read, and whatever can be refused has been. */
export interface Plan {
  data: TrainingData;
  start: Start;
  request: TrainingRequest;
  /** For the tagger, if one was asked for. */
  tagged?: TaggedSentence[];
  record: RunRecord;
}

const PROBLEMS_SHOWN = 3;

function noDataError({ summary: { withheld } }: TrainingData): KiremeError {
  return new KiremeError({
    en: `There is nothing to train on: the train split has no gold${withheld ? ` but ${withheld} sentences that are also in dev or test` : ''}. Confirm some sentences, or import a corpus as gold.`,
    ja: `学習できるデータがありません。train に正解がありません${withheld ? `（dev や test と重複する ${withheld} 文は除きます）` : ''}。文を確定するか、コーパスを正解として取り込んでください。`,
  });
}

/** @param fresh Makes it a quick update; see `TrainingRequest`. */
export async function planRun(
  project: Project,
  data: TrainingData,
  asked: RunSettings,
  fresh?: number[],
): Promise<Plan> {
  if (!data.train.length) throw noDataError(data);
  const tagged = asked.tags ? taggedGold(project, data.train) : undefined;
  if (tagged?.length === 0) throw noTagsError();
  const standard = getSetting(project, 'standard');
  const start = await startingPoint(project, asked);
  const {
    preset = start.model?.info.preset ?? 'fast',
    seed = 1,
    backend = 'auto',
    dictionaries = [],
  } = asked;
  const {
    theta,
    epochs,
    search,
    variant,
    characterWidth,
    typeWidth,
    transfer,
    layers,
    width,
    charactersOnly,
  } = asked;
  const dictionary = dictionaries.length ? readDictionary(dictionaries) : undefined;
  const text = asked.rawText ? readRawText(project, data.train, asked) : undefined;
  const borrowsDictionary = preset === 'accurate' || (preset === 'lstm' && readsWords(asked));
  const request: TrainingRequest = {
    ...{ standard, preset, seed, backend, fresh, dictionary, theta, epochs, search },
    ...{ variant, characterWidth, typeWidth, transfer, layers, width, charactersOnly },
    train: data.train.map(toExample),
    dev: fresh ? [] : data.dev.map(({ text, gaps }) => ({ text, gaps })),
    from: start.bytes,
    dictionaryOf: borrowsDictionary ? start.passedOver : undefined,
    languageModel: asked.languageModel ? readLanguageModel(asked.languageModel) : undefined,
    raw: text?.raw,
  };
  const notes = [
    ...standardMismatch(standard, start.model?.info.standard, { en: 'The starting model', ja: '元のモデル' }),
    ...(dictionary?.skipped.slice(0, PROBLEMS_SHOWN).map(problemText) ?? []),
    ...(text?.notes ?? []),
  ];
  const settings = { ...asked, preset, seed, from: start.from };
  return { data, start, request, tagged, record: { settings, data: data.summary, curve: [], notes } };
}
