// Keeps an import's tables whole, with the sentences that each row became.
import { readChunks } from '../../formats/bytes/lines.ts';
import type { SourceFile } from '../../formats/types.ts';
import { addFingerprint, IdRuns } from '../../project/fingerprints.ts';
import type { Project } from '../../project/project.ts';
import { addFileBytes, addTable, type StoredRow } from '../../project/tables.ts';

export class TableKeeper {
  private readonly rows = new Map<SourceFile, StoredRow[]>();

  constructor(
    private readonly project: Project,
    private readonly importId: number,
  ) {}

  addRow(file: SourceFile, line: number, sentences: Iterable<number>): void {
    if (!this.rows.has(file)) this.rows.set(file, []);
    this.rows.get(file)!.push([line, ...sentences]);
  }

  /**
   * @param contents The content of each table as a whole, by its path.
   * @param fileIds Of the files that brought a new sentence. The project has the others already.
   */
  *steps(contents: Map<string, string>, fileIds: Map<string, number>): Generator<void> {
    for (const [path, content] of contents) {
      const id = fileIds.get(path);
      if (id === undefined) continue;
      const sentences = new IdRuns();
      for (const [file, rows] of this.rows) {
        if (file.path !== path) continue;
        for (const row of rows) for (let i = 1; i < row.length; i++) sentences.add(row[i]);
        yield addTable(this.project, id, file.table!, rows);
      }
      addFingerprint(this.project, content, sentences, this.importId);
      yield* addFileBytes(this.project, id, readChunks(path));
    }
  }
}
