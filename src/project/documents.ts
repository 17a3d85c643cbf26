import type { Project } from './project.ts';

export interface Document {
  id: number;
  uid: string;
  /** The file's own id. */
  name: string | null;
  genre: string | null;
  content: string;
  fileId: number;
  fileName: string;
  /** It is a table's row, which never lies in two splits. */
  isRow: 0 | 1;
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
  wordSeparator: string | null;
  /** How many places in it could not be read. */
  unread: number;
}

/** The name that users see, and that id lists use. */
export const titleOf = (document: Document): string => document.name ?? document.fileName;

const SELECT = `
  SELECT d.id, d.uid, d.name, d.genre, d.content, f.id AS fileId, f.name AS fileName, f.import_id AS source,
    EXISTS (SELECT 1 FROM tables WHERE file_id = f.id) AS isRow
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

/** The documents whose sentences lie in more than one split. */
export const dividedDocuments = (project: Project): number[] =>
  project.column(
    'SELECT document_id FROM live_sentences GROUP BY document_id HAVING min(split) != max(split)',
  );

export const listFiles = (project: Project): StoredFile[] =>
  project.all(
    `SELECT f.id, f.import_id AS source, f.name, f.format, f.encoding, f.bom, f.newline, f.word_separator AS wordSeparator, f.unread
     FROM files f JOIN imports i ON i.id = f.import_id AND i.state = 'published' ORDER BY f.id`,
  );
