// Deletes an import and all that came of it. This alone takes entries out of the log.
import { randomUUID } from 'node:crypto';
import type { Actor } from './annotators.ts';
import { askBackup, type Backup, listBackups } from './backups.ts';
import type { Project } from './project.ts';
import { getSetting, putSetting } from './settings.ts';

/** The process that wrote an import, with the time, names it in every copy of the project. */
const ownerOf = (project: Project, id: number) =>
  project.value<string>('SELECT owner FROM imports WHERE id = ?', id)!;

const startOf = (project: Project, id: number) =>
  new Date((JSON.parse(ownerOf(project, id)) as { at: number }).at).toISOString();

/** Under whatever name the project was backed up. One that cannot be read is judged by its date. */
export function backupsHolding(project: Project, id: number): Backup[] {
  const [uid, owner] = [getSetting(project, 'uid'), ownerOf(project, id)];
  return listBackups().filter(({ path, of, at, holds }) =>
    holds
      ? holds.uid === uid && askBackup(path, 'SELECT 1 FROM imports WHERE id = ? AND owner = ?', id, owner)
      : of === project.path && at >= startOf(project, id),
  );
}

/**
 * A model stores words that it learnt, and passes them on to those that start from it. So any run since the import
 * may hold some, even a model file that was brought in.
 */
export const runsSince = (project: Project, id: number): number[] =>
  project.column(
    `SELECT id FROM runs WHERE started_at >= ?
       OR log_id >= (SELECT min(entry_id) FROM changes WHERE sentence_id IS NULL AND cell = 'import' AND key = ?)`,
    startOf(project, id),
    String(id),
  );

export const countSentencesOf = (project: Project, id: number): number =>
  project.value(
    `SELECT count(*) FROM sentences WHERE split IN ('train', 'dev', 'test') AND import_id = ? AND state != 'retired'`,
    id,
  )!;

const PURGED = 'SELECT id FROM temp.purged';
const FILES = 'SELECT id FROM files WHERE import_id = @id';
const LAYERS = 'SELECT id FROM layers WHERE import_id = @id';
/** A shorter sentence could stand in the guidelines by chance. */
const LEAST_QUOTED = 8;

/** Deletes the rows of every table that refers to these rows of `parent`. */
function deleteChildren(project: Project, parent: string, rows: string, values: object[]): void {
  const children = project.tuples<[string, string]>(
    `SELECT t.name, k."from" FROM sqlite_schema t, pragma_foreign_key_list(t.name) k WHERE t.type = 'table' AND k."table" = ?`,
    parent,
  );
  for (const [table, column] of children)
    project.run(`DELETE FROM "${table}" WHERE "${column}" IN (${rows})`, ...values);
}

const OF_WORDS = `cell IN ('word', 'rejection')`;

/** The words that were listed or rejected one by one since the import, and stand in its text alone. */
function forgetWords(project: Project, id: number): number {
  const words = project.column<string>(
    `SELECT word FROM (
       SELECT DISTINCT min(key) AS word FROM changes WHERE ${OF_WORDS} AND entry_id IN (SELECT id FROM log WHERE at >= ?)
       GROUP BY entry_id HAVING count(*) = 1 AND min(before) IS NULL)
     WHERE CASE WHEN EXISTS (SELECT 1 FROM sentences WHERE id IN (${PURGED}) AND instr(text, word))
           THEN NOT EXISTS (SELECT 1 FROM sentences WHERE instr(text, word) AND id NOT IN (${PURGED})) END`,
    startOf(project, id),
  );
  const listed = 'key IN (SELECT value FROM json_each(?))';
  for (const table of ['dictionary', 'rejections'])
    project.run(`DELETE FROM ${table} WHERE ${listed}`, JSON.stringify(words));
  project.run(`DELETE FROM changes WHERE ${OF_WORDS} AND ${listed}`, JSON.stringify(words));
  return words.length;
}

