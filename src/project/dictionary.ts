import type { Change } from './cells.ts';
import type { Project } from './project.ts';

export interface DictionaryEntry {
  word: string;
  pos?: string;
  reading?: string;
  lemma?: string;
  conjugationType?: string;
  /** Added from a dev or test sentence, so nothing that is scored may learn from it. */
  heldOut?: boolean;
  /** The train sentence that it was added from, whose text may yet come to stand in dev or test. */
  sentence?: number;
}

type Listing = Omit<DictionaryEntry, 'word'>;

export const listEntries = (project: Project): DictionaryEntry[] =>
  project
    .tuples<[string, string]>('SELECT key, value FROM dictionary ORDER BY key')
    .map(([word, value]) => ({ word, ...(JSON.parse(value) as Listing) }));

export const dictionaryWords = (project: Project): string[] =>
  project.column('SELECT key FROM dictionary ORDER BY key');

export function findEntry(project: Project, word: string): Listing | undefined {
  const value = project.value<string>('SELECT value FROM dictionary WHERE key = ?', word);
  return value === undefined ? undefined : (JSON.parse(value) as Listing);
}

export const entryChange = ({ word, ...rest }: DictionaryEntry): Change => ({
  cell: 'word',
  key: word,
  value: JSON.stringify(rest),
});

export const removalChange = (word: string): Change => ({ cell: 'word', key: word, value: null });

/** Changes whenever the dictionary does. */
export const dictionaryVersion = (project: Project): number =>
  project.value<number | null>(`SELECT max(id) FROM changes WHERE cell = 'word'`) ?? 0;

/** Keeps a copy of the dictionary's words in step. Each call gives what has changed since the last, and the first all. */
export function followDictionary(project: Project): () => { added: string[]; removed: string[] } {
  let seen: number | undefined;
  const changed = (listed: boolean) =>
    project.column<string>(
      `SELECT DISTINCT key FROM changes c WHERE cell = 'word' AND id > ?
       AND EXISTS (SELECT 1 FROM dictionary WHERE key = c.key) = ?`,
      seen,
      +listed,
    );
  return () =>
    project.read(() => {
      const news =
        seen === undefined
          ? { added: dictionaryWords(project), removed: [] }
          : { added: changed(true), removed: changed(false) };
      seen = dictionaryVersion(project);
      return news;
    });
}

/** The strings that a person said are no words, so that the vocabulary leaves them out. */
export const rejectedWords = (project: Project): string[] => project.column('SELECT key FROM rejections');

export const isRejected = (project: Project, word: string): boolean =>
  project.value('SELECT 1 FROM rejections WHERE key = ?', word) !== undefined;

export const rejectionChange = (word: string): Change => ({ cell: 'rejection', key: word, value: '' });
