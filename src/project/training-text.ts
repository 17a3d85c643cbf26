// Where the text that models learn from came from, and when the held-out text has changed.
import { lastReshuffleId } from './log.ts';
import type { Project } from './project.ts';

/** Differs whenever other sentences stand in dev and test. */
export const heldOutVersion = (project: Project): string =>
  `${lastReshuffleId(project)} ${project.value<string>(
    `SELECT count(*) || ' ' || total(id) FROM sentences WHERE split IN ('dev', 'test') AND state = 'active'`,
  )}`;

/** The imports that have a sentence in the train split. */
export const importsInTrain = (project: Project): number[] =>
  project.column(
    `SELECT id FROM imports WHERE state = 'published' AND EXISTS
       (SELECT 1 FROM sentences WHERE split = 'train' AND import_id = imports.id AND state = 'active')`,
  );