/** Takes out of every version of the guidelines the examples of rulings on the text, and lines that quote a sentence. */
function forgetQuotations(project: Project): number {
  const versions = project.all<{ id: number; before: string | null; after: string | null; ruled: number }>(
    `SELECT id, before, after, (SELECT min(sentence_id IN (${PURGED})) FROM changes
                                WHERE entry_id = c.entry_id AND sentence_id IS NOT NULL) AS ruled
     FROM changes c WHERE sentence_id IS NULL AND cell = 'setting' AND key = 'guidelines'`,
  );
  const linesOf = (json: string | null) => (JSON.parse(json ?? '""') as string).split('\n');
  const plain = (line: string) => line.replace(/[|`\\*\s]/g, '');
  const lines = [...new Set(versions.flatMap(({ after }) => linesOf(after)))];
  const quoted = project.column<string>(
    `SELECT DISTINCT replace(text, ' ', '') AS bare FROM sentences
     WHERE id IN (${PURGED}) AND length(bare) >= ${LEAST_QUOTED} AND instr(?, bare)`,
    lines.map(plain).join('\n'),
  );
  const doomed = new Set([
    ...lines.filter((line) => quoted.some((text) => plain(line).includes(text))),
    ...versions
      .filter(({ ruled }) => ruled)
      .flatMap(({ before, after }) =>
        linesOf(after).filter((line) => line.startsWith('- ') && !linesOf(before).includes(line)),
      ),
  ]);
  if (!doomed.size) return 0;
  const without = (text: string) =>
    text
      .split('\n')
      .filter((line) => !doomed.has(line))
      .join('\n');
  const scrubbed = (json: string | null) => json && JSON.stringify(without(JSON.parse(json) as string));
  for (const { id, before, after } of versions)
    project.run(
      'UPDATE changes SET before = ?, after = ? WHERE id = ?',
      scrubbed(before),
      scrubbed(after),
      id,
    );
  putSetting(project, 'guidelines', without(getSetting(project, 'guidelines')));
  return doomed.size;
}

/** The labels of later imports whose stored tables have rows with these sentences. A row begins with its number. */
const tablesSharing = (project: Project, id: number): string[] =>
  project.column(
    `SELECT DISTINCT i.label FROM imports i JOIN files f ON f.import_id = i.id JOIN tables t ON t.file_id = f.id
     WHERE i.id > ? AND EXISTS (SELECT 1 FROM json_each(t.sentences) r, json_each(r.value) s
                                WHERE s.key > 0 AND s.value IN (${PURGED}))`,
    id,
  );

function deleteRuns(project: Project, runs: number[]): void {
  const listed = 'SELECT value FROM json_each(@runs)';
  const values = { runs: JSON.stringify(runs) };
  deleteChildren(project, 'runs', listed, [values]);
  project.run(`DELETE FROM runs WHERE id IN (${listed})`, values);
  const isGone = (run: number | null) => run !== null && runs.includes(run);
  const earlier = getSetting(project, 'earlierRuns').filter((run) => !isGone(run));
  if (isGone(getSetting(project, 'activeRun'))) {
    const kept = earlier.findLast((run) => project.value('SELECT 1 FROM model_pieces WHERE run_id = ?', run));
    putSetting(project, 'activeRun', kept ?? null);
  }
  putSetting(
    project,
    'earlierRuns',
    earlier.filter((run) => run !== getSetting(project, 'activeRun')),
  );
  if (isGone(getSetting(project, 'frozenRun'))) putSetting(project, 'frozenRun', null);
}

/** Ids are used again, so nothing may go on naming those of the deleted rows. */
function deleteRows(project: Project, id: number): void {
  const documents = `SELECT id FROM documents WHERE file_id IN (${FILES}) UNION SELECT document_id FROM sentences WHERE id IN (${PURGED})`;
  const run = (sql: string) => project.run(sql, ...(sql.includes('@id') ? [{ id }] : []));
  run(`DELETE FROM changes WHERE (cell = 'import' AND CAST(key AS INTEGER) = @id)
         OR (cell = 'splits' AND CAST(key AS INTEGER) IN (${documents}))
         OR (cell = 'intended' AND CAST(key AS INTEGER) IN (${PURGED}))
         OR (cell IN ('gaps', 'attributes') AND CAST(key AS INTEGER) IN (${LAYERS}))`);
  run(`DELETE FROM intended WHERE CAST(key AS INTEGER) IN (${PURGED})`);
  run(`DELETE FROM fingerprints WHERE import_id = @id OR EXISTS (SELECT 1 FROM json_each(sentences) run, temp.purged p
         WHERE p.id BETWEEN run.value ->> 0 AND (run.value ->> 0) + (run.value ->> 1) - 1)`);
  run(`UPDATE packets SET sentences =
         (SELECT json_group_array(value) FROM json_each(sentences) WHERE value NOT IN (${PURGED}))`);
  run(`DELETE FROM packets WHERE sentences = '[]'`);
  deleteChildren(project, 'sentences', PURGED, []);
  deleteChildren(project, 'layers', LAYERS, [{ id }]);
  run(`DELETE FROM sentences WHERE id IN (${PURGED})`);
  // A later import may have added sentences to one of its documents.
  run(`UPDATE documents SET file_id = coalesce((SELECT min(file_id) FROM sentences WHERE document_id = documents.id), file_id)
       WHERE file_id IN (${FILES})`);
  deleteChildren(project, 'files', FILES, [{ id }]);
  deleteChildren(project, 'imports', 'SELECT @id', [{ id }]);
  run('DELETE FROM imports WHERE id = @id');
  run('DELETE FROM ranks');
  run(`DELETE FROM settings WHERE key IN ('audit', 'forecast', 'ranked')`);
}

/** An entry of which nothing is left goes, with its undos and redos. */
const EMPTY_ENTRIES = `
  WITH RECURSIVE chain (id) AS (
    SELECT id FROM log WHERE reverts IS NULL AND action != 'purge' AND NOT EXISTS (SELECT 1 FROM changes WHERE entry_id = log.id)
    UNION SELECT log.id FROM log JOIN chain ON log.reverts = chain.id)
  SELECT id FROM chain`;

/** Deletes it all in one transaction. The bytes stay in the file until `rewrite`, which is left due. */
export function deleteForGood(
  project: Project,
  actor: Actor,
  id: number,
): { words: number; quotations: number; tables: string[] } {
  return project.write(() => {
    // It comes first, so that the log's last id grows. It says who and when, and no more.
    project.run(
      `INSERT INTO log (uid, annotator_id, at, origin, action, step, detail) VALUES (?, ?, ?, ?, 'purge', 'do', '{}')`,
      [randomUUID(), actor.id, new Date().toISOString(), actor.origin],
    );
    project.db.exec('CREATE TEMP TABLE purged (id INTEGER PRIMARY KEY)');
    project.run(
      `INSERT INTO temp.purged WITH RECURSIVE family (id) AS (
         SELECT id FROM sentences WHERE split IN ('train', 'dev', 'test') AND import_id = ?
         UNION SELECT successor_id FROM successions JOIN family ON predecessor_id = family.id)
       SELECT id FROM family`,
      id,
    );
    const forgotten = {
      words: forgetWords(project, id),
      quotations: forgetQuotations(project),
      tables: tablesSharing(project, id),
    };
    deleteRuns(project, runsSince(project, id));
    deleteRows(project, id);
    project.run(`DELETE FROM changes WHERE entry_id IN (${EMPTY_ENTRIES})`);
    project.run(`DELETE FROM log WHERE id IN (${EMPTY_ENTRIES})`);
    project.db.exec('DROP TABLE temp.purged');
    putSetting(project, 'purges', getSetting(project, 'purges') + 1);
    putSetting(project, 'rewriteDue', true);
    return forgotten;
  });
}
