import { decodeModel, encodeModel } from '../model/file.ts';
import { taggerSections } from '../model/networks/tagger/file.ts';
import type { Preset } from '../model/types.ts';
import { TEACHERS_SAW, Vocabulary } from '../model/vocabulary.ts';
import { KiremeError } from '../text/message.ts';
import { chooseBackend } from './backends/index.ts';
import { packDictionary } from './dictionary.ts';
import { lessonSections, withSilver } from './core/silver.ts';
import { trainingKernel } from './kernel.ts';
import { countWords } from './known-words.ts';
import type { Fitted, Job } from './core/loop.ts';
import { trainLstm, widestLayer } from './networks/lstm/train.ts';
import { checkLstmOptions } from './networks/lstm/types.ts';
import { trainPaper } from './networks/paper/train.ts';
import { piecesOf } from './core/examples.ts';
import type { TrainedModel, TrainingRequest } from './types.ts';
import { trainWindow } from './networks/window/train.ts';

interface Trainer {
  /** The kind of network that it makes, and so can fine-tune. */
  kind: string;
  train: (job: Job) => Promise<Fitted>;
}

const TRAINERS: Record<Preset, Trainer> = {
  fast: { kind: 'window', train: trainWindow },
  accurate: { kind: 'window', train: trainWindow },
  tiny: { kind: 'window', train: trainWindow },
  paper: { kind: 'paper', train: trainPaper },
  lstm: { kind: 'lstm', train: trainLstm },
};

/** Trains in this process. Everything but the trainer's own process calls `train` instead. */
export async function runTraining(given: TrainingRequest, report: Job['report']): Promise<TrainedModel> {
  const parent = given.from && decodeModel(given.from);
  // A quick update continues its parent, whatever preset was named.
  const request =
    parent && given.fresh
      ? { ...given, preset: parent.info.preset, dictionary: undefined }
      : { ...given, fresh: undefined };
  const trainer = TRAINERS[request.preset];
  if (parent && parent.network.kind !== trainer.kind) {
    throw new KiremeError({
      en: `A ${parent.info.preset} model cannot be fine-tuned as ${request.preset}. Train from scratch, or choose the ${parent.info.preset} preset.`,
      ja: `${parent.info.preset} のモデルは ${request.preset} として追加学習できません。ゼロから学習するか、プリセット ${parent.info.preset} を選んでください。`,
    });
  }
  checkLstmOptions(request);
  const gold = piecesOf(request.train);
  const pieces = withSilver(gold, request.lesson);
  if (!pieces.length && !request.fresh) {
    throw new KiremeError(
      {
        en: 'There is nothing to train on. Confirm some sentences, or import gold into the train split.',
        ja: '学習に使えるデータがありません。文を確定するか、正解データを学習用に取り込んでください。',
      },
      'no-training-data',
    );
  }

  const backend = await chooseBackend(request.backend, request.preset, widestLayer(request, parent));
  const lender = parent ?? (request.dictionaryOf && decodeModel(request.dictionaryOf));
  const { classNames, ...dictionary } = packDictionary(lender, request.dictionary);
  const known = countWords(request.train, gold, parent);
  const sections = { ...dictionary.sections, ...known.sections, ...lessonSections(parent, request.lesson) };
  const kernel = trainingKernel();
  const vocabulary = new Vocabulary({ sections, classNames }, kernel);
  const fitted = await trainer.train({
    request,
    backend,
    parent,
    inherits: known.inherits || TEACHERS_SAW in sections || 'mined' in sections,
    pieces,
    vocabulary,
    kernel,
    report,
  });
  // Tags hold for the words of their own standard only.
  const tagger = parent?.info.standard === request.standard ? taggerSections(parent.sections) : {};
  const bytes = encodeModel({
    info: {
      preset: parent?.info.preset ?? request.preset,
      standard: request.standard,
      sentences: known.sentences,
      dictionaryWords: dictionary.words,
    },
    network: fitted.network,
    classNames,
    sections: { ...sections, ...fitted.sections, ...tagger },
  });
  return { bytes, backend, theta: fitted.theta, epochs: fitted.epochs };
}
