import { basename } from 'node:path';
import { allGold, type GoldSentence } from '../../project/annotations.ts';
import type { Project } from '../../project/project.ts';
import { textsOfSplit } from '../../project/sentences.ts';
import { countDecided, isComplete } from '../../text/gaps.ts';
import { KiremeError, type Message } from '../../text/message.ts';
import { seededRandom, shuffle } from '../../text/random.ts';
import type { Job } from '../jobs/job.ts';
import { type Evaluation, evaluationOf } from './evaluate.ts';
import { scoreOf } from './scores.ts';
import { attemptsOf } from './systems.ts';
import { prepareTrials, type TrialSettings, withAnnotated } from './trials.ts';
import { foldedText } from '../../model/seen-text.ts';
import { overlapsWith } from '../models/held-out.ts';

export interface CrossValidation extends TrialSettings {
  folds: number;
}

export interface Fold {
  train: GoldSentence[];
  held: GoldSentence[];
}

const STARTS: Partial<Record<string, Message>> = {
  scratch: { en: 'from scratch', ja: 'ゼロから' },
  starter: { en: 'from the starter', ja: '初期モデルから' },
  current: { en: 'from the model in use', ja: '使用中のモデルから' },
};

const IN_BLOCKS: Message = {
  en: 'There are too few documents to fill the folds evenly, so long ones were cut into blocks. Scores on new documents may be lower.',
  ja: '文書が少なく均等に分けられないため、長い文書はブロックに分けました。新しい文書ではスコアが下がることがあります。',
};

const scorable = (sentences: GoldSentence[]) => sentences.filter(({ gaps }) => isComplete(gaps));

/**
 * Deals whole documents to the folds, largest first and each to the smallest fold. One with more than a fold's
 * share goes in blocks. A fold's model learns none of its texts, wherever else they occur.
 */
export function dealFolds(
  pool: GoldSentence[],
  count: number,
  seed: number,
): { folds: Fold[]; cut: boolean } {
  const share = Math.floor(scorable(pool).length / count);
  const documents = new Map<number, { sentences: GoldSentence[]; size: number }[]>();
  for (const sentence of pool) {
    const blocks = documents.get(sentence.documentId) ?? [];
    const size = isComplete(sentence.gaps) ? 1 : 0;
    if (!blocks.length || blocks.at(-1)!.size + size > share) blocks.push({ sentences: [], size: 0 });
    blocks.at(-1)!.sentences.push(sentence);
    blocks.at(-1)!.size += size;
    documents.set(sentence.documentId, blocks);
  }
  const blocks = shuffle([...documents.values()].flat(), seededRandom(seed)).sort((a, b) => b.size - a.size);
  const sizes = Array<number>(count).fill(0);
  const foldOf = new Map<GoldSentence, number>();
  // Documents with nothing to score belong to no fold, and always train.
  for (const { sentences, size } of blocks.filter((block) => block.size)) {
    const fold = sizes.indexOf(Math.min(...sizes));
    sizes[fold] += size;
    for (const sentence of sentences) foldOf.set(sentence, fold);
  }
  const folds = sizes.map((_, fold) => {
    const own = pool.filter((sentence) => foldOf.get(sentence) === fold);
    const isInFold = overlapsWith(own.map(({ text }) => text));
    return { train: pool.filter(({ text }) => !isInFold(text)), held: scorable(own) };
  });
  return { folds, cut: blocks.length > documents.size };
}

/** The gold of train and dev, less any text that is also in test. */
export function foldablePool(project: Project): GoldSentence[] {
  return project.read(() => {
    const isInTest = overlapsWith(textsOfSplit(project, 'test'));
    return allGold(project).filter(({ text, gaps }) => !isInTest(text) && countDecided(gaps));
  });
}

/** Scores each sentence of train and dev with a model that was trained without its fold. No model is kept. */
export async function crossValidate(
  project: Project,
  options: CrossValidation,
  job: Job = {},
): Promise<Evaluation> {
  const pool = foldablePool(project);
  const different = new Set(scorable(pool).map(({ text }) => foldedText(text))).size;
  if (different < options.folds) {
    throw new KiremeError({
      en: `${options.folds} folds need at least as many different, wholly annotated sentences in train and dev, and there are ${different}. Annotate more, or use fewer folds.`,
      ja: `フォールド数 ${options.folds} には、train と dev に注釈が完了した異なる文が同じ数以上必要ですが、${different} 文しかありません。注釈を増やすか、フォールド数を減らしてください。`,
    });
  }
  const { folds, cut } = dealFolds(pool, options.folds, options.seed ?? 1);
  const { from, preset, notes, fitEach } = await prepareTrials(project, options, job);
  const sets = folds.map(({ train, held }) => ({ sentences: withAnnotated(project, train), held }));
  const attempts = await fitEach(sets, (model, { held }) => attemptsOf(model, held));

  const start = STARTS[from] ?? {
    en: `from ${basename(from)}`,
    ja: `${basename(from)} から`,
  };
  const name = { en: `${preset} ${start.en}`, ja: `${preset}（${start.ja}）` };
  const evaluation = project.read(() => evaluationOf(project, name, attempts.flat()));
  evaluation.notes.push(...notes, ...(cut ? [IN_BLOCKS] : []));
  return { ...evaluation, folds: attempts.map((fold) => scoreOf(fold)!) };
}
