import type { Change } from './cells.ts';
import type { Project } from './project.ts';

/** The sentences that were excluded, brought back, split or joined after a log entry, or that came of that. */
export const restatedSince = (project: Project, entry: number): number[] =>
  project.column(
    `SELECT sentence_id FROM changes INDEXED BY changes_by_entry WHERE entry_id > ? AND cell = 'state'`,
    entry,
  );

export const isReverted = (project: Project, entry: number): boolean =>
  project.value('SELECT 1 FROM log WHERE reverts = ?', entry) !== undefined;

/** The entry that last changed a setting; 0 if none has. */
export const settingVersion = (project: Project, key: string): number =>
  project.value<number | null>(
    `SELECT max(entry_id) FROM changes WHERE sentence_id IS NULL AND cell = 'setting' AND key = ?`,
    key,
  ) ?? 0;

/** A person's last change to a setting that has not been undone, and is no undo itself. */
export const standingSettingEntry = (project: Project, key: string, person: number): number | undefined =>
  project.value(
    `SELECT e.id FROM changes c JOIN log e ON e.id = c.entry_id
     WHERE c.sentence_id IS NULL AND c.cell = 'setting' AND c.key = ? AND e.annotator_id = ? AND e.step != 'undo'
       AND NOT EXISTS (SELECT 1 FROM log later WHERE later.reverts = e.id) ORDER BY e.id DESC LIMIT 1`,
    key,
    person,
  );

export function findEntry(project: Project, word: string): { pos?: string } | undefined {
  const value = project.value<string>('SELECT value FROM dictionary WHERE key = ?', word);
  return value === undefined ? undefined : (JSON.parse(value) as { pos?: string });
}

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
