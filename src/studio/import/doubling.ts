// Whether bringing an import back would put its text in the project twice.
import { textsByDocument, wasImportedBy } from '../../project/fingerprints.ts';
import { listImports, type StoredImport } from '../../project/imports.ts';
import { changesOfCell } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { sentenceHash } from './content.ts';
import { areVersions } from './match.ts';

/** Whether the later of two imports was made while the earlier one stood, and so took none of its sentences twice. */
function haveMet(project: Project, one: number, other: number): boolean {
  const [earlier, later] = [Math.min(one, other), Math.max(one, other)].map((id) =>
    changesOfCell(project, 'import', String(id)),
  );
  const made = later.at(-1)!.entry;
  return earlier.find(({ entry }) => entry < made)?.after === 'published';
}

/** Whether two imports brought versions of one file. */
function shareAFile(project: Project, one: number, other: number): boolean {
  const others = textsByDocument(project, other, one);
  return [...textsByDocument(project, one, other)].some(([document, texts]) => {
    const hashes = new Set(others.get(document)?.map(sentenceHash));
    const shared = texts.filter((text) => hashes.has(sentenceHash(text))).length;
    return areVersions(shared, texts.length, hashes.size);
  });
}

/** The import that brought an undone import's text afresh, if there is one. */
export const doubleOf = (project: Project, id: number): StoredImport | undefined =>
  listImports(project).find(
    (other) =>
      other.state === 'published' &&
      !haveMet(project, id, other.id) &&
      (wasImportedBy(project, id, other.id) || shareAFile(project, id, other.id)),
  );
