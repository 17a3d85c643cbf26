import { lastEntryId } from '../../project/log.ts';
import {
  type Confirmation,
  confirmationsAfter,
  sentencesWorkedOn,
  undoneConfirmations,
} from '../../project/progress.ts';
import type { Project } from '../../project/project.ts';

export interface Pace {
  /** Questions answered in the last 24 hours, and in the last 7 days. */
  day: number;
  week: number;
  /** For each hour at work in the last 7 days; null before there are some minutes of it. */
  perHour: { items: number; gaps: number } | null;
}

export interface EffortPoint {
  /** Items that had been confirmed by then, and when. */
  items: number;
  at: string;
  /** Corrections for each 100 gaps asked. */
  corrections: number;
}

const HOUR = 3_600_000;
/** A longer time between two confirmations is a break. */
const BREAK = HOUR / 12;
const LEAST_WORK = HOUR / 30;
const EFFORT = { points: 12, leastGaps: 200 };

/** A question about a word covers less than half of a sentence. */
const isWhole = ({ asked, gaps }: Confirmation) => 2 * asked > gaps;

const read = new WeakMap<Project, { entry: number; all: Confirmation[]; standing: Confirmation[] }>();

function standingAmong(project: Project, all: Confirmation[]): Confirmation[] {
  const [undone, worked] = [new Set(undoneConfirmations(project)), new Set(sentencesWorkedOn(project))];
  const confirmed = new Set<string>();
  return all.filter(({ entry, annotator, sentence, adds }) => {
    if (undone.has(entry) || !worked.has(sentence)) return false;
    const isRepeat = !adds && confirmed.has(`${annotator} ${sentence}`);
    confirmed.add(`${annotator} ${sentence}`);
    return !isRepeat;
  });
}

/** Those that stand: not undone, taken back or merely repeated. The log only grows, so each entry is read once. */
export function confirmationsOf(project: Project): Confirmation[] {
  return project.read(() => {
    const [known, entry] = [read.get(project), lastEntryId(project)];
    if (known?.entry === entry) return known.standing;
    const all = (known?.all ?? []).concat(confirmationsAfter(project, known?.entry ?? 0));
    read.set(project, { entry, all, standing: standingAmong(project, all) });
    return read.get(project)!.standing;
  });
}

export function paceOf(confirmations: Confirmation[], now = Date.now()): Pace {
  const week = confirmations.filter(({ at }) => now - at < 7 * 24 * HOUR);
  const last = new Map<number, number>();
  const work = { time: 0, items: 0, gaps: 0 };
  for (const { annotator, at, asked } of week) {
    const time = at - (last.get(annotator) ?? -Infinity);
    last.set(annotator, at);
    if (time > BREAK) continue;
    work.time += time;
    work.items++;
    work.gaps += asked;
  }
  const hours = work.time / HOUR;
  return {
    day: week.filter(({ at }) => now - at < 24 * HOUR).length,
    week: week.length,
    perHour: work.time < LEAST_WORK ? null : { items: work.items / hours, gaps: work.gaps / hours },
  };
}

/**
 * How much the suggestions had to be corrected, over time. Doubtful words are far harder than whole sentences, so
 * each has its own series. Dev and test are left out, as their suggestions come from a frozen model.
 */
export function effortOf(confirmations: Confirmation[]): Record<'sentence' | 'word', EffortPoint[]> {
  function series(whole: boolean): EffortPoint[] {
    const counts = (one: Confirmation) => one.split === 'train' && isWhole(one) === whole;
    const total = confirmations.reduce((sum, one) => sum + (counts(one) ? one.asked : 0), 0);
    const size = Math.max(EFFORT.leastGaps, total / EFFORT.points);
    const points: EffortPoint[] = [];
    let [asked, corrected] = [0, 0];
    confirmations.forEach((one, i) => {
      if (!counts(one)) return;
      asked += one.asked;
      corrected += one.corrected;
      if (asked < size) return;
      points.push({
        items: i + 1,
        at: new Date(one.at).toISOString(),
        corrections: (100 * corrected) / asked,
      });
      [asked, corrected] = [0, 0];
    });
    return points;
  }
  return { sentence: series(true), word: series(false) };
}
