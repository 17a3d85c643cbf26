import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { SourceFile } from '../../formats/types.ts';
import { documentsWithContent, sentencesOfNamesake, wasExported } from '../../project/fingerprints.ts';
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

/** Hands out a project's sentences by text, equal texts in their order, each once. */
class SentencePool {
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

/**
 * Finds the documents that the project already has, by content and position. Sentences that carry ids are
 * matched by those first, as they are written.
 */
export function matchDocuments(project: Project, scan: Scan, anywhere: boolean): DocumentMatch[] {
  const copies = new Map<string, number>();
  let everything: SentencePool | undefined;

  function byContent(document: ScannedDocument): DocumentMatch | undefined {
    // Equal documents in one import are separate occurrences, and each pairs with its own earlier copy.
    const copy = copies.get(document.content) ?? 0;
    copies.set(document.content, copy + 1);
    const known = documentsWithContent(project, document.content).filter(
      (ids) => textOf(project, ids[0]) !== undefined && textOf(project, ids.at(-1)!) !== undefined,
    )[copy];
    if (!known) return undefined;
    if (scan.role === 'raw' || !document.segmented) return { known };
    return { ids: new SentencePool(project, known).take(document.hashes) };
  }

  /** A file that was edited or added to since it was imported. */
  function byName(document: ScannedDocument): DocumentMatch | undefined {
    const pool = new SentencePool(project, sentencesOfNamesake(project, document.fileName, document.name));
    if (!pool.size) return undefined;
    const ids = pool.take(document.hashes);
    const shared = ids.reduce((count, id) => count + (id ? 1 : 0), 0);
    return shared > Math.min(pool.size, ids.length) / 2 ? { ids } : undefined;
  }

  function byText(document: ScannedDocument): DocumentMatch {
    everything ??= new SentencePool(project, allSentenceIds(project));
    return { ids: everything.take(document.hashes) };
  }

  /** An analyser's output for text that the project has, however that was gathered into a file. */
  function asAnalysed(document: ScannedDocument): DocumentMatch {
    const { ids } = scan.role === 'suggestion' ? byText(document) : {};
    return ids && ids.filter(Boolean).length > ids.length / 2 ? { ids } : {};
  }

  return project.read(() =>
    scan.documents.map(
      (document) =>
        byContent(document) ?? (anywhere ? byText(document) : byName(document)) ?? asAnalysed(document),
    ),
  );
}

/** Whether this project wrote the file, and nobody has changed it since. */
export const isOwnExport = (project: Project, file: SourceFile): boolean =>
  file.bytes < 1 << 28 &&
  file.exported !== undefined &&
  wasExported(project, createHash('sha256').update(readFileSync(file.path)).digest('hex'));
