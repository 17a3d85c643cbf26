import type { Actor } from '../../project/annotators.ts';
import { entryChange } from '../../project/dictionary.ts';
import { commit } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { getSentence } from '../../project/sentences.ts';
import { checkUnsealed } from '../team/claims.ts';

/** Adds a word to the project's dictionary. `sentence` is where it was found, if anywhere. */
export function addWord(
  project: Project,
  actor: Actor,
  { word, pos, sentence }: { word: string; pos?: string; sentence?: number },
): void {
  if (sentence !== undefined) checkUnsealed(project, sentence);
  const heldOut = sentence !== undefined && getSentence(project, sentence).split !== 'train';
  commit(project, actor, {
    action: 'word',
    changes: [entryChange({ word, pos, heldOut: heldOut || undefined })],
  });
}

/** Gives the log entry, or null if the word was not there. */
export const removeWord = (project: Project, actor: Actor, word: string): number | null =>
  commit(project, actor, { action: 'word', changes: [{ cell: 'word', key: word, value: null }] });
