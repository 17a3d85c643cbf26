import type { Project } from './project.ts';

/** Sentence ids in order, kept as [first, count] runs. */
export class IdRuns {
  readonly runs: [number, number][] = [];
  size = 0;

  constructor(ids: Iterable<number> = []) {
    for (const id of ids) this.add(id);
  }

  add(id: number): void {
    const last = this.runs.at(-1);
    if (last && last[0] + last[1] === id) last[1]++;
    else this.runs.push([id, 1]);
    this.size++;
  }
}

const fromRuns = (json: string): number[] =>
  (JSON.parse(json) as [number, number][]).flatMap(([first, count]) =>
    Array.from({ length: count }, (_, i) => first + i),
  );

/** Remembers which sentences make up a content. `importId` is null for an export. */
export function addFingerprint(project: Project, hash: string, ids: IdRuns, importId: number | null): void {
  project.run(
    `INSERT INTO fingerprints SELECT @hash, @importId, @sentences WHERE NOT EXISTS
       (SELECT 1 FROM fingerprints WHERE hash = @hash AND sentences = @sentences AND (import_id IS @importId OR @importId IS NULL))`,
    { hash, importId, sentences: JSON.stringify(ids.runs) },
  );
}

/** The same for many documents of one import, of which no two have the same sentences. */
export function addFingerprints(project: Project, documents: [string, IdRuns][], importId: number): void {
  project.run(
    'INSERT INTO fingerprints SELECT value ->> 0, ?, value ->> 1 FROM json_each(?)',
    importId,
    JSON.stringify(documents.map(([hash, { runs }]) => [hash, runs])),
  );
}

/** The fingerprint of an exported file that a model had a part in. */
export const notGold = (sha256: string): string => `not-gold ${sha256}`;

export const wasExported = (project: Project, sha256: string): boolean =>
  project.value('SELECT 1 FROM fingerprints WHERE hash = ? AND import_id IS NULL', sha256) !== undefined;

/** The sentences of each known document with this content. */
export const documentsWithContent = (project: Project, hash: string): number[][] =>
  project
    .column<string>(
      `SELECT DISTINCT f.sentences FROM fingerprints f LEFT JOIN imports i ON i.id = f.import_id
       WHERE f.hash = ? AND (i.id IS NULL OR i.state = 'published') ORDER BY f.rowid`,
      hash,
    )
    .map(fromRuns);

function grouped<Key, Value>(pairs: [Key, Value][]): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  for (const [key, value] of pairs) {
    const group = groups.get(key);
    if (group) group.push(value);
    else groups.set(key, [value]);
  }
  return groups;
}

/** The sentences that came from files of this name, in reading order, by their documents' ids. */
export const sentencesOfNamesakes = (project: Project, fileName: string): Map<string | null, number[]> =>
  grouped(
    project.tuples<[string | null, number]>(
      `SELECT d.name, s.id FROM files f CROSS JOIN documents d ON d.file_id = f.id CROSS JOIN live_sentences s ON s.document_id = d.id
       WHERE f.name = ? ORDER BY d.id, s.position`,
      fileName,
    ),
  );

/** The texts that an import added from files whose names another import has too. A table counts as one document. */
export const textsByDocument = (project: Project, id: number, other: number): Map<string, string[]> =>
  grouped(
    project.tuples<[string, string]>(
      `SELECT json_array(f.name, iif(f.id IN (SELECT file_id FROM tables), NULL, d.name)), s.text
       FROM files f CROSS JOIN documents d ON d.file_id = f.id CROSS JOIN sentences s ON s.document_id = d.id
       WHERE f.import_id = ? AND f.name IN (SELECT name FROM files WHERE import_id = ?)
         AND s.id NOT IN (SELECT successor_id FROM successions)`,
      id,
      other,
    ),
  );

/** Whether two imports each added a document of one same content. A table's short rows may be alike by chance. */
export const wasImportedBy = (project: Project, id: number, other: number): boolean =>
  project.value(
    `WITH brought AS (
       SELECT p.import_id, p.hash, p.sentences FROM fingerprints p WHERE p.import_id IN (@id, @other) AND p.hash NOT IN
         (SELECT d.content FROM files f CROSS JOIN documents d ON d.file_id = f.id
          WHERE f.import_id IN (@id, @other) AND f.id IN (SELECT file_id FROM tables)))
     SELECT 1 FROM brought GROUP BY hash HAVING count(DISTINCT import_id) > 1 AND count(DISTINCT sentences) > 1`,
    { id, other },
  ) !== undefined;

/** How many of an import's sentences a later import's files hold too, and did not add again. */
export function countSharedWithLater(project: Project, id: number): number {
  const held = project.column<string>(
    `SELECT p.sentences FROM fingerprints p JOIN imports i ON i.id = p.import_id AND i.state = 'published' WHERE i.id > ?`,
    id,
  );
  return project.value(
    `SELECT count(*) FROM json_each(?) held CROSS JOIN sentences s ON s.id = held.value WHERE s.import_id = ?`,
    JSON.stringify([...new Set(held.flatMap(fromRuns))]),
    id,
  )!;
}
