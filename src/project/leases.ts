import type { Project } from './project.ts';

const LEASE_MS = 30 * 60_000;
const REMEMBERED_MS = 30 * 86_400_000;

/** The sentences that people other than `person` hold just now. */
export const leasedToOthers = (project: Project, person: number | null): number[] =>
  project.column(
    'SELECT sentence_id FROM leases INDEXED BY leases_by_time WHERE until > ? AND annotator_id IS NOT ?',
    Date.now(),
    person,
  );

/** Whether somebody holds a sentence just now. */
export const isLeased = (project: Project, sentence: number): boolean =>
  project.value('SELECT 1 FROM leases WHERE sentence_id = ? AND until > ?', sentence, Date.now()) !==
  undefined;

export const wasLeasedTo = (project: Project, person: number, sentence: number): boolean =>
  project.value('SELECT 1 FROM leases WHERE sentence_id = ? AND annotator_id = ?', sentence, person) !==
  undefined;

/** Leases `fresh` sentences to a person, and renews their leases on those that are still `held`. */
export function lease(project: Project, person: number, fresh: number[], held: number[]): void {
  const now = Date.now();
  const values = { person, until: now + LEASE_MS };
  project.writeUnsynced(() => {
    project.run('DELETE FROM leases WHERE until < ?', now - REMEMBERED_MS);
    project.run(
      `UPDATE leases SET until = @until
       WHERE annotator_id = @person AND +until > @now AND sentence_id IN (SELECT value FROM json_each(@ids))`,
      { ...values, now, ids: JSON.stringify(held) },
    );
    project.run('REPLACE INTO leases SELECT value, @person, @until FROM json_each(@ids)', {
      ...values,
      ids: JSON.stringify(fresh),
    });
  });
}

/** Ends a person's lease on one sentence, or on all. */
export function release(project: Project, person: number, sentence?: number): void {
  const end = 'UPDATE leases SET until = @now WHERE annotator_id = @person AND';
  const values = { now: Date.now(), person };
  if (sentence === undefined) project.run(`${end} until > @now`, values);
  else project.run(`${end} sentence_id = @sentence`, { ...values, sentence });
}
