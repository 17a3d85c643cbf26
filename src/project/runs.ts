import { lastEntryId } from './log.ts';
import { deleteModel } from './model-pieces.ts';
import { isAlive, thisOwner } from './owner.ts';
import type { Project } from './project.ts';

export interface StoredRun<Detail> {
  id: number;
  /** `update` is an automatic quick update; `imported` is a model file that was brought in. */
  kind: 'full' | 'update' | 'imported';
  state: 'running' | 'done' | 'failed' | 'cancelled';
  startedAt: string;
  /** The last log entry that the training data reflects. */
  logId: number;
  hasModel: boolean;
  record: Detail;
}

export const startRun = (
  project: Project,
  kind: StoredRun<object>['kind'],
  record: object,
  logId = lastEntryId(project),
): number =>
  project.write(() =>
    project.run(
      `INSERT INTO runs (kind, state, owner, started_at, log_id, record) VALUES (?, 'running', ?, ?, ?, ?)`,
      [kind, thisOwner(), new Date().toISOString(), logId, JSON.stringify(record)],
    ),
  );

export function finishRun(
  project: Project,
  id: number,
  state: StoredRun<object>['state'],
  record: object,
): void {
  project.write(() => {
    project.run('UPDATE runs SET state = ?, record = ? WHERE id = ?', state, JSON.stringify(record), id);
    if (state !== 'done') deleteModel(project, id);
  });
}

type Row = Omit<StoredRun<string>, 'hasModel'> & { hasModel: number; owner: string };
const SELECT = `
  SELECT id, kind, state, owner, started_at AS startedAt, log_id AS logId, record,
         state = 'done' AND EXISTS (SELECT 1 FROM model_pieces WHERE run_id = runs.id) AS hasModel FROM runs`;

const fromRow = <Detail>({ owner, ...row }: Row): StoredRun<Detail> => ({
  ...row,
  // A process that was killed could not say so.
  state: row.state === 'running' && !isAlive(owner) ? 'failed' : row.state,
  hasModel: row.hasModel === 1,
  record: JSON.parse(row.record) as Detail,
});

/** Newest first. */
export const storedRuns = <Detail>(project: Project): StoredRun<Detail>[] =>
  project.all<Row>(`${SELECT} ORDER BY id DESC`).map(fromRow<Detail>);

export function storedRun<Detail>(project: Project, id: number): StoredRun<Detail> | undefined {
  const row = project.get<Row>(`${SELECT} WHERE id = ?`, id);
  return row && fromRow(row);
}

/** The last log entry that any run set out from. */
export const lastRunLogId = (project: Project): number =>
  project.value<number>('SELECT log_id FROM runs ORDER BY id DESC LIMIT 1') ?? 0;

/** For a run that has no model. */
export function deleteRun(project: Project, run: number): void {
  project.write(() => project.run('DELETE FROM runs WHERE id = ?', run));
}

/** Settles the runs whose process died. */
export function sweepRuns(project: Project): void {
  for (const run of project.all<Row>(`${SELECT} WHERE state = 'running'`)) {
    if (!isAlive(run.owner)) finishRun(project, run.id, 'failed', JSON.parse(run.record) as object);
  }
}
