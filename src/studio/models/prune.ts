import { deleteModel } from '../../project/model-pieces.ts';
import type { Project } from '../../project/project.ts';
import { deleteRun } from '../../project/runs.ts';
import { getSetting } from '../../project/settings.ts';
import { listRuns, type Run } from './runs.ts';

const UPDATES_KEPT = { models: 2, milestones: 6, latest: 10, records: 100 };
/** An update's model stays for the learning curve once the gold has grown by this factor since the last such one. */
const MILESTONE_GROWTH = 1.5;

/** @param runs Those with a model, newest first. */
function milestonesAmong(runs: Run[]): number[] {
  const milestones: number[] = [];
  let gaps = 0;
  for (const { id, kind, record } of [...runs].reverse()) {
    const hasGrown = record.data.gaps > MILESTONE_GROWTH * gaps;
    if (kind === 'update' && hasGrown) milestones.push(id);
    if (kind === 'full' || hasGrown) gaps = record.data.gaps;
  }
  return milestones.slice(-UPDATES_KEPT.milestones);
}

/**
 * Keeps automatic updates from swelling the file. Only a few of their models stay, and their older records are thinned
 * where they lie thickest, so that what is left still spans the project's history.
 */
export function pruneUpdates(project: Project): void {
  project.write(() => {
    const runs = listRuns(project);
    const needed = [
      getSetting(project, 'activeRun'),
      getSetting(project, 'frozenRun'),
      ...milestonesAmong(runs.filter((run) => run.hasModel)),
    ];
    const updates = runs.filter((run) => run.kind === 'update' && run.state !== 'running');
    const withModels = updates.filter((run) => run.hasModel);
    for (const { id } of withModels.slice(UPDATES_KEPT.models))
      if (!needed.includes(id)) deleteModel(project, id);

    const old = updates.slice(UPDATES_KEPT.latest - 1).filter((run) => !run.hasModel);
    for (let excess = updates.length - UPDATES_KEPT.records; excess > 0; excess--) {
      const holes = old.slice(2).map((after, i) => old[i].id - after.id);
      const [{ id }] = old.splice(1 + holes.indexOf(Math.min(...holes)), 1);
      deleteRun(project, id);
    }
  });
}
