import type { Voter } from '../text/gold.ts';
import type { Project } from './project.ts';

export interface Layer extends Voter {
  id: number;
  /** Whether an import made it, so that it holds the imported lines' word. */
  imported: 0 | 1;
}

export const findLayer = (project: Project, id: number): Layer | undefined =>
  project.get(
    'SELECT id, kind, annotator_id AS annotator, import_id IS NOT NULL AS imported FROM layers WHERE id = ?',
    id,
  );

/** The layers of a person's edits and of their packets. */
export const layersOf = (project: Project, annotator: number): number[] =>
  project.column('SELECT id FROM layers WHERE annotator_id = ? AND import_id IS NULL', annotator);
