import type { Project } from '../project/project.ts';
import { GoldCache } from './gold.ts';
import { ModelCache } from './models.ts';

/** An open project, with what stays in memory between requests. */
export class Desk {
  readonly gold: GoldCache;
  readonly models: ModelCache;

  constructor(readonly project: Project) {
    this.gold = new GoldCache(project);
    this.models = new ModelCache(project);
  }
}
