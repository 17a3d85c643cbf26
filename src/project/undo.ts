import { mapGaps, type Span, UNKNOWN } from '../text/gaps.ts';
import { revertFields } from '../text/gold-fields.ts';
import { attributesChange, wordsIn } from './annotations.ts';
import type { Actor } from './annotators.ts';
import { type Change, readCell } from './cells.ts';
import { type Action, changesOfEntry, commit, type Entry, hasLaterWork, type LoggedChange } from './log.ts';
import type { Project } from './project.ts';

export interface Reverted {
  action: Action;
  /** The sentences that the entry was about. */
  sentences: number[];
  /** Whether it put sentences in the place of others. */
  restructured: boolean;
  /** The words that were asked, where that was not the whole sentence. */
  span?: Span;
  /** What was left alone because it has changed since: gaps by index, or else the whole cell. */
  skipped: { sentence: number | null; gaps: number[] }[];
  /** All of it was left alone. */
  blocked: boolean;
}

/** Appends the inverse of an entry: an undo, or a redo if the entry is itself an undo. */
export function revert(project: Project, actor: Actor, entry: Entry): Reverted {
  return project.write(() => {
    const logged = changesOfEntry(project, entry.id);
    const skipped: Reverted['skipped'] = [];
    const restructured = logged.some(({ cell, after }) => cell === 'state' && after === 'retired');
    let changes = logged.toReversed().flatMap((change): Change[] => {
      // Its successors carry what was decided, so changing it would change nothing.
      if (!restructured && isRetired(project, change)) {
        skipped.push({ sentence: change.sentence, gaps: [] });
        return [];
      }
      const now = readCell(project, change);
      if (now === change.after) return [{ ...change, value: change.before }];
      if (change.cell === 'attributes') {
        const { words, moved } = revertFields(wordsIn(change.before), wordsIn(change.after), wordsIn(now));
        if (moved) skipped.push({ sentence: change.sentence, gaps: [] });
        return [attributesChange(change.sentence!, +change.key, words)];
      }
      if (change.cell !== 'gaps') {
        if (now !== change.before) skipped.push({ sentence: change.sentence, gaps: [] });
        return [];
      }
      const { value, moved } = revertGaps(change, now);
      if (moved.length) skipped.push({ sentence: change.sentence, gaps: moved });
      return [{ ...change, value }];
    });
    const sentences = [...new Set(logged.flatMap((change) => change.sentence ?? []))];
    if (restructured) {
      // Half of it would double text or lose it, and all of it would hide what was done since.
      for (const sentence of sentences) {
        if (hasLaterWork(project, sentence, entry)) skipped.push({ sentence, gaps: [] });
      }
      if (skipped.length) changes = [];
    }
    const detail = JSON.parse(entry.detail) as Pick<Reverted, 'span'>;
    const inverse = commit(project, actor, {
      action: entry.action,
      step: entry.step === 'undo' ? 'redo' : 'undo',
      reverts: entry.id,
      detail,
      changes,
    });
    const blocked = skipped.length > 0 && !changesOfEntry(project, inverse!).length;
    return { action: entry.action, sentences, restructured, span: detail.span, skipped, blocked };
  });
}

/** A packet's answers stay with the sentence that they were given for, so they are taken back from it too. */
const isRetired = (project: Project, { cell, sentence }: LoggedChange) =>
  sentence !== null && cell !== 'answer' && readCell(project, { cell: 'state', sentence }) === 'retired';

function revertGaps(change: LoggedChange, current: string | null): { value: string; moved: number[] } {
  const unknown = UNKNOWN.repeat((change.after ?? change.before ?? '').length);
  const [before, after, now] = [change.before, change.after, current].map((gaps) => gaps ?? unknown);
  const moved: number[] = [];
  const value = mapGaps(now, (gap, i) => {
    if (before[i] === after[i] || gap === before[i]) return gap;
    if (gap === after[i]) return before[i];
    moved.push(i);
    return gap;
  });
  return { value, moved };
}
