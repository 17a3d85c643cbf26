// The project's dictionary, as it goes into a model file and comes back out of one.
import { decodeModel, encodeModel } from '../../model/file.ts';
import { carriedWords, withWords } from '../../model/recipe.ts';
import type { ListedWord } from '../../model/types.ts';
import { type DictionaryEntry, dictionaryWords, listEntries } from '../../project/dictionary.ts';
import type { Project } from '../../project/project.ts';

export const toListedWord = ({ heldOut: _, sentence: __, ...word }: DictionaryEntry): ListedWord => word;

export const projectWords = (project: Project): ListedWord[] => listEntries(project).map(toListedWord);

/** The file of a model that analyses as this one does in the project. The project's entry for a word prevails. */
export function withProjectWords(project: Project, bytes: Uint8Array): Uint8Array {
  const own = projectWords(project);
  if (!own.length) return bytes;
  const file = decodeModel(bytes);
  const words = new Map([...carriedWords(file.sections), ...own].map((entry) => [entry.word, entry]));
  return encodeModel({ ...file, sections: withWords(file.sections, [...words.values()]) });
}

/**
 * A file that comes back to a project gives up the words that the project lists. They act there anyway, can be
 * removed there, and must stay out of scores, since some may be from test.
 */
export function withoutProjectWords(project: Project, bytes: Uint8Array): Uint8Array {
  const file = decodeModel(bytes);
  const carried = carriedWords(file.sections);
  const own = new Set(carried.length ? dictionaryWords(project) : []);
  const others = carried.filter(({ word }) => !own.has(word));
  return others.length === carried.length
    ? bytes
    : encodeModel({ ...file, sections: withWords(file.sections, others) });
}
