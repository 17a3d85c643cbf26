import { activityOf } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { getSetting } from '../../project/settings.ts';

/** What the log keeps of a confirmation. */
export interface Effort {
  /** Gaps that were asked, and how many of them had been suggested wrongly. */
  asked?: number;
  corrected?: number;
  /** The run whose model was in use. */
  run?: number | null;
}

export interface Confirmed extends Required<Effort> {
  /** The time since the confirmation before. The first of a sitting has none. */
  seconds: number | null;
}

export interface Sitting {
  /** Confirmations that have not been undone. */
  confirmed: number;
  /** How often another model has taken over since the first of them. */
  updates: number;
  /** The last of them, oldest first. */
  recent: Confirmed[];
}

const BREAK_MS = 30 * 60_000;
/** A longer pause is not work. */
const LONGEST_SECONDS = 60;
const RECENT = 40;

/** A person's work since they last took a break of half an hour. */
export function sittingOf(project: Project, person: number, now = Date.now()): Sitting {
  const confirmations: { at: number; effort: Effort }[] = [];
  let later = now;
  for (const { at, confirms } of activityOf(project, person)) {
    if (later - at > BREAK_MS) break;
    if (confirms !== null) confirmations.push({ at, effort: JSON.parse(confirms) as Effort });
    later = at;
  }
  const active = getSetting(project, 'activeRun');
  const all = confirmations.reverse().map(({ at, effort: { asked = 0, corrected = 0, run = active } }, i) => {
    const seconds = i ? Math.min(LONGEST_SECONDS, (at - confirmations[i - 1].at) / 1000) : null;
    return { asked, corrected, run, seconds };
  });
  const updates = all.filter(({ run }, i) => run !== (i + 1 < all.length ? all[i + 1].run : active)).length;
  return { confirmed: all.length, updates, recent: all.slice(-RECENT) };
}
