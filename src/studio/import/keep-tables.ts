// Keeps an import's tables whole, with the sentences that each row became.
import { readChunks } from '../../formats/bytes/lines.ts';
import type { SourceFile } from '../../formats/types.ts';
import { addFingerprint, addFingerprints, IdRuns } from '../../project/fingerprints.ts';
import type { Project } from '../../project/project.ts';
import { addFileBytes, addTable, type StoredRow } from '../../project/tables.ts';
import type { ScannedDocument } from './scan.ts';

const ROWS_AT_ONCE = 500;

export class TableKeeper {
  private readonly rows = new Map<SourceFile, StoredRow[]>();
  /** By the first two characters of the content's hash, which is order enough and far quicker than sorting. */
  private readonly contents: [string, StoredRow][][] = [];

  constructor(
    private readonly project: Project,
    private readonly importId: number,
  ) {}

  addRow({ file, content }: ScannedDocument, line: number, sentences: Iterable<number>): void {
    const row: StoredRow = [line, ...sentences];
    if (!this.rows.has(file)) this.rows.set(file, []);
    this.rows.get(file)!.push(row);
    (this.contents[128 * content.charCodeAt(0) + content.charCodeAt(1)] ??= []).push([content, row]);
  }

  /** In the order of the index, which then grows a page at a time. Equal rows keep their order. */
  private *addFingerprints(): Generator<void> {
    const sorted = this.contents.flat();
    for (let at = 0; at < sorted.length; at += ROWS_AT_ONCE) {
      const some = sorted.slice(at, at + ROWS_AT_ONCE);
      yield addFingerprints(
        this.project,
        some.map(([content, row]) => [content, new IdRuns(row.slice(1))]),
        this.importId,
      );
    }
  }

  /**
   * @param contents The content of each table as a whole, by its path.
   * @param fileIds Of the files that brought a new sentence. The project has the others already.
   */
  *steps(contents: Map<string, string>, fileIds: Map<string, number>): Generator<void> {
    yield* this.addFingerprints();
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
