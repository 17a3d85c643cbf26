import type { Change } from './cells.ts';
import type { Project } from './project.ts';

/** The last audit, which is a cache and so not in the log. */
export function storedAudit<Audit>(project: Project): Audit | null {
  const value = project.value<string>(`SELECT value FROM settings WHERE key = 'audit'`);
  return value === undefined ? null : (JSON.parse(value) as Audit);
}

export function storeAudit(project: Project, audit: object): void {
  project.write(() => project.run(`REPLACE INTO settings VALUES ('audit', ?)`, JSON.stringify(audit)));
}

/** Says that the gold at a gap is meant as it is. `gold` records it, so that the mark lapses when it changes. */
export const intendedChange = (sentence: number, gap: number, gold: string | null): Change => ({
  cell: 'intended',
  key: `${sentence}:${gap}`,
  value: gold,
});

export const intendedGold = (project: Project, sentence: number, gap: number): string | undefined =>
  project.value('SELECT value FROM intended WHERE key = ?', `${sentence}:${gap}`);
