import type { Split } from '../text/corpus.ts';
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

const LETTERS: Record<Split, string> = { train: 'r', dev: 'd', test: 't' };
const SPLIT_OF: Record<string, Split> = { r: 'train', d: 'dev', t: 'test' };

/** One letter a sentence, a capital where the split was given: the log's record of a document's splits. */
export const spellPlacements = (placements: { split: Split; given: boolean | number }[]): string =>
  placements.map(({ split, given }) => (given ? LETTERS[split].toUpperCase() : LETTERS[split])).join('');

export function writePlacements(project: Project, documentId: number, letters: string): void {
  placementsOf(project, documentId).forEach((sentence, i) => {
    const lower = letters[i].toLowerCase();
    const given = lower === letters[i] ? 0 : 1;
    if (sentence.split === SPLIT_OF[lower] && sentence.given === given) return;
    project.run(
      'UPDATE sentences SET split = ?, split_given = ? WHERE id = ?',
      SPLIT_OF[lower],
      given,
      sentence.id,
    );
  });
}
