import { copyFileSync, existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { freePath, saveFile } from '../destination.ts';
import { projectsFolder } from '../folders.ts';
import { loadModel } from '../model/index.ts';
import { type Backup, backupsOf, deleteBackup, listBackups } from '../project/backups.ts';
import { faultsOf } from '../project/integrity.ts';
import { lastEntryId } from '../project/log.ts';
import type { Project } from '../project/project.ts';
import { modelBytes } from '../project/model-pieces.ts';
import { getSetting } from '../project/settings.ts';
import { KiremeError, located, type Message, toFailure } from '../text/message.ts';
import { listRuns } from './models/runs.ts';

/** Reads the whole file, models included, and changes nothing. */
export async function checkProject(project: Project): Promise<{ faults: Message[] }> {
  const faults: Message[] = [];
  try {
    const models = project.read(() => {
      for (const fault of faultsOf(project)) faults.push(fault);
      const kept = listRuns(project).flatMap(({ id, hasModel }) => (hasModel ? id : []));
      const active = getSetting(project, 'activeRun');
      if (active !== null && !kept.includes(active))
        faults.push({ en: 'The model in use is missing.', ja: '使用中のモデルがありません。' });
      return kept;
    });
    for (const run of models) {
      const bytes = modelBytes(project, run);
      if (bytes)
        await loadModel(bytes).catch((error: unknown) =>
          faults.push(located(`run ${run}`, toFailure(error).text)),
        );
    }
  } catch (error) {
    faults.push(toFailure(error).text);
  }
  return { faults };
}

const BACKUP_EVERY_MS = 30 * 60_000;

export function backupIsDue(project: Project): boolean {
  const [latest] = backupsOf(project);
  const changed = lastEntryId(project) !== (latest?.entry ?? 0);
  return changed && (!latest || Date.now() - Date.parse(latest.at) > BACKUP_EVERY_MS);
}

function backupAt(path: string): Backup {
  const backup = listBackups().find((other) => other.path === path);
  if (backup) return backup;
  throw new KiremeError({
    en: `${path} is not among the backups. Choose one from the list.`,
    ja: `${path} はバックアップの中にありません。一覧から選んでください。`,
    cli: `${path} is not among the backups. Name one that "kireme restore PROJECT" lists.`,
  });
}

export const removeBackup = (path: string): void => deleteBackup(backupAt(path).path);

/** Makes a backup into a new project beside the old one, which stays as it is. Gives its path. */
export function restoreBackup(path: string): string {
  const backup = backupAt(path);
  const folder = existsSync(dirname(backup.of)) ? dirname(backup.of) : projectsFolder();
  const out = freePath(join(folder, `${basename(backup.of, '.kireme')}-restored`), '.kireme');
  saveFile({ out }, (partial) => copyFileSync(backup.path, partial));
  return out;
}
