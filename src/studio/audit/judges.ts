import { foldedHash } from '../../model/seen-text.ts';
import type { Model } from '../../model/types.ts';
import type { GoldSentence } from '../../project/annotations.ts';
import type { Project } from '../../project/project.ts';
import { joined, type Message } from '../../text/message.ts';
import { gapsIn, prepareTrials, withAnnotated } from '../evaluation/trials.ts';
import type { Job, Progress } from '../jobs/job.ts';
import { trainingData } from '../models/data.ts';
import { prepareTraining } from '../models/settings.ts';
import { textsOfSplit } from '../../project/sentences.ts';
import { overlapsWith } from '../models/held-out.ts';

const FOLDS = { most: 5, fewest: 2 };
/** A judge gains little from more sentences than this, so a large gold needs fewer folds. */
const PLENTY = 8000;
/** A model that has learnt from fewer gaps disputes too much to be worth hearing. */
const LEAST_GAPS = 2000;

const judging = (count: number): Message => ({
  en: `The audit trains models of its own to check ${count.toLocaleString('en')} of the sentences. `,
  ja: `${count.toLocaleString('en')} 文の点検には、点検専用のモデルを使います。そのモデルは`,
});

/** Deals sentences into as few folds as each hold out no more than its share of `learnable`. Equal texts stay together. */
function foldsOf<Judged extends GoldSentence>(sentences: Judged[], learnable: GoldSentence[]): Judged[][] {
  const isJudged = overlapsWith(sentences.map(({ text }) => text));
  const share = learnable.filter(({ text }) => isJudged(text)).length / learnable.length;
  const spare = Math.max(1 / FOLDS.most, Math.min(1 / FOLDS.fewest, 1 - PLENTY / learnable.length));
  const folds = Array.from({ length: Math.ceil(share / spare) || 1 }, (): Judged[] => []);
  for (const sentence of sentences) folds[foldedHash(sentence.text) % folds.length].push(sentence);
  return folds.filter((fold) => fold.length);
}

/**
 * Calls `judge` on `sentences` fold by fold, each with a model that has never seen gold for their texts: one trained
 * on the rest of train and dev, from where the model in use started unless that start has seen them. Test is judged,
 * and never learnt from. The model is null where there is too little to learn from. Returns notes on the training.
 */
export async function judgeInFolds<Judged extends GoldSentence>(
  project: Project,
  sentences: Judged[],
  { dictionaries }: { dictionaries?: string[] },
  job: Job,
  judge: (fold: Judged[], model: Model | null) => void,
): Promise<Message[]> {
  const data = trainingData(project);
  const isInTest = overlapsWith(textsOfSplit(project, 'test'));
  const learnable = [...data.train, ...data.dev.filter(({ text }) => !isInTest(text))];
  const { parent } = await prepareTraining(project, {});
  const isNew = ({ text }: GoldSentence) => !!parent && !parent.hasSeen(text);
  let judged = 0;
  const notes = new Map<string, Message>();
  for (const from of [undefined, 'scratch']) {
    const group = sentences.filter((sentence) => isNew(sentence) === !from);
    if (!group.length) continue;
    const sets = foldsOf(group, learnable).map((fold) => {
      const isInFold = overlapsWith(fold.map(({ text }) => text));
      return {
        fold,
        sentences: withAnnotated(
          project,
          learnable.filter(({ text }) => !isInFold(text)),
        ),
      };
    });
    const worthwhile = sets.filter((set) => gapsIn(set.sentences) >= LEAST_GAPS);
    for (const set of sets) if (!worthwhile.includes(set)) judge(set.fold, from ? null : parent!);
    const progress = ({ stage, fraction }: Progress) =>
      job.progress?.({ stage, fraction: (judged + fraction * group.length) / sentences.length });
    const trials = await prepareTrials(
      project,
      { from, dictionaries, sameDictionaries: true },
      { ...job, progress },
    );
    for (const note of [
      ...(worthwhile.length ? [joined(judging(group.length), trials.start)] : []),
      ...trials.notes,
    ])
      notes.set(note.en, note);
    await trials.fitEach(worthwhile, (model, { fold }) => judge(fold, model));
    judged += group.length;
  }
  return [...notes.values()];
}
