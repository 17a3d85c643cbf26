// Accepting and rejecting the words of the vocabulary.
import type { Actor } from '../../project/annotators.ts';
import { type DictionaryEntry, findEntry, isRejected, rejectionChange } from '../../project/dictionary.ts';
import { commit } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { addWordFrom } from '../dictionary/words.ts';

export type WordState = 'accepted' | 'rejected' | 'open';

export const statesOf = (project: Project, words: string[]): WordState[] =>
  project.read(() =>
    words.map((word) => (findEntry(project, word) ? 'accepted' : isRejected(project, word) ? 'rejected' : 'open')),
  );

/** Takes words off the list of new words, or puts them back, as one log entry. */
export const setRejected = (project: Project, actor: Actor, words: string[], rejected = true): number | null =>
  commit(project, actor, { action: 'word', changes: words.map((word) => rejectionChange(word, rejected)) });

/** Adds a word to the dictionary. The sentence is one that it was found in. */
export const acceptWord = (
  project: Project,
  actor: Actor,
  { sentence, ...entry }: DictionaryEntry & { sentence: number },
): number | null => addWordFrom(project, actor, sentence, entry).entry;
