import { getEntry } from './log.ts';
import type { Project } from './project.ts';

/**
 * Whether a person's entry is undone, however often it has been undone and redone, and the entry to revert to turn
 * that round. Null if the entry is not theirs.
 */
export function stateOfEntry(
  project: Project,
  person: number,
  entry: number,
): { undone: boolean; last: number } | null {
  if (getEntry(project, entry)?.annotator !== person) return null;
  for (let state = { undone: false, last: entry }; ;) {
    const next = project.value<number>('SELECT id FROM log WHERE reverts = ?', state.last);
    if (next === undefined) return state;
    state = { undone: !state.undone, last: next };
  }
}
