import type { Actor } from '../../project/annotators.ts';
import {
  type DictionaryEntry,
  entryChange,
  findEntry,
  listEntries,
  removalChange,
} from '../../project/dictionary.ts';
import { commit } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { getSentence } from '../../project/sentences.ts';
import { checkUnsealed } from '../claims.ts';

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
  commit(project, actor, { action: 'word', changes: [removalChange(word)] });

/** Adds words as one log entry. One that is there already changes only if it is given another tag. */
export const addWords = (
  project: Project,
  actor: Actor,
  words: { word: string; pos?: string }[],
): { added: number; retagged: number } =>
  project.write(() => {
    const before = new Map(listEntries(project).map((entry) => [entry.word, entry]));
    const after = new Map<string, DictionaryEntry>();
    for (const { word, pos } of words) {
      const known = after.get(word) ?? before.get(word);
      if (!known || (pos && pos !== known.pos)) after.set(word, { ...known, word, pos });
    }
    commit(project, actor, { action: 'word', changes: [...after.values()].map(entryChange) });
    const retagged = [...after.keys()].filter((word) => before.has(word)).length;
    return { added: after.size - retagged, retagged };
  });

/** Removes words as one log entry. */
export const removeWords = (
  project: Project,
  actor: Actor,
  words: string[],
): { removed: number; absent: string[] } =>
  project.write(() => {
    const absent = words.filter((word) => !findEntry(project, word));
    commit(project, actor, { action: 'word', changes: words.map(removalChange) });
    return { removed: new Set(words).size - new Set(absent).size, absent };
  });
