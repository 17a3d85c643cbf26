import { countDecided, unknownGaps } from '../text/gaps.ts';
import { storedPlacements, writePlacements } from './placements.ts';
import type { Project } from './project.ts';

/** Something that a person can change and undo, read and written as text. Null is absence. */
interface Cell {
  read(project: Project, key: string, sentence: number | null): string | null | undefined;
  write(
    project: Project,
    key: string,
    sentence: number | null,
    value: string | null,
    before: string | null,
  ): void;
}

const keyValueTable = (table: string): Cell => ({
  read: (project, key) => project.value(`SELECT value FROM ${table} WHERE key = ?`, key),
  write(project, key, _, value) {
    if (value === null) project.run(`DELETE FROM ${table} WHERE key = ?`, key);
    else project.run(`REPLACE INTO ${table} VALUES (?, ?)`, key, value);
  },
});

/** Keyed by annotator. */
const mark = (kind: string): Cell => {
  const where = 'WHERE sentence_id = ? AND annotator_id = ? AND kind = ?';
  return {
    read: (project, key, sentence) => project.value(`SELECT note FROM marks ${where}`, sentence, +key, kind),
    write(project, key, sentence, note) {
      if (note === null) project.run(`DELETE FROM marks ${where}`, sentence, +key, kind);
      else project.run('REPLACE INTO marks VALUES (?, ?, ?, ?)', sentence, +key, kind, note);
    },
  };
};

/** Keyed by annotator. */
const personalTable = (table: string): Cell => {
  const where = 'WHERE sentence_id = ? AND annotator_id = ?';
  return {
    read: (project, key, sentence) => project.value(`SELECT value FROM ${table} ${where}`, sentence, +key),
    write(project, key, sentence, value) {
      if (value === null) project.run(`DELETE FROM ${table} ${where}`, sentence, +key);
      else project.run(`REPLACE INTO ${table} VALUES (?, ?, ?)`, sentence, +key, value);
    },
  };
};

/** Keyed by layer. The two columns share a row, which stays only while one of them says something. */
const annotation = (column: 'gaps' | 'attributes'): Cell => {
  const where = 'WHERE sentence_id = ? AND layer_id = ?';
  return {
    read(project, key, sentence) {
      const value = project.value<string | null>(
        `SELECT ${column} FROM annotations ${where}`,
        sentence,
        +key,
      );
      return column === 'gaps' && value && !countDecided(value) ? null : value;
    },
    write(project, key, sentence, value) {
      const unknown = unknownGaps(
        project.value<string>('SELECT text FROM sentences WHERE id = ?', sentence)!,
      );
      project.run(
        'INSERT OR IGNORE INTO annotations (sentence_id, layer_id, gaps) VALUES (?, ?, ?)',
        sentence,
        +key,
        unknown,
      );
      project.run(
        `UPDATE annotations SET ${column} = ? ${where}`,
        value ?? (column === 'gaps' ? unknown : null),
        sentence,
        +key,
      );
      // A sentence of one character has no gaps, so there the row itself is the confirmation.
      if (unknown || (value === null && column === 'gaps')) {
        project.run(
          `DELETE FROM annotations ${where} AND gaps = ? AND attributes IS NULL`,
          sentence,
          +key,
          unknown,
        );
      }
    },
  };
};

export const CELLS = {
  gaps: annotation('gaps'),
  attributes: annotation('attributes'),
  skip: mark('skip'),
  flag: mark('flag'),
  assignment: personalTable('assignments'),
  answer: personalTable('answers'),
  setting: keyValueTable('settings'),
  word: keyValueTable('dictionary'),
  rejection: keyValueTable('rejections'),
  intended: keyValueTable('intended'),
  state: {
    read: (project, _, sentence) => project.value('SELECT state FROM sentences WHERE id = ?', sentence),
    write: (project, _, sentence, state) =>
      project.run('UPDATE sentences SET state = ? WHERE id = ?', state, sentence),
  },
  /** Keyed by import. A pending import counts as withdrawn, so that undoing its publication withdraws it. */
  import: {
    read: (project, key) =>
      project.value(`SELECT iif(state = 'published', state, 'withdrawn') FROM imports WHERE id = ?`, +key),
    write: (project, key, _, state) => project.run('UPDATE imports SET state = ? WHERE id = ?', state, +key),
  },
  /** Keyed by document. */
  splits: {
    read: (project, key) => storedPlacements(project, +key),
    write: (project, key, _, letters, before) => writePlacements(project, +key, letters!, before!),
  },
} satisfies Record<string, Cell>;

export type CellName = keyof typeof CELLS;

/** A new value for a cell. */
export interface Change {
  cell: CellName;
  sentence?: number | null;
  key?: string;
  value: string | null;
}

export const readCell = (
  project: Project,
  { cell, key = '', sentence = null }: Omit<Change, 'value'>,
): string | null => (CELLS[cell] as Cell).read(project, key, sentence) ?? null;

export function writeCell(
  project: Project,
  { cell, key = '', sentence = null, value }: Change,
  before: string | null,
): void {
  (CELLS[cell] as Cell).write(project, key, sentence, value, before);
}
