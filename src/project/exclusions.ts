import type { Project } from './project.ts';

/** The excluded sentences, each with the entry that last excluded it, the latest first. */
export const exclusions = (project: Project): { sentence: number; entry: number }[] =>
  project.all(
    `SELECT s.id AS sentence, (SELECT max(entry_id) FROM changes WHERE sentence_id = s.id AND cell = 'state') AS entry
     FROM sentences s INDEXED BY sentences_by_split
     WHERE split IN ('train', 'dev', 'test') AND import_id IN (SELECT id FROM imports WHERE state = 'published')
       AND state = 'excluded'
     ORDER BY entry DESC, s.id`,
  );
