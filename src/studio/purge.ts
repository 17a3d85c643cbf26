import { existsSync } from 'node:fs';
import type { Actor } from '../project/annotators.ts';
import { type Backup, backUp, deleteBackup } from '../project/backups.ts';
import { countLaterWork, listImports } from '../project/imports.ts';
import type { Project } from '../project/project.ts';
import { backupsHolding, countSentencesOf, deleteForGood, runsSince } from '../project/purge.ts';
import { storedRuns } from '../project/runs.ts';
import { getSetting } from '../project/settings.ts';
import { rewrite } from '../project/space.ts';
import { joined, KiremeError, type Message, toFailure } from '../text/message.ts';
import { deleteRunModel, listRuns } from './models/runs.ts';

/** What a purge would take. */
export interface PurgePreview {
  label: string;
  sentences: number;
  /** Those of its sentences that a person or another import has worked on. */
  worked: number;
  models: number;
  /** The project's own backups that hold the import. */
  backups: number;
}

export interface PurgeOptions {
  source: number;
  /** Also deletes the backups that hold the import, and makes a fresh one. */
  backups?: boolean;
}

export interface Purged extends PurgePreview {
  /** Dictionary words that stood in its text alone. */
  words: number;
  /** Lines of the guidelines that quoted it. */
  quotations: number;
  /** Where the text may still be. */
  notes: Message[];
}

const OF_A_PACKET: Message = {
  en: 'This project was made from a packet, and holds nothing else. To be rid of the text, delete the project and its backups.',
  ja: 'このプロジェクトはパケットから作られており、ほかの内容はありません。テキストを消すには、プロジェクトとそのバックアップを削除してください。',
};
const TRAINING: Message = {
  en: 'A model is being trained, and could learn the text. Wait for it, or cancel it.',
  ja: 'モデルの学習中で、このテキストを学習するおそれがあります。終わるのを待つか、中止してください。',
};
const NOT_REWRITTEN: Message = {
  en: 'The import is deleted, but its bytes stay in the file until the file can be rewritten, which Kireme tries each time it writes to the project. ',
  ja: '取り込みは削除しましたが、ファイルを書き直すまではデータが残ります。プロジェクトに書き込むたびに再試行します。',
};
const IN_USE: Message = {
  en: 'Another program is reading the project.',
  ja: 'ほかのプログラムがプロジェクトを読み込んでいます。',
};
const ELSEWHERE: Message = {
  en: 'Exports, packets, model files, and saved or restored copies of the project were not touched.',
  ja: '書き出したファイル、パケット、モデルファイル、保存または復元したプロジェクトのコピーには手を加えていません。',
};
const stillInTable = (label: string): Message => ({
  en: `The import ${label} is a table with some of the same text, and its file is stored whole. Purge it too.`,
  ja: `取り込み ${label} は同じテキストを含む表で、ファイルがそのまま保存されています。こちらも完全に削除してください。`,
});
const stillBackedUp = (count: number): Message => ({
  en: `Backups that still hold the text: ${count}. They can be deleted under Export → Backups.`,
  ja: `${count} 件のバックアップにはテキストが残っています。「書き出し」→「バックアップ」で削除できます。`,
  cli: `Backups that still hold the text: ${count}. "kireme restore" lists them, and "kireme backup --delete" deletes one.`,
});
const stillInCopy = (path: string): Message => ({
  en: `The backups of ${path} hold the text too, and were kept. Purge it there as well, or delete them under Restore from a backup, on the first screen.`,
  ja: `${path} のバックアップにもテキストがありますが、削除していません。そちらのプロジェクトでも完全に削除するか、最初の画面の「バックアップから復元」で削除してください。`,
  cli: `The backups of ${path} hold the text too, and were kept. Purge it there as well, or delete them with "kireme backup --delete".`,
});

/** A copy and its original share their imports, but a purge in one must not take the other's backups. */
const isOfAnother = (project: Project, { of }: Backup) => of !== project.path && existsSync(of);

export function previewPurge(project: Project, source: number): PurgePreview {
  const found = listImports(project).find(({ id }) => id === source);
  if (!found) {
    throw new KiremeError({
      en: `There is no import ${source}.`,
      ja: `取り込み ${source} はありません。`,
      cli: `There is no import ${source}. "kireme purge PROJECT" lists them.`,
    });
  }
  if (getSetting(project, 'packet')) throw new KiremeError(OF_A_PACKET);
  const runs = new Set(runsSince(project, source));
  return {
    label: found.label,
    sentences: countSentencesOf(project, source),
    worked: countLaterWork(project, source),
    models: storedRuns(project).filter(({ id, hasModel }) => hasModel && runs.has(id)).length,
    backups: backupsHolding(project, source).filter((backup) => !isOfAnother(project, backup)).length,
  };
}

export const purgeNotice = ({ sentences, models, words, quotations, notes }: Purged): Message =>
  joined(
    {
      en: `The import is purged. Sentences deleted: ${sentences}. Models: ${models}. Dictionary words: ${words}. Lines of the guidelines: ${quotations}.`,
      ja: `取り込みを完全に削除しました（${sentences} 文、モデル ${models} 件、辞書の語 ${words} 件、ガイドライン ${quotations} 行）。`,
    },
    ...notes.flatMap((note) => ['\n', note]),
  );

/** Gives the reason if the old bytes are still there. */
function tryRewrite(project: Project): Message[] {
  try {
    rewrite(project);
    return getSetting(project, 'rewriteDue') ? [joined(NOT_REWRITTEN, IN_USE)] : [];
  } catch (error) {
    return [joined(NOT_REWRITTEN, toFailure(error).text)];
  }
}

/** Deletes an import for good: its text, the work and history on it, and every model that may have learnt from it. */
export function purgeImport(project: Project, actor: Actor, { source, backups }: PurgeOptions): Purged {
  const preview = previewPurge(project, source);
  if (storedRuns(project).some(({ state, kind }) => state === 'running' && kind !== 'update'))
    throw new KiremeError(TRAINING);
  // They are known by the import, so they must be found while it is there.
  const found = backupsHolding(project, source);
  const holding = found.filter((backup) => !isOfAnother(project, backup));
  const copies = new Set(found.filter((backup) => !holding.includes(backup)).map(({ of }) => of));
  const since = runsSince(project, source);
  for (const run of listRuns(project))
    if (run.resumable && since.includes(run.id)) deleteRunModel(project, run.id);
  const { tables, ...forgotten } = deleteForGood(project, actor, source);
  if (backups) for (const { path } of holding) deleteBackup(path);
  const notes = [...tryRewrite(project), ...tables.map(stillInTable), ...[...copies].map(stillInCopy)];
  if (backups && holding.length) backUp(project, 'routine');
  else if (holding.length) notes.push(stillBackedUp(holding.length));
  return { ...preview, ...forgotten, notes: [...notes, ELSEWHERE] };
}
