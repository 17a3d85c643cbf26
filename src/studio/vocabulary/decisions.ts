// Accepting and rejecting the words of the vocabulary.
import type { Actor } from '../../project/annotators.ts';
import { type DictionaryEntry, findEntry, isRejected, rejectionChange } from '../../project/dictionary.ts';
import { commit } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { addWordFrom } from '../dictionary/words.ts';

/** Those of `words` that have been accepted or rejected. */
export const decidedAmong = (project: Project, words: string[]): string[] =>
  project.read(() => words.filter((word) => findEntry(project, word) ?? isRejected(project, word)));

/** Takes words off the list of new words, as one log entry. */
export const rejectWords = (project: Project, actor: Actor, words: string[]): number | null =>
  commit(project, actor, { action: 'word', changes: words.map(rejectionChange) });

/** Adds a word to the dictionary. The sentence is one that it was found in. */
export const acceptWord = (
  project: Project,
  actor: Actor,
  { sentence, ...entry }: DictionaryEntry & { sentence: number },
): number | null => addWordFrom(project, actor, sentence, entry).entry;
