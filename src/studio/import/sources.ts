import type { Actor } from '../../project/annotators.ts';
import { countSharedWithLater } from '../../project/fingerprints.ts';
import { countLaterWork, listImports, type StoredImport } from '../../project/imports.ts';
import { changesOfCell, getEntry } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { revert, type Reverted } from '../../project/undo.ts';
import { joined, KiremeError, type Message } from '../../text/message.ts';
import { doubleOf } from './doubling.ts';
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

const UNTIL_BROUGHT_BACK: Message = {
  en: 'Undoing the import hides that too, until the import is brought back.',
  ja: '取り込みを取り消すと、元に戻すまでそれも見えなくなります。',
  cli: 'Undoing the import, with --force, hides that too, until the import is brought back.',
};

/** What was done later that an undo would take with it. */
function alsoHidden(project: Project, { id, label }: StoredImport): Message[] {
  const [worked, shared] = [countLaterWork(project, id), countSharedWithLater(project, id)];
  return [
    worked && {
      en: `${worked} sentences of ${label} have been worked on since. `,
      ja: `${label} の ${worked} 文には、その後の作業があります。`,
    },
    shared && {
      en: `${shared} sentences of ${label} are also part of a later import. `,
      ja: `${label} の ${shared} 文は、その後に取り込んだファイルの一部でもあります。`,
    },
  ].flatMap((text) => text || []);
}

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
    const hidden = state === 'withdrawn' && !force ? alsoHidden(project, source) : [];
    if (hidden.length) throw new KiremeError(joined(...hidden, UNTIL_BROUGHT_BACK), 'later-work');
    const double = state === 'published' && doubleOf(project, id);
    if (double) {
      throw new KiremeError({
        en: `The text of ${source.label} has been imported again, as ${double.label}. Undo that import first, or the text would be doubled.`,
        ja: `${source.label} の本文は、${double.label} としてもう一度取り込まれています。文が重複するため、先にそちらを取り消してください。`,
      });
    }
    return revert(project, actor, entriesOf(project, id)[0]);
  });
}
