import type { WordAttributes } from '../text/corpus.ts';
import type { Gaps } from '../text/gaps.ts';
import type { LayerKind } from '../text/gold.ts';
import { KiremeError } from '../text/message.ts';
import { type Actor, leadOf } from './annotators.ts';
import type { Document, StoredFile } from './documents.ts';
import { commit } from './log.ts';
import { isAlive, thisOwner } from './owner.ts';
import type { Placement } from './placements.ts';
import type { Project } from './project.ts';

export const IMPORT_ROLES = ['gold', 'suggestion', 'raw'] as const;
export type ImportRole = (typeof IMPORT_ROLES)[number];

export interface StoredImport {
  id: number;
  state: 'published' | 'withdrawn';
  label: string;
  role: ImportRole;
  /** JSON. */
  summary: string;
}

export const listImports = (project: Project): StoredImport[] =>
  project.all(`SELECT id, state, label, role, summary FROM imports WHERE state != 'pending' ORDER BY id`);

interface NewFile extends Pick<StoredFile, 'name' | 'format' | 'encoding' | 'newline'> {
  bom: boolean;
  wordSeparator?: string;
  unread?: number;
}

/** What came with a sentence besides its gaps. */
export interface Extras {
  attributes?: WordAttributes[];
  original?: { format: string; lines: string };
}

const pendingImports = (project: Project) =>
  project.all<{ id: number; owner: string }>(`SELECT id, owner FROM imports WHERE state = 'pending'`);

/** The imports whose process died before it could publish them. */
export const deadImports = (project: Project): number[] =>
  pendingImports(project).flatMap(({ id, owner }) => (isAlive(owner) ? [] : id));

/** An import that is being written. Nobody sees any of it until `publish`. */
export class PendingImport {
  readonly id: number;
  private readonly layers = new Map<LayerKind, number>();

  constructor(
    private readonly project: Project,
    label: string,
    role: ImportRole,
    /** Gives whose work it is. It is called on publishing, so that a failed import adds nobody to the team. */
    private readonly annotator: (() => number) | null,
  ) {
    this.id = project.write(() => {
      // Two at once could not see each other's sentences, and might double them.
      if (pendingImports(project).some(({ owner }) => isAlive(owner))) {
        throw new KiremeError({
          en: 'Another import into this project is running. Try again when it has finished.',
          ja: 'このプロジェクトでは別の取り込みが実行中です。終わってからやり直してください。',
        });
      }
      return project.run(
        `INSERT INTO imports (state, label, role, owner) VALUES ('pending', ?, ?, ?)`,
        label,
        role,
        thisOwner(),
      );
    });
  }

  /** Runs the steps that add to it. Their types ensure what the schema checks, which would double an insert's time. */
  write(steps: Iterator<unknown>): void {
    this.project.db.pragma('ignore_check_constraints = ON');
    try {
      this.project.writeInSlices(steps);
    } finally {
      this.project.db.pragma('ignore_check_constraints = OFF');
    }
  }

  addFile(file: NewFile): number {
    return this.project.run(
      'INSERT INTO files (import_id, name, format, encoding, bom, newline, word_separator, unread) VALUES (?, ?, ?, ?, ?, ?, ?, ?)',
      [
        this.id,
        file.name,
        file.format,
        file.encoding,
        +file.bom,
        file.newline,
        file.wordSeparator ?? null,
        file.unread ?? 0,
      ],
    );
  }

  /** @param uidOf Gives a uid for each further copy of the document, for when the first is taken. */
  addDocument(
    file: number,
    { name, genre, content }: Pick<Document, 'name' | 'genre' | 'content'>,
    uidOf: (copy: number) => string,
  ): number {
    let uid = uidOf(0);
    for (let copy = 1; this.project.value('SELECT 1 FROM documents WHERE uid = ?', uid); copy++)
      uid = uidOf(copy);
    return this.project.run(
      'INSERT INTO documents (uid, file_id, name, genre, content) VALUES (?, ?, ?, ?, ?)',
      [uid, file, name, genre, content],
    );
  }

