// Imported spreadsheets, kept whole.
import type { Project } from './project.ts';

/** A row's number, and then the ids of its sentences. */
export type StoredRow = [line: number, ...sentences: number[]];

export function addTable(project: Project, file: number, layout: object, rows: StoredRow[]): void {
  project.run('INSERT INTO tables VALUES (?, ?, ?)', file, JSON.stringify(layout), JSON.stringify(rows));
}

/** Stores a file's bytes, a piece at each step. */
export function* addFileBytes(project: Project, file: number, pieces: Iterable<Uint8Array>): Generator<void> {
  let piece = 0;
  for (const bytes of pieces)
    yield void project.run('INSERT INTO file_pieces VALUES (?, ?, ?)', file, piece++, bytes);
}

export const tablesOf = <Layout>(project: Project, file: number): { layout: Layout; rows: StoredRow[] }[] =>
  project
    .tuples<[string, string]>('SELECT layout, sentences FROM tables WHERE file_id = ? ORDER BY rowid', file)
    .map(([layout, rows]) => ({
      layout: JSON.parse(layout) as Layout,
      rows: JSON.parse(rows) as StoredRow[],
    }));

export function* bytesOfFile(project: Project, file: number): Generator<Buffer> {
  for (let piece = 0; ; piece++) {
    const bytes = project.value<Buffer>(
      'SELECT bytes FROM file_pieces WHERE file_id = ? AND piece = ?',
      file,
      piece,
    );
    if (!bytes) return;
    yield bytes;
  }
}
