import type { Actor } from '../../project/annotators.ts';
import {
  type Action,
  changesOfEntry,
  changesOfSentence,
  type Entry,
  getEntry,
  isReverted,
  lastEntryId,
  nextToRevert,
} from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { predecessorsOf } from '../../project/successions.ts';
import { revert, type Reverted } from '../../project/undo.ts';
import type { Gaps } from '../../text/gaps.ts';
import { KiremeError } from '../../text/message.ts';
import { setSourceState } from '../import/sources.ts';
import { seesOthers } from '../../project/blind.ts';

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

export interface Revision extends Pick<Entry, 'id' | 'annotatorName' | 'at' | 'origin' | 'action' | 'step'> {
  /** What the person's layer said afterwards, where the entry changed this sentence's gaps. Empty of decisions is null. */
  gaps?: Gaps | null;
  note?: string | null;
}

/** What happened to a sentence and to those it came from, newest first. An annotator sees only their own work. */
export function historyOf(project: Project, actor: Actor, sentence: number): Revision[] {
  const revisions = new Map<number, Revision>();
  const everyone = seesOthers(project, actor, sentence);
  // A join reaches the same ancestors by both of its halves, so this is a set, which grows as it is walked.
  const lineage = new Set([sentence]);
  for (const id of lineage) {
    for (const change of changesOfSentence(project, id)) {
      const { annotator, annotatorName, at, origin, action, step } = getEntry(project, change.entry)!;
      // The lead's own entries include the merging of other people's packets.
      if (!everyone && (annotator !== actor.id || action === 'merge')) continue;
      const revision = revisions.get(change.entry) ?? {
        id: change.entry,
        annotatorName,
        at,
        origin,
        action,
        step,
      };
      revisions.set(change.entry, revision);
      // A split or join copies every layer, and so says nothing of one person's.
      if (change.cell === 'gaps' && id === sentence && action !== 'split' && action !== 'join')
        revision.gaps = change.after;
      if (change.cell === 'flag') revision.note = change.after;
    }
    for (const predecessor of predecessorsOf(project, id)) lineage.add(predecessor);
  }
  return [...revisions.values()].sort((a, b) => b.id - a.id);
}