  addSentence(
    document: number,
    file: number,
    ordinal: number,
    { id, text }: { id?: string; text: string },
    { split, given }: Placement,
  ): number {
    return this.project.run(
      `INSERT INTO sentences (import_id, document_id, file_id, ordinal, position, split, split_given, name, text)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      [this.id, document, file, ordinal, ordinal, split, +given, id ?? null, text],
    );
  }

  annotate(sentence: number, kind: LayerKind, gaps: Gaps, { attributes, original }: Extras = {}): void {
    const layer = this.layer(kind);
    this.project.run(
      'REPLACE INTO annotations (sentence_id, layer_id, gaps, attributes) VALUES (?, ?, ?, ?)',
      sentence,
      layer,
      gaps,
      attributes?.length ? JSON.stringify(attributes) : null,
    );
    if (original)
      this.project.run(
        'REPLACE INTO originals VALUES (?, ?, ?, ?)',
        sentence,
        layer,
        original.format,
        original.lines,
      );
  }

  private layer(kind: LayerKind): number {
    let layer = this.layers.get(kind);
    if (layer === undefined) {
      // The lead stands in until then.
      const annotator = kind === 'annotator' ? leadOf(this.project, 'cli').id : null;
      layer = this.project.run(
        'INSERT INTO layers (kind, annotator_id, import_id) VALUES (?, ?, ?)',
        kind,
        annotator,
        this.id,
      );
      this.layers.set(kind, layer);
    }
    return layer;
  }

  publish(actor: Actor, summary: object): void {
    this.project.write(() => {
      this.project.run('UPDATE imports SET summary = ? WHERE id = ?', JSON.stringify(summary), this.id);
      if (this.annotator)
        this.project.run(
          `UPDATE layers SET annotator_id = ? WHERE import_id = ? AND kind = 'annotator'`,
          this.annotator(),
          this.id,
        );
      commit(this.project, actor, {
        action: 'import',
        changes: [{ cell: 'import', key: String(this.id), value: 'published' }],
      });
    });
  }

  discard(): void {
    erase(this.project, this.id);
  }
}

/** Deletes what imports that died left behind. */
export function sweepImports(project: Project): void {
  for (const id of deadImports(project)) erase(project, id);
}

/** Overwrites the text too, which deleted rows would keep. */
function erase(project: Project, id: number): void {
  project.db.pragma('secure_delete = ON');
  try {
    project.writeInSlices(deleteImport(project, id));
  } finally {
    project.db.pragma('secure_delete = OFF');
  }
}

function* deleteImport(project: Project, id: number): Generator<void> {
  const layers = 'SELECT id FROM layers WHERE import_id = @id';
  const files = 'SELECT id FROM files WHERE import_id = @id';
  const sentences = `SELECT id FROM sentences WHERE split IN ('train', 'dev', 'test') AND import_id = @id`;
  const annotations = `SELECT sentence_id, layer_id FROM annotations WHERE layer_id IN (${layers}) ORDER BY 2, 1 LIMIT 500`;
  while (project.get(annotations, { id })) {
    project.run(`DELETE FROM originals WHERE (sentence_id, layer_id) IN (${annotations})`, { id });
    project.run(`DELETE FROM annotations WHERE (sentence_id, layer_id) IN (${annotations})`, { id });
    yield;
  }
  while (project.get(sentences, { id })) {
    project.run(`DELETE FROM sentences WHERE id IN (${sentences} LIMIT 500)`, { id });
    yield;
  }
  project.run(`DELETE FROM documents WHERE file_id IN (${files})`, { id });
  for (const table of ['files', 'layers', 'fingerprints'])
    project.run(`DELETE FROM ${table} WHERE import_id = @id`, { id });
  project.run('DELETE FROM imports WHERE id = ?', id);
}

/** How many of an import's sentences have been worked on since, by a person or by another import. */
export const countLaterWork = (project: Project, id: number): number =>
  project.value(
    `SELECT count(*) FROM (
       SELECT a.sentence_id AS id FROM live_layers l CROSS JOIN annotations a ON a.layer_id = l.id WHERE l.import_id IS NOT @id
       UNION SELECT sentence_id FROM marks WHERE kind = 'flag'
       UNION SELECT successor_id FROM successions
     ) worked CROSS JOIN sentences s ON s.id = worked.id WHERE s.import_id = @id AND s.state != 'retired'`,
    { id },
  )!;
