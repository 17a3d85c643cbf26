import { randomUUID } from 'node:crypto';
import type { Actor } from './annotators.ts';
import { type CellName, type Change, readCell, writeCell } from './cells.ts';
import type { Project } from './project.ts';

/** What an annotator does while working. The editor's undo key walks back through these alone. */
export const EDITS = [
  'decide',
  'confirm',
  'attributes',
  'skip',
  'flag',
  'exclude',
  'include',
  'split',
  'join',
  'restore',
  'word',
  'bulk',
  'intended',
  'rule',
] as const;
export type Action = (typeof EDITS)[number] | 'import' | 'deal' | 'setting' | 'merge' | 'team' | 'purge';

export interface Entry {
  id: number;
  annotator: number;
  annotatorName: string;
  /** ISO 8601, UTC. */
  at: string;
  origin: Actor['origin'];
  action: Action;
  step: 'do' | 'undo' | 'redo';
  reverts: number | null;
  /** JSON. */
  detail: string;
}

export interface LoggedChange {
  entry: number;
  cell: CellName;
  sentence: number | null;
  key: string;
  before: string | null;
  after: string | null;
}

export interface EntryDraft {
  action: Action;
  changes: Change[];
  uid?: string;
  detail?: object;
  step?: Entry['step'];
  reverts?: number;
}

/** Applies changes as one log entry, and gives its id. Null if they changed nothing. */
export function commit(project: Project, actor: Actor, draft: EntryDraft): number | null {
  return project.write(() => {
    const { action, uid = randomUUID(), detail = {}, step = 'do', reverts = null } = draft;
    const append = () =>
      project.run(
        'INSERT INTO log (uid, annotator_id, at, origin, action, step, reverts, detail) VALUES (?, ?, ?, ?, ?, ?, ?, ?)',
        [
          uid,
          actor.id,
          new Date().toISOString(),
          actor.origin,
          action,
          step,
          reverts,
          JSON.stringify(detail),
        ],
      );
    // An undo is recorded even if all of it was skipped, so that the next one reaches further back.
    let entry = reverts === null ? null : append();
    for (const change of draft.changes) {
      const before = readCell(project, change);
      if (before === change.value) continue;
      writeCell(project, change, before);
      const after = readCell(project, change);
      if (before === after) continue;
      project.run(
        'INSERT INTO changes (entry_id, cell, sentence_id, key, before, after) VALUES (?, ?, ?, ?, ?, ?)',
        [(entry ??= append()), change.cell, change.sentence ?? null, change.key ?? '', before, after],
      );
    }
    return entry;
  });
}

const ENTRIES = `
  SELECT e.id, e.annotator_id AS annotator, a.name AS annotatorName, e.at, e.origin, e.action, e.step, e.reverts, e.detail
  FROM log e JOIN annotators a ON a.id = e.annotator_id`;
const CHANGES = 'SELECT entry_id AS entry, cell, sentence_id AS sentence, key, before, after FROM changes';

export const getEntry = (project: Project, id: number): Entry | undefined =>
  project.get(`${ENTRIES} WHERE e.id = ?`, id);

export const isLogged = (project: Project, uid: string): boolean =>
  project.value('SELECT 1 FROM log WHERE uid = ?', uid) !== undefined;

/** Grows with every change, by whatever process, so it tells a cache that it is stale. */
export const lastEntryId = (project: Project): number =>
  project.value<number | null>('SELECT max(id) FROM log') ?? 0;

export const changesOfEntry = (project: Project, entry: number): LoggedChange[] =>
  project.all(`${CHANGES} WHERE entry_id = ? ORDER BY id`, entry);

/** Oldest first. With them come their Intended marks, which the log has by key, and the deals of `document`. */
export const changesOfSentences = (project: Project, sentences: number[], document = 0): LoggedChange[] =>
  project.all(
    `SELECT entry_id AS entry, cell, iif(cell = 'intended', CAST(key AS INTEGER), sentence_id) AS sentence, key, before, after
     FROM changes WHERE id IN (
       SELECT id FROM changes WHERE sentence_id IN (SELECT value FROM json_each(@sentences))
       UNION ALL SELECT c.id FROM json_each(@sentences) s CROSS JOIN changes c
         WHERE c.sentence_id IS NULL AND c.cell = 'intended' AND c.key > s.value || ':' AND c.key < s.value || ';'
       UNION ALL SELECT id FROM changes WHERE sentence_id IS NULL AND cell = 'splits' AND key = @document
     ) ORDER BY id`,
    { sentences: JSON.stringify(sentences), document: String(document) },
  );

/** The history of a cell that belongs to no sentence, newest first. */
export const changesOfCell = (project: Project, cell: CellName, key: string): LoggedChange[] =>
  project.all(`${CHANGES} WHERE sentence_id IS NULL AND cell = ? AND key = ? ORDER BY id DESC`, cell, key);

