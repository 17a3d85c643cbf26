// The entry of a thread that helps to rank a large pool. It has a connection and a model of its own.
import { workerData } from 'node:worker_threads';
import { withProject } from '../../project/open.ts';
import { ModelCache } from '../models/cache.ts';
import { rankBlocks, type RankOrder } from './rank.ts';

const order = workerData as RankOrder;
void withProject(order.path, async (project) => {
  const model = await new ModelCache(project).latest();
  if (model) rankBlocks(project, model, order);
});
