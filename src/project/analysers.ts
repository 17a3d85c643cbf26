import type { Gaps } from '../text/gaps.ts';
import { listImports, type StoredImport } from './imports.ts';
import type { Project } from './project.ts';

/** The imports that brought an analyser's output. */
export const listAnalysers = (project: Project): StoredImport[] =>
  listImports(project).filter(({ role, state }) => role === 'suggestion' && state === 'published');

export const analyserOutput = (
  project: Project,
  source: number,
  sentence: number,
): { gaps: Gaps; layer: number } | undefined =>
  project.get(
    `SELECT a.gaps, l.id AS layer FROM annotations a CROSS JOIN layers l ON l.id = a.layer_id
     WHERE a.sentence_id = ? AND l.import_id = ? AND l.kind = 'suggestion'`,
    sentence,
    source,
  );
