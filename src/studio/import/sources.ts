import type { Actor } from '../../project/annotators.ts';
import { isReimported } from '../../project/fingerprints.ts';
import { countLaterWork, listImports, type StoredImport } from '../../project/imports.ts';
import { changesOfCell, getEntry } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { revert, type Reverted } from '../../project/undo.ts';
import { KiremeError } from '../../text/message.ts';
import type { ImportSummary } from './import.ts';

/** An import, as a source of sentences. */
export interface Source extends Omit<StoredImport, 'summary'> {
  at: string;
  summary: ImportSummary;
}

const entriesOf = (project: Project, id: number) =>
  changesOfCell(project, 'import', String(id)).map(({ entry }) => getEntry(project, entry)!);

export const listSources = (project: Project): Source[] =>
  listImports(project).map((source) => ({
    ...source,
    at: entriesOf(project, source.id).at(-1)!.at,
    summary: JSON.parse(source.summary) as ImportSummary,
  }));

/**
 * Undoes an import, or brings an undone one back. Nothing is deleted.
 * @param force Lets the undo hide later work on its sentences too. Without it that fails with the code `later-work`.
 */
export function setSourceState(
  project: Project,
  actor: Actor,
  id: number,
  state: Source['state'],
  force = false,
): Reverted {
  return project.write(() => {
    const source = listImports(project).find((other) => other.id === id);
    if (!source || source.state === state) {
      throw new KiremeError({
        en: `There is no import ${id} to ${state === 'withdrawn' ? 'undo' : 'bring back'}.`,
        ja: `${state === 'withdrawn' ? '取り消せる' : '元に戻せる'}取り込み ${id} はありません。`,
      });
    }
    const worked = state === 'withdrawn' && !force ? countLaterWork(project, id) : 0;
    if (worked) {
      throw new KiremeError(
        {
          en: `${worked} sentences of ${source.label} have been worked on since. Undoing the import hides that work too, until the import is brought back.`,
          ja: `${source.label} の ${worked} 文には、その後の作業があります。取り込みを取り消すと、元に戻すまでその作業も見えなくなります。`,
        },
        'later-work',
      );
    }
    if (state === 'published' && isReimported(project, id)) {
      throw new KiremeError({
        en: `${source.label} has been imported again since. Undo that import first, or the text would be doubled.`,
        ja: `${source.label} はその後もう一度取り込まれています。文が重複するため、先にそちらを取り消してください。`,
      });
    }
    return revert(project, actor, entriesOf(project, id)[0]);
  });
}
