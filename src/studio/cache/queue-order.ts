import type { Project } from '../../project/project.ts';
import { loadRanks } from '../../project/ranks.ts';
import { type Unit, UNITS } from './units.ts';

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