const NOT_REVERTED = 'NOT EXISTS (SELECT 1 FROM log later WHERE later.reverts = e.id)';

/** Whether a sentence has later work that its author's undo key does not walk back: other people's, or an assignment. */
export const hasLaterWork = (project: Project, sentence: number, since: Entry): boolean =>
  project.value(
    `SELECT 1 FROM changes c JOIN log e ON e.id = c.entry_id WHERE c.sentence_id = ? AND e.id > ?
       AND (e.annotator_id != ? OR e.origin = 'packet'
         OR (e.action = 'team' AND e.step != 'undo' AND ${NOT_REVERTED}))`,
    [sentence, since.id, since.annotator],
  ) !== undefined;

export interface Touched {
  /** Sentences whose gold, state, flags or assignees may have changed. */
  sentences: number[];
  /** An import or a deal changed more than can be listed. */
  wholesale: boolean;
  /** The dictionary, the assignments or a setting changed, and so may what the queues ask and suggest. */
  queues: boolean;
}

export function touchedSince(project: Project, entry: number): Touched {
  const ids = project.column<number | null>(
    `SELECT DISTINCT sentence_id FROM changes INDEXED BY changes_by_entry
     WHERE entry_id > ? AND cell IN ('gaps', 'attributes', 'state', 'assignment', 'flag', 'import', 'splits')`,
    entry,
  );
  const queues = project.value(
    `SELECT 1 FROM changes INDEXED BY changes_by_entry
     WHERE entry_id > ? AND cell IN ('word', 'assignment', 'setting')`,
    entry,
  );
  return { sentences: ids.filter((id) => id !== null), wholesale: ids.includes(null), queues: !!queues };
}

/** How many items were confirmed or fixed after an entry. It stops counting at `most`. */
export const countCorrectionsSince = (project: Project, entry: number, most = -1): number =>
  project.value(
    `SELECT count(*) FROM (SELECT 1 FROM log WHERE id > ? AND step = 'do'
       AND action IN ('confirm', 'bulk', 'rule', 'merge') LIMIT ?)`,
    entry,
    most,
  )!;

const OWN = `e.annotator_id = @person AND e.action != 'purge' AND (@actions IS NULL OR e.action IN (SELECT value FROM json_each(@actions)))`;

/** The entry that a person's next undo or redo would revert, among `actions` if given. */
export function nextToRevert(
  project: Project,
  person: number,
  step: 'undo' | 'redo',
  actions?: readonly Action[],
): Entry | undefined {
  const values = { person, actions: actions ? JSON.stringify(actions) : null };
  if (step === 'undo')
    return project.get(
      `${ENTRIES} WHERE ${OWN} AND e.step != 'undo' AND ${NOT_REVERTED} ORDER BY e.id DESC LIMIT 1`,
      values,
    );
  // New work ends the chance to redo what was undone before it.
  const last = project.get<Entry>(
    `${ENTRIES} WHERE ${OWN} AND (e.step = 'do' OR (e.step = 'undo' AND ${NOT_REVERTED})) ORDER BY e.id DESC LIMIT 1`,
    values,
  );
  return last?.step === 'undo' ? last : undefined;
}

/** When a person acted, the latest first, with the detail of each confirmation that has not been undone. */
export function* activityOf(project: Project, person: number) {
  for (let before = Number.MAX_SAFE_INTEGER; ;) {
    const page = project.tuples<[number, number, string | null]>(
      `SELECT id, unixepoch(at, 'subsec') * 1000, iif(action = 'confirm' AND step != 'undo' AND ${NOT_REVERTED}, detail, NULL)
       FROM log e WHERE annotator_id = ? AND id < ? ORDER BY id DESC LIMIT 200`,
      person,
      before,
    );
    if (!page.length) return;
    for (const [, at, confirms] of page) yield { at, confirms };
    [before] = page.at(-1)!;
  }
}

/** The last change to which sentences there are, or to their splits. */
export const lastReshuffleId = (project: Project): number =>
  project.value<number | null>(
    `SELECT max(id) FROM changes WHERE sentence_id IS NULL AND cell IN ('import', 'splits')`,
  ) ?? 0;

/** The sentences that were excluded, brought back, split or joined after a log entry, or that came of that. */
export const restatedSince = (project: Project, entry: number): number[] =>
  project.column(
    `SELECT sentence_id FROM changes INDEXED BY changes_by_entry WHERE entry_id > ? AND cell = 'state'`,
    entry,
  );

/** Whether an import was published or withdrawn after a log entry. */
export const hasImportSince = (project: Project, entry: number): boolean =>
  project.value(
    `SELECT 1 FROM changes INDEXED BY changes_by_entry WHERE entry_id > ? AND cell = 'import'`,
    entry,
  ) !== undefined;

export const isReverted = (project: Project, entry: number): boolean =>
  project.value('SELECT 1 FROM log WHERE reverts = ?', entry) !== undefined;
