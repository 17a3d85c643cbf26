import { type Split, SPLITS } from '../text/corpus.ts';
import type { Project } from './project.ts';
import type { SentenceState } from './sentences.ts';

export interface Document {
  id: number;
  uid: string;
  /** The file's own id. */
  name: string | null;
  genre: string | null;
  content: string;
  fileId: number;
  fileName: string;
  /** The import that brought it. */
  source: number;
}

export interface StoredFile {
  id: number;
  source: number;
  name: string;
  format: string;
  encoding: string;
  bom: 0 | 1;
  newline: string;
}

/** The name that users see, and that id lists use. */
export const titleOf = (document: Document): string => document.name ?? document.fileName;

const SELECT = `
  SELECT d.id, d.uid, d.name, d.genre, d.content, f.id AS fileId, f.name AS fileName, f.import_id AS source
  FROM documents d JOIN files f ON f.id = d.file_id JOIN imports i ON i.id = f.import_id AND i.state = 'published'`;

export const listDocuments = (project: Project): Document[] => project.all(`${SELECT} ORDER BY d.id`);

export const getDocument = (project: Project, id: number): Document =>
  project.get(`${SELECT} WHERE d.id = ?`, id)!;

export const searchDocuments = (project: Project, query: string, limit: number): Document[] =>
  project.all(
    `${SELECT} WHERE instr(lower(coalesce(d.name, f.name)), lower(?)) ORDER BY d.id LIMIT ?`,
    query,
    limit,
  );

export const countDocuments = (project: Project): number =>
  project.value(`SELECT count(*) FROM (${SELECT})`)!;

export const listFiles = (project: Project): StoredFile[] =>
  project.all(
    `SELECT f.id, f.import_id AS source, f.name, f.format, f.encoding, f.bom, f.newline
     FROM files f JOIN imports i ON i.id = f.import_id AND i.state = 'published' ORDER BY f.id`,
  );

/** Where a sentence went, and whether the user said so or Kireme dealt it. */
export interface Placement {
  split: Split;
  given: boolean;
}

export interface PlacedSentence {
  id: number;
  ordinal: number;
  name: string | null;
  state: SentenceState;
  split: Split;
  given: 0 | 1;
}

/** Every sentence that a document ever had, in reading order. */
export const placementsOf = (project: Project, documentId: number): PlacedSentence[] =>
  project.all(
    'SELECT id, ordinal, name, state, split, split_given AS given FROM sentences WHERE document_id = ? ORDER BY position, id',
    documentId,
  );

const PLACEMENTS: Placement[] = SPLITS.flatMap((split) => [false, true].map((given) => ({ split, given })));
const LETTERS = 'rRdDtT';

/** One letter a sentence, a capital where the split was given: the log's record of a document's splits. */
export const spellPlacements = (placements: { split: Split; given: boolean | number }[]): string =>
  placements.map(({ split, given }) => LETTERS[2 * SPLITS.indexOf(split) + +given]).join('');

/** `spellPlacements` of what is stored, without making an object for each sentence. */
export const storedPlacements = (project: Project, documentId: number): string =>
  spellPlacements(
    project
      .column<number>(
        `SELECT 2 * (split = 'dev') + 4 * (split = 'test') + split_given FROM sentences WHERE document_id = ? ORDER BY position, id`,
        documentId,
      )
      .map((code) => PLACEMENTS[code]),
  );

export function writePlacements(project: Project, documentId: number, letters: string): void {
  const stored = storedPlacements(project, documentId);
  const ids = project.column<number>(
    'SELECT id FROM sentences WHERE document_id = ? ORDER BY position, id',
    documentId,
  );
  ids.forEach((id, i) => {
    if (letters[i] === stored[i]) return;
    const { split, given } = PLACEMENTS[LETTERS.indexOf(letters[i])];
    project.run('UPDATE sentences SET split = ?, split_given = ? WHERE id = ?', split, +given, id);
  });
}
