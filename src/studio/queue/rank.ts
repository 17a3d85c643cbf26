import type { Model } from '../../model/types.ts';
import { goldBetween } from '../../project/annotations.ts';
import { dictionaryVersion } from '../../project/dictionary.ts';
import { lastReshuffleId } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { loadRanks, RANK_BLOCK, saveRankBlock } from '../../project/ranks.ts';
import { lastSentenceId, textsBetween } from '../../project/sentences.ts';
import { getSetting, putSetting } from '../../project/settings.ts';
import { isComplete } from '../../text/gaps.ts';
import { ModelCache } from '../desk/model-cache.ts';
import type { Job } from '../jobs/job.ts';
import { doubtOf, type Unit, UNITS } from './select.ts';

/** What ranks depend on. They are stale when this differs from the setting `ranked`. */
export const rankingInputs = (project: Project): string =>
  [getSetting(project, 'activeRun'), dictionaryVersion(project), lastReshuffleId(project)].join();

/** Caches how doubtful the model in use finds each train sentence. */
export async function rankProject(
  project: Project,
  job: Job = {},
  models = new ModelCache(project),
): Promise<void> {
  const inputs = rankingInputs(project);
  const model = await models.latest();
  const blocks = model ? Math.floor(lastSentenceId(project) / RANK_BLOCK) + 1 : 0;
  for (let block = 0; model && block < blocks; block++) {
    saveRankBlock(project, block, rankBlock(project, model, block * RANK_BLOCK));
    job.progress?.({ stage: 'ranking', fraction: (block + 1) / blocks });
  }
  putSetting(project, 'ranked', inputs);
}

function rankBlock(project: Project, model: Model, first: number): Float32Array {
  const last = first + RANK_BLOCK - 1;
  const scores = new Float32Array(2 * RANK_BLOCK).fill(NaN);
  const gold = new Map(goldBetween(project, first, last).map(({ id, gaps }) => [id, gaps]));
  for (const { id, text, split } of textsBetween(project, first, last)) {
    const decided = gold.get(id);
    const open = split === 'train' && (decided === undefined || !isComplete(decided));
    const analysis = open && model.analyse(text, decided);
    for (let unit = 0; unit < 2; unit++)
      scores[2 * (id - first) + unit] = analysis ? doubtOf(analysis, UNITS[unit]) : 0;
  }
  return scores;
}

/** A fixed shuffle of sentence ids, as a number from 0 to 1. */
export function lotOf(id: number): number {
  const mixed = Math.imul(id ^ (id >>> 7), 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32;
}

const BUCKETS = 1 << 14;

/**
 * Ids from `first` to `last`, those cached as most doubtful first. The cache only says where to look: it may be
 * stale, and sentences that it lacks are scattered through it at random.
 */
export function idsByDoubt(project: Project, unit: Unit, [first, last]: [number, number]): Int32Array {
  const scores = loadRanks(project);
  const count = Math.max(0, last - first + 1);
  const offset = UNITS.indexOf(unit);
  const buckets = new Uint16Array(count);
  const starts = new Int32Array(BUCKETS + 1);
  // A counting sort, since this runs between an annotator's keys.
  for (let i = 0; i < count; i++) {
    const score = scores[2 * (first + i) + offset];
    const level = Number.isNaN(score) ? lotOf(first + i) : Math.sqrt(2 * score);
    buckets[i] = (1 - Math.min(1, level)) * (BUCKETS - 1);
    starts[buckets[i] + 1]++;
  }
  for (let bucket = 1; bucket < BUCKETS; bucket++) starts[bucket] += starts[bucket - 1];
  const ids = new Int32Array(count);
  for (let i = 0; i < count; i++) ids[starts[buckets[i]]++] = first + i;
  return ids;
}
