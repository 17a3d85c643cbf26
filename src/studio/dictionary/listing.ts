import { type DictionaryEntry, findEntry, followDictionary } from '../../project/dictionary.ts';
import type { Project } from '../../project/project.ts';
import { fold } from '../../text/fold.ts';

/** For each connection, the dictionary's words and how a search sees them. */
const indexes = new WeakMap<
  Project,
  { folded: Map<string, string>; news: ReturnType<typeof followDictionary> }
>();

function foldedWords(project: Project): Map<string, string> {
  if (!indexes.has(project)) indexes.set(project, { folded: new Map(), news: followDictionary(project) });
  const { folded, news } = indexes.get(project)!;
  const { added, removed } = news();
  for (const word of removed) folded.delete(word);
  for (const word of added) folded.set(word, fold(word));
  return folded;
}

/** The first `count` entries that hold `filter`, and how many do. */
export const findWords = (
  { project }: { project: Project },
  _: unknown,
  { filter, count }: { filter: string; count: number },
): { total: number; matching: number; entries: DictionaryEntry[] } =>
  project.read(() => {
    const all = foldedWords(project);
    const wanted = fold(filter);
    const words: string[] = [];
    for (const [word, folded] of all) if (folded.includes(wanted)) words.push(word);
    // They are nearly in order already, which makes sorting them quick.
    const first = words.sort().slice(0, count);
    const entries = first.map((word) => ({ word, ...findEntry(project, word) }));
    return { total: all.size, matching: words.length, entries };
  });
