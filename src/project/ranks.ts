import type { Project } from './project.ts';
import { lastSentenceId } from './sentences.ts';

/** Sentence ids to a block. Each id has two scores, one for each queue; greater is more doubtful. */
export const RANK_BLOCK = 4096;

export function saveRankBlock(project: Project, block: number, scores: Float32Array): void {
  project.writeUnsynced(() =>
    project.run('REPLACE INTO ranks VALUES (?, ?)', block, Buffer.from(scores.buffer)),
  );
}

/** The scores of sentence `id` are at `2 * id` and `2 * id + 1`. They are NaN where nothing is cached. */
export function loadRanks(project: Project): Float32Array {
  const blocks = Math.floor(lastSentenceId(project) / RANK_BLOCK) + 1;
  const scores = new Float32Array(2 * RANK_BLOCK * blocks).fill(NaN);
  const bytes = new Uint8Array(scores.buffer);
  for (const row of project.all<{ block: number; scores: Buffer }>(
    'SELECT block, scores FROM ranks WHERE block < ?',
    blocks,
  )) {
    bytes.set(row.scores, 8 * RANK_BLOCK * row.block);
  }
  return scores;
}
