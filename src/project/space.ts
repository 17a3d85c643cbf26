// Gives the disk back the space of what was deleted.
import { attempt } from '../attempt.ts';
import { emptyLog } from './file/watch.ts';
import { isAlive, thisOwner } from './owner.ts';
import type { Project } from './project.ts';
import { getSetting, putSetting } from './settings.ts';

const INCREMENTAL = 2;
/** A few free pages are soon used again. */
const PAGES_KEPT = 64;
const PAGES_PER_STEP = 128;
/** A file that has to be rewritten to shrink is left alone until this share of it is free. */
const WORTH_REWRITING = 0.05;
const READERS_PATIENCE_MS = 15_000;

const pragma = ({ db }: Project, name: string) => db.pragma(name, { simple: true }) as number;

/** The number of pages that are worth giving back. */
export function spaceToGive(project: Project): number {
  const [free, all] = [pragma(project, 'freelist_count'), pragma(project, 'page_count')];
  if (getSetting(project, 'rewriteDue')) return all;
  const canShrink = pragma(project, 'auto_vacuum') === INCREMENTAL;
  return free > PAGES_KEPT && (canShrink || free > WORTH_REWRITING * all) ? free : 0;
}

/** Writes the file afresh, so that no byte of what was deleted stays in it or its log. From then on it can shrink in steps. */
export function rewrite(project: Project): void {
  const self = thisOwner();
  const others = () => getSetting(project, 'rewriters').filter((owner) => owner !== self && isAlive(owner));
  // The shadow holds the old bytes too, and could not follow the emptying of the log.
  project.write(() => {
    putSetting(project, 'rewriters', [...others(), self]);
    project.file.dropShadow();
  });
  try {
    project.db.exec(`PRAGMA auto_vacuum = ${INCREMENTAL}; VACUUM`);
    if (emptyLog(project.db, READERS_PATIENCE_MS)) putSetting(project, 'rewriteDue', false);
  } finally {
    attempt(() => project.write(() => putSetting(project, 'rewriters', others())));
  }
}

/** Guards the project against programs that write into its file, for as long as anybody has it open. */
export const keepShadow = (project: Project): void =>
  project.file.keepShadow(
    () => !getSetting(project, 'rewriteDue') && !getSetting(project, 'rewriters').some(isAlive),
  );

export function giveSpaceBack(project: Project): void {
  if (!spaceToGive(project)) return;
  if (getSetting(project, 'rewriteDue') || pragma(project, 'auto_vacuum') !== INCREMENTAL)
    return rewrite(project);
  function* steps() {
    while (pragma(project, 'freelist_count'))
      yield project.db.exec(`PRAGMA incremental_vacuum(${PAGES_PER_STEP})`);
  }
  project.writeInSlices(steps());
  // The file is cut short by a checkpoint. If a reader is in the way, a later one does it.
  project.file.checkpoint();
}
