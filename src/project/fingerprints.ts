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

/** The sentences that came from files of this name, under this document id, in reading order. */
export const sentencesOfNamesake = (
  project: Project,
  fileName: string,
  documentName: string | null,
): number[] =>
  project.column(
    `SELECT s.id FROM files f CROSS JOIN documents d ON d.file_id = f.id CROSS JOIN live_sentences s ON s.document_id = d.id
     WHERE f.name = ? AND d.name IS ? ORDER BY d.id, s.position`,
    fileName,
    documentName,
  );

/** Whether a withdrawn import's text has been imported afresh, so that bringing it back would double it. */
export const isReimported = (project: Project, id: number): boolean =>
  project.value(
    `SELECT 1 FROM fingerprints old JOIN fingerprints new ON new.hash = old.hash AND new.sentences != old.sentences
     JOIN imports i ON i.id = new.import_id AND i.state = 'published' WHERE old.import_id = @id AND i.id > @id`,
    { id },
  ) !== undefined;
