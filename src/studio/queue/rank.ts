import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Model } from '../../model/types.ts';
import { packagePath } from '../../package.ts';
import { annotatedFields } from '../../project/annotated.ts';
import { goldBetween } from '../../project/annotations.ts';
import { dictionaryVersion } from '../../project/dictionary.ts';
import { lastReshuffleId } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { RANK_BLOCK, saveRankBlock } from '../../project/ranks.ts';
import { lastSentenceId, textsBetween } from '../../project/sentences.ts';
import { getSetting, putSetting } from '../../project/settings.ts';
import { isComplete } from '../../text/gaps.ts';
import type { Workspace } from '../cache/workspace.ts';
import { ModelCache } from '../models/cache.ts';
import { starterVersion } from '../models/starter.ts';
import { coresFor, type Job } from '../jobs/job.ts';
import { fieldDoubtOf } from './field-doubt.ts';
import { doubtOf, leastMargin, questionOf } from './select.ts';
import { UNITS } from '../cache/units.ts';

/** What ranks depend on. They are stale when this differs from the setting `ranked`. */
export const rankingInputs = (project: Project): string =>
  [
    getSetting(project, 'activeRun') ?? `starter ${starterVersion(getSetting(project, 'standard'))}`,
    dictionaryVersion(project),
    lastReshuffleId(project),
    ...getSetting(project, 'annotates'),
  ].join();

/** What a thread that helps to rank is started with. */
export interface RankOrder {
  path: string;
  blocks: number;
  /** Shared by the threads: how many blocks have been taken. */
  taken: Int32Array;
}

/** With fewer, another thread would take longer to start than it saves. */
const BLOCKS_PER_THREAD = 6;
const MOST_THREADS = 4;

/** Ranks on another thread, and says whether that came to its end. */
const help = (order: RankOrder): Promise<boolean> =>
  once(new Worker(packagePath('dist', 'rank-thread.js'), { workerData: order, execArgv: [] }), 'exit').then(
    ([code]) => code === 0,
    () => false,
  );

/** Caches how doubtful the model in use finds each train sentence. */
export async function rankProject(
  project: Project,
  job: Job = {},
  models = new ModelCache(project),
): Promise<void> {
  const inputs = rankingInputs(project);
  const model = await models.latest();
  if (model) {
    const blocks = Math.floor(lastSentenceId(project) / RANK_BLOCK) + 1;
    const order = { path: project.file.handle, blocks, taken: new Int32Array(new SharedArrayBuffer(4)) };
    const threads = Math.min(coresFor(job), MOST_THREADS, Math.floor(blocks / BLOCKS_PER_THREAD) || 1);
    const helpers = Array.from({ length: threads - 1 }, () => help(order));
    rankBlocks(project, model, order, job);
    // A helper that died may have taken a block with it. If the cause lasts, it is thrown here.
    if ((await Promise.all(helpers)).includes(false))
      rankBlocks(project, model, { ...order, taken: new Int32Array(1) }, job);
  }
  putSetting(project, 'ranked', inputs);
}

export async function rankIfStale({ project, models }: Workspace, job: Job): Promise<void> {
  if (getSetting(project, 'ranked') !== rankingInputs(project)) await rankProject(project, job, models);
}

/** Ranks block after block, until all have been taken. */
export function rankBlocks(
  project: Project,
  model: Model,
  { blocks, taken }: RankOrder,
  job: Job = {},
): void {
  for (let block; (block = Atomics.add(taken, 0, 1)) < blocks;) {
    saveRankBlock(project, block, rankBlock(project, model, block * RANK_BLOCK));
    job.progress?.({ stage: 'ranking', fraction: (block + 1) / blocks });
  }
}

/** A batch asks a question once, so more sentences than this that ask it would only crowd out the others. */
const ASKED_PER_BLOCK = 8;
/** A sentence with a greater margin ranks too low to crowd anything out. */
const SURE_MARGIN = 8;

/**
 * Fields cost many times what gaps do to doubt, and ranking follows every update. So in a pool of more sentences than
 * this, each ranking looks at the fields of another share of them.
 */
const MOST_WITH_FIELDS = 10_000;

function rankBlock(project: Project, model: Model, first: number): Float32Array {
  const last = first + RANK_BLOCK - 1;
  const scores = new Float32Array(2 * RANK_BLOCK).fill(NaN);
  const gold = new Map(goldBetween(project, first, last).map(({ id, gaps }) => [id, gaps]));
  /** Where the scores are of the sentences that ask each question. */
  const askers = new Map<string, number[]>();
  const annotated = annotatedFields(project);
  const shares = Math.ceil(lastSentenceId(project) / MOST_WITH_FIELDS);
  const share = (getSetting(project, 'activeRun') ?? 0) % shares;
  for (const { id, text, split } of textsBetween(project, first, last)) {
    const [decided, at] = [gold.get(id), 2 * (id - first)];
    scores[at] = scores[at + 1] = 0;
    if (split !== 'train' || (decided !== undefined && isComplete(decided))) continue;
    const analysis = model.analyse(text, decided);
    const withFields = annotated.length > 0 && id % shares === share;
    const fields = withFields
      ? fieldDoubtOf(model, annotated, { text, gaps: analysis.gaps, decided })
      : undefined;
    const candidate = { text, analysis, fields };
    for (let unit = 0; unit < 2; unit++) scores[at + unit] = doubtOf(candidate, UNITS[unit]);
    if (leastMargin(candidate) > SURE_MARGIN) continue;
    const question = questionOf(candidate);
    if (!askers.get(question)?.push(at)) askers.set(question, [at]);
  }
  for (const places of askers.values()) {
    for (let unit = 0; unit < 2 && places.length > ASKED_PER_BLOCK; unit++) {
      places.sort((a, b) => scores[b + unit] - scores[a + unit]);
      for (const at of places.slice(ASKED_PER_BLOCK)) scores[at + unit] = 0;
    }
  }
  return scores;
}
