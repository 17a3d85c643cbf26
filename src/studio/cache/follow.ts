import { lastEntryId, touchedSince } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';

/**
 * Keeps a cache current, whichever process writes. The function that it gives looks at the log and, if that has
 * grown, calls `refresh` with the sentences that were touched after the entry `since`, or with null for all.
 */
export function followLog(
  project: Project,
  refresh: (sentences: number[] | null, since: number) => void,
): () => void {
  let seen = -1;
  return () =>
    project.read(() => {
      const now = lastEntryId(project);
      if (now === seen) return;
      const touched = seen < 0 ? null : touchedSince(project, seen);
      refresh(touched && !touched.wholesale ? touched.sentences : null, seen);
      seen = now;
    });
}
