import type { Actor } from '../../project/annotators.ts';
import {
  type Action,
  changesOfEntry,
  getEntry,
  isReverted,
  lastEntryId,
  nextToRevert,
} from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { revert, type Reverted } from '../../project/undo.ts';
import { KiremeError } from '../../text/message.ts';
import { setSourceState } from '../import/sources.ts';

export interface StepOptions {
  /** Limits the walk to these actions. */
  actions?: readonly Action[];
  /** Lets the undo of an import hide later work. */
  force?: boolean;
}

/** Undoes a person's last standing action, or redoes their last undo. Null when there is none. */
export function step(
  project: Project,
  actor: Actor,
  direction: 'undo' | 'redo',
  { actions, force }: StepOptions = {},
): Reverted | null {
  return project.write(() => {
    const entry = nextToRevert(project, actor.id, direction, actions);
    if (entry?.action !== 'import') return entry ? revert(project, actor, entry) : null;
    const [{ key }] = changesOfEntry(project, entry.id);
    return setSourceState(project, actor, +key, direction === 'undo' ? 'withdrawn' : 'published', force);
  });
}

/** The steps for which a screen offers an Undo button of their own. */
const UNDONE_BY_NAME: Action[] = [
  'bulk',
  'intended',
  'setting',
  'word',
  'attributes',
  'rule',
  'team',
  'merge',
];

/**
 * Undoes one entry of the person's own, whatever they did after it. Gives the entry of the undo, which is undone in
 * turn to redo, and how many changes were left alone because they have changed again.
 */
export function revertEntry(project: Project, actor: Actor, id: number): { entry: number; skipped: number } {
  return project.write(() => {
    const entry = getEntry(project, id);
    const undoable = entry?.annotator === actor.id && UNDONE_BY_NAME.includes(entry.action);
    if (!undoable || isReverted(project, id)) {
      throw new KiremeError(
        {
          en: 'This step has already been undone, or is not yours to undo here.',
          ja: 'この操作はすでに取り消されているか、ここでは取り消せません。',
        },
        'conflict',
      );
    }
    const { skipped } = revert(project, actor, entry);
    return { entry: lastEntryId(project), skipped: skipped.length };
  });
}
