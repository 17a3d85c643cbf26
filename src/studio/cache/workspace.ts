import type { Project } from '../../project/project.ts';
import { QueueMemo } from './queue-memo.ts';
import { Roster } from './roster.ts';
import { type GoldCache, goldCacheOf } from './gold-cache.ts';
import { ModelCache } from '../models/cache.ts';
import { followSizes, type Sizes } from './sizes.ts';

/** An open project, with what stays in memory between requests. */
export class Workspace {
  readonly gold: GoldCache;
  readonly models: ModelCache;
  readonly roster: Roster;
  readonly memo: QueueMemo;
  readonly sizes: () => Sizes;

  constructor(readonly project: Project) {
    this.gold = goldCacheOf(project);
    this.models = new ModelCache(project);
    this.roster = new Roster(project);
    this.memo = new QueueMemo(project);
    this.sizes = followSizes(project);
  }
}
