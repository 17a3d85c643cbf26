import type { Actor } from '../../project/annotators.ts';
import { type DictionaryEntry, entryChange, findEntry, removalChange } from '../../project/dictionary.ts';
import { commit } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { getSentence } from '../../project/sentences.ts';
import { faultOfWord, trimmedWord } from '../../text/dictionary-word.ts';
import { KiremeError, located } from '../../text/message.ts';
import { checkUnsealed } from '../claims.ts';

export interface Added {
  added: number;
  /** Words that were listed, and got another tag, reading or lemma. */
  retagged: number;
  /** Words that were listed just so, or given twice. */
  known: number;
  /** The log entry, or null if nothing changed. */
  entry: number | null;
}

function checked(typed: string): string {
  const word = trimmedWord(typed);
  const fault = faultOfWord(word);
  if (fault) throw new KiremeError(located(typed, fault));
  return word;
}

/** Adds words as one log entry. A listed word keeps each field that is not given, and of two equal words the first counts. */
export const addWords = (project: Project, actor: Actor, words: DictionaryEntry[]): Added =>
  project.write(() => {
    const seen = new Set<string>();
    let added = 0;
    const changes = words.flatMap(({ word: typed, ...fields }) => {
      const word = checked(typed);
      if (seen.size === seen.add(word).size) return [];
      const listed = findEntry(project, word);
      const given = Object.entries(fields).filter(([, value]) => value);
      if (listed && given.every(([field, value]) => listed[field as keyof typeof listed] === value))
        return [];
      added += +!listed;
      return entryChange({ word, ...listed, ...Object.fromEntries(given) });
    });
    const entry = commit(project, actor, { action: 'word', changes });
    return { added, retagged: changes.length - added, known: words.length - changes.length, entry };
  });

/** Adds a word that was found in a sentence. One sentence is no reason to change what is listed already. */
export const addWordFrom = (
  project: Project,
  actor: Actor,
  sentence: number,
  entry: Omit<DictionaryEntry, 'heldOut' | 'sentence'>,
): Added =>
  project.write(() => {
    checkUnsealed(project, sentence);
    if (findEntry(project, checked(entry.word))) return { added: 0, retagged: 0, known: 1, entry: null };
    const origin = getSentence(project, sentence).split === 'train' ? { sentence } : { heldOut: true };
    return addWords(project, actor, [{ ...entry, ...origin }]);
  });

/** Removes words as one log entry. */
export const removeWords = (
  project: Project,
  actor: Actor,
  words: string[],
): { removed: number; absent: string[]; entry: number | null } =>
  project.write(() => {
    const absent = words.filter((word) => !findEntry(project, word));
    const entry = commit(project, actor, { action: 'word', changes: words.map(removalChange) });
    return { removed: new Set(words).size - new Set(absent).size, absent, entry };
  });
