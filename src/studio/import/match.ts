// Finds the documents of an import that the project already has.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { SourceFile } from '../../formats/types.ts';
import { countDocuments } from '../../project/documents.ts';
import {
  documentsWithContent,
  notGold,
  sentencesOfNamesakes,
  wasExported,
} from '../../project/fingerprints.ts';
import type { Project } from '../../project/project.ts';
import { allSentenceIds, textOf } from '../../project/sentences.ts';
import { sentenceHash } from './content.ts';
import type { Scan, ScannedDocument } from './scan.ts';

export interface DocumentMatch {
  /** For each incoming sentence, the project's sentence that it is, or 0. Absent for a new document. */
  ids?: Int32Array;
  /** The sentences that hold all of its text, however it is cut into them. Set only if it brings nothing else. */
  known?: number[];
}

/** Two people may give one same short answer, in two surveys. A row this long is taken to be the same row. */
const TELLING_LENGTH = 30;

/** Hands out a project's sentences by text, equal texts in their order, each once. */
export class SentencePool {
  private readonly byHash = new Map<number, number[]>();
  readonly size: number = 0;

  constructor(project: Project, ids: number[]) {
    for (const id of ids.toReversed()) {
      const text = textOf(project, id);
      if (text === undefined) continue;
      const hash = sentenceHash(text);
      const same = this.byHash.get(hash);
      if (same) same.push(id);
      else this.byHash.set(hash, [id]);
      this.size++;
    }
  }

  take = (hashes: number[]): Int32Array =>
    Int32Array.from(hashes, (hash) => this.byHash.get(hash)?.pop() ?? 0);
}

export const countFound = (ids?: Int32Array): number =>
  ids?.reduce((count, id) => count + (id ? 1 : 0), 0) ?? 0;

/** Whether two versions of a text share so many sentences that one was made from the other. */
export const areVersions = (shared: number, one: number, other: number): boolean =>
  shared > Math.min(one, other) / 2;

class Matcher {
  private readonly copies = new Map<string, number[][]>();
  private namesakes?: { fileName: string; byDocument: Map<string | null, number[]> };
  private everything?: SentencePool;

  /** @param asPerson Whether the gold is an annotator's, whose files may hold any of the project's sentences. */
  constructor(
    private readonly project: Project,
    private readonly asPerson: boolean,
  ) {}

  /** Equal documents in one import are separate occurrences, and each pairs with its own earlier copy. */
  private nextCopy(content: string): number[] | undefined {
    const { project, copies } = this;
    if (!copies.has(content)) {
      const isShown = (ids: number[]) => ids.every((id) => textOf(project, id) !== undefined);
      copies.set(content, documentsWithContent(project, content).filter(isShown).reverse());
    }
    return copies.get(content)!.pop();
  }

  private namesakesOf({ name }: SourceFile): Map<string | null, number[]> {
    if (this.namesakes?.fileName !== name)
      this.namesakes = { fileName: name, byDocument: sentencesOfNamesakes(this.project, name) };
    return this.namesakes.byDocument;
  }

  private sameAs(document: ScannedDocument, known: number[]): DocumentMatch {
    return document.role === 'raw'
      ? { known }
      : { ids: new SentencePool(this.project, known).take(document.hashes) };
  }

  private byText({ hashes }: ScannedDocument): Int32Array {
    return (this.everything ??= new SentencePool(this.project, allSentenceIds(this.project))).take(hashes);
  }

  /** An analyser's output for text that the project has, however that was gathered into a file. */
  private asAnalysed(document: ScannedDocument): DocumentMatch {
    const ids = document.role === 'suggestion' ? this.byText(document) : undefined;
    return countFound(ids) > document.hashes.length / 2 ? { ids } : {};
  }

  private isPersonal = ({ role }: ScannedDocument) => this.asPerson && role === 'gold';

  document(document: ScannedDocument): DocumentMatch {
    const known = this.nextCopy(document.content);
    if (known) return this.sameAs(document, known);
    if (this.isPersonal(document)) return { ids: this.byText(document) };
    // A file that was edited or added to since it was imported.
    const pool = new SentencePool(this.project, this.namesakesOf(document.file).get(document.name) ?? []);
    const ids = pool.take(document.hashes);
    return areVersions(countFound(ids), pool.size, ids.length) ? { ids } : this.asAnalysed(document);
  }

  /** A table's rows are short and may have been sorted, so it is the table as a whole that is known or new. */
  table(rows: ScannedDocument[], content: string): DocumentMatch[] {
    const whole = documentsWithContent(this.project, content).at(0) ?? [];
    const earlier = new Set([...[...this.namesakesOf(rows[0].file).values()].flat(), ...whole]);
    const { size } = earlier;
    const copies = rows.map((row) => this.nextCopy(row.content));
    for (const id of copies.flat()) earlier.delete(id!);
    const pool = new SentencePool(this.project, [...earlier]);
    const matches = rows.map((row, i) =>
      copies[i] ? this.sameAs(row, copies[i]) : { ids: pool.take(row.hashes) },
    );
    const total = rows.reduce((sum, { hashes }) => sum + hashes.length, 0);
    const shared = matches.reduce((sum, { known, ids }) => sum + (known?.length ?? countFound(ids)), 0);
    const isKnown = areVersions(shared, size || total, total);
    return rows.map((row, i) => {
      const isFound = copies[i] ?? countFound(matches[i].ids);
      if (isKnown ? isFound : copies[i] && row.characters >= TELLING_LENGTH) return matches[i];
      return this.isPersonal(row) ? { ids: this.byText(row) } : this.asAnalysed(row);
    });
  }
}

/** By content and position. Sentences that carry ids are matched by those first, as they are written. */
export function matchDocuments(
  project: Project,
  { documents, tables }: Scan,
  asPerson: boolean,
): DocumentMatch[] {
  return project.read(() => {
    if (!countDocuments(project)) return documents.map(() => ({}));
    const matcher = new Matcher(project, asPerson);
    const matches: DocumentMatch[] = [];
    while (matches.length < documents.length) {
      const start = matches.length;
      const { path, table } = documents[start].file;
      let end = start + 1;
      while (table && documents[end]?.file.path === path) end++;
      const found = table
        ? matcher.table(documents.slice(start, end), tables.get(path)!)
        : [matcher.document(documents[start])];
      for (const match of found) matches.push(match);
    }
    return matches;
  });
}

/**
 * Whether this project wrote the file, and nobody has changed it since. Away from its manifest, a file of gold may be
 * the user's own, with the same bytes, but one that a model had a part in is known wherever it lies.
 */
export function isOwnExport(project: Project, { path, bytes, exported }: SourceFile): boolean {
  if (bytes >= 1 << 28) return false;
  const sha256 = createHash('sha256').update(readFileSync(path)).digest('hex');
  return wasExported(project, notGold(sha256)) || (exported !== undefined && wasExported(project, sha256));
}
