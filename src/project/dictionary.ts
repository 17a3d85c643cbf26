import type { Change } from './cells.ts';
import type { Project } from './project.ts';

export interface DictionaryEntry {
  word: string;
  pos?: string;
  /** Added from a dev or test sentence, so nothing that is scored may learn from it. */
  heldOut?: boolean;
}

export const listEntries = (project: Project): DictionaryEntry[] =>
  project
    .all<{ key: string; value: string }>('SELECT key, value FROM dictionary ORDER BY key')
    .map(({ key, value }) => ({ word: key, ...(JSON.parse(value) as Omit<DictionaryEntry, 'word'>) }));

export const entryChange = ({ word, ...rest }: DictionaryEntry): Change => ({
  cell: 'word',
  key: word,
  value: JSON.stringify(rest),
});

export const removalChange = (word: string): Change => ({ cell: 'word', key: word, value: null });

/** Changes whenever the dictionary does. */
export const dictionaryVersion = (project: Project): number =>
  project.value<number | null>(`SELECT max(id) FROM changes WHERE sentence_id IS NULL AND cell = 'word'`) ??
  0;

export function findEntry(project: Project, word: string): { pos?: string } | undefined {
  const value = project.value<string>('SELECT value FROM dictionary WHERE key = ?', word);
  return value === undefined ? undefined : (JSON.parse(value) as { pos?: string });
}
