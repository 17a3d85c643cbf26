import type { Actor } from '../../project/annotators.ts';
import type { Change } from '../../project/cells.ts';
import { getDocument, titleOf } from '../../project/documents.ts';
import { exclusions } from '../../project/exclusions.ts';
import { commit, getEntry } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { getSentence, labelOf, sentencesLabelled } from '../../project/sentences.ts';
import type { Split } from '../../text/corpus.ts';
import { KiremeError } from '../../text/message.ts';
import { checkClaim } from '../claims.ts';

export interface Excluded {
  sentence: number;
  label: string;
  text: string;
  split: Split;
  document: string;
  /** Who excluded it, and when. */
  by: string;
  at: string;
}

/** The `count` that were excluded last, and how many there are. */
export const listExcluded = (project: Project, count = Infinity): { total: number; sentences: Excluded[] } =>
  project.read(() => {
    const all = exclusions(project);
    const sentences = all.slice(0, count).map(({ sentence, entry }) => {
      const stored = getSentence(project, sentence);
      const { annotatorName: by, at } = getEntry(project, entry)!;
      const document = titleOf(getDocument(project, stored.documentId));
      return { sentence, label: labelOf(stored), text: stored.text, split: stored.split, document, by, at };
    });
    return { total: all.length, sentences };
  });

/** The excluded sentences that have an id as users see it. */
export function excludedLabelled(project: Project, label: string): number[] {
  const found = sentencesLabelled(project, label).filter(({ state }) => state === 'excluded');
  if (found.length) return found.map(({ id }) => id);
  throw new KiremeError({
    en: `No excluded sentence has the id ${label}, so nothing was changed. List them to see their ids.`,
    ja: `ID が ${label} の除外された文はないため、何も変更していません。一覧で ID を確認してください。`,
  });
}

/** Brings back those of the sentences that are excluded, as one step. Gives how many that was. */
export const bringBack = (project: Project, actor: Actor, sentences: number[]): number =>
  project.write(() => {
    const ids = [...new Set(sentences)].filter((id) => getSentence(project, id).state === 'excluded');
    for (const id of ids) checkClaim(project, actor, id);
    const changes = ids.map((id): Change => ({ cell: 'state', sentence: id, value: 'active' }));
    commit(project, actor, { action: 'include', changes });
    return ids.length;
  });
