// Splitting or joining retires sentences and makes successors.
import type { Project } from './project.ts';
import type { Sentence } from './sentences.ts';

/** Of the document of `s`, without a scan of it: an imported sentence stands at its ordinal, and its parts before the next. */
const LAST_ORDINAL = `max(
  (SELECT CAST(max(position) AS INTEGER) FROM sentences WHERE document_id = s.document_id),
  (SELECT coalesce(max(ordinal), 0) FROM successions CROSS JOIN sentences ON id = successor_id WHERE document_id = s.document_id))`;

/** Adds a retired sentence in the place of its predecessors. The log entry that retires them activates it. */
export function addSuccessor(
  project: Project,
  predecessors: Sentence[],
  text: string,
  position: number,
): number {
  const id = project.run(
    `INSERT INTO sentences (import_id, document_id, file_id, ordinal, position, split, split_given, state, text)
     SELECT import_id, document_id, file_id, ${LAST_ORDINAL} + 1, ?, split, split_given, 'retired', ?
     FROM sentences s WHERE id = ?`,
    position,
    text,
    predecessors[0].id,
  );
  for (const predecessor of predecessors)
    project.run('INSERT INTO successions VALUES (?, ?)', id, predecessor.id);
  return id;
}

export const predecessorsOf = (project: Project, id: number): number[] =>
  project.column('SELECT predecessor_id FROM successions WHERE successor_id = ?', id);

/** A sentence and all that splits and joins tie it to, oldest first. */
export const relativesOf = (project: Project, sentence: number): number[] =>
  project.column(
    `WITH RECURSIVE family (id) AS (
       SELECT ?
       UNION SELECT predecessor_id FROM family JOIN successions ON successor_id = family.id
       UNION SELECT successor_id FROM family JOIN successions ON predecessor_id = family.id
     ) SELECT id FROM family ORDER BY id`,
    sentence,
  );

export const successorsOf = (project: Project, id: number): number[] =>
  project.column('SELECT successor_id FROM successions WHERE predecessor_id = ? ORDER BY successor_id', id);
