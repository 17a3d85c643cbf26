import type { Project } from './project.ts';

export interface Flag {
  sentence: number;
  annotator: number;
  annotatorName: string;
  note: string;
}

const FLAGS = `
  SELECT m.sentence_id AS sentence, a.id AS annotator, a.name AS annotatorName, m.note
  FROM marks m JOIN annotators a ON a.id = m.annotator_id WHERE m.kind = 'flag'`;

export const flagsOf = (project: Project, sentence: number): Flag[] =>
  project.all(`${FLAGS} AND m.sentence_id = ?`, sentence);

export const listFlags = (project: Project): Flag[] =>
  project.all(
    `${FLAGS} AND EXISTS (SELECT 1 FROM live_sentences WHERE id = m.sentence_id AND state != 'retired')`,
  );

export const skippedBy = (project: Project, annotator: number): number[] =>
  project.column(`SELECT sentence_id FROM marks WHERE kind = 'skip' AND annotator_id = ?`, annotator);
