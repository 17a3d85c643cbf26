import type { Project } from './project.ts';

/** It changes with every write, logged or not: `total_changes` counts this connection's, `data_version` the others'. */
export const revisionOf = (project: Project): string =>
  project.value(`SELECT total_changes() || '.' || data_version FROM pragma_data_version`)!;
