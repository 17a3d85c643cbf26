import { existsSync } from 'node:fs';
import { loadModel } from '../../model/index.ts';
import { foldedHash } from '../../model/seen-text.ts';
import type { Model } from '../../model/types.ts';
import type { GoldSentence } from '../../project/annotations.ts';
import type { Project } from '../../project/project.ts';
import type { Message } from '../../text/message.ts';
import { gapsIn, prepareTrials } from '../evaluation/trials.ts';
import type { Job, Progress } from '../jobs/job.ts';
import { bytesOfRun } from '../models/bytes.ts';
import { trainingData } from '../models/data.ts';
import { usualSettings } from '../models/runs.ts';
import { textsOfSplit } from '../../project/sentences.ts';
import { overlapsWith } from '../models/held-out.ts';

const FOLDS = 5;
/** A model that has learnt from fewer gaps disputes too much to be worth hearing. */
const LEAST_GAPS = 2000;

/** The dictionaries that the project last trained with, as far as they are still there. */
const usualDictionaries = (project: Project): string[] =>
  usualSettings(project).dictionaries?.filter((path) => existsSync(path)) ?? [];

/** Deals sentences into as few folds as each hold out no more than its share of `learnable`. Equal texts stay together. */
function foldsOf(sentences: GoldSentence[], learnable: GoldSentence[]): GoldSentence[][] {
  const isJudged = overlapsWith(sentences.map(({ text }) => text));
  const share = learnable.filter(({ text }) => isJudged(text)).length / learnable.length;
  const folds = Array.from({ length: Math.ceil(FOLDS * share) || 1 }, (): GoldSentence[] => []);
  for (const sentence of sentences) folds[foldedHash(sentence.text) % folds.length].push(sentence);
  return folds.filter((fold) => fold.length);
}

/**
 * Calls `judge` on `sentences` fold by fold, each with a model that has never seen gold for their texts: one trained
 * on the rest of train and dev, from the starter unless that has seen them. Test is judged, and never learnt from. The
 * model is null where there is too little to learn from. Returns how the dictionaries were read.
 */
export async function judgeInFolds(
  project: Project,
  sentences: GoldSentence[],
  { dictionaries = usualDictionaries(project) }: { dictionaries?: string[] },
  job: Job,
  judge: (fold: GoldSentence[], model: Model | null) => void,
): Promise<Message[]> {
  const data = trainingData(project);
  const isInTest = overlapsWith(textsOfSplit(project, 'test'));
  const learnable = [...data.train, ...data.dev.filter(({ text }) => !isInTest(text))];
  const bytes = bytesOfRun(project, null);
  const starter = bytes && (await loadModel(bytes));
  const isNew = ({ text }: GoldSentence) => !!starter && !starter.hasSeen(text);
  let judged = 0;
  let notes: Message[] = [];
  for (const from of ['starter', 'scratch']) {
    const group = sentences.filter((sentence) => isNew(sentence) === (from === 'starter'));
    if (!group.length) continue;
    const sets = foldsOf(group, learnable).map((fold) => {
      const isInFold = overlapsWith(fold.map(({ text }) => text));
      return { fold, sentences: learnable.filter(({ text }) => !isInFold(text)) };
    });
    const worthwhile = sets.filter((set) => gapsIn(set.sentences) >= LEAST_GAPS);
    for (const set of sets)
      if (!worthwhile.includes(set)) judge(set.fold, from === 'starter' ? starter : null);
    const progress = ({ stage, fraction }: Progress) =>
      job.progress?.({ stage, fraction: (judged + fraction * group.length) / sentences.length });
    const trials = await prepareTrials(project, { from, dictionaries }, { ...job, progress });
    ({ notes } = trials);
    await trials.fitEach(worthwhile, (model, { fold }) => judge(fold, model));
    judged += group.length;
  }
  return notes;
}
