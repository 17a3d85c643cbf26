// Model files in pieces, so that storing one never holds the write lock for long, and equal sections are stored once.
import { createHash } from 'node:crypto';
import type { Project } from './project.ts';

/** A run's own model, or the model file that its line of training began with. */
export type ModelRole = 'model' | 'start';

/** Where a section lies in its file. */
export interface Extent {
  start: number;
  end: number;
}

const PIECE_BYTES = 1 << 19;
/** A smaller section stays with its neighbours, since a row of its own would save nothing. */
const LEAST_SHARED = 1 << 13;
const NO_BYTES = Buffer.alloc(0);

/** Pieces begin where a section does, so that they are equal wherever in a file the section lies. */
function* piecesOf(bytes: Uint8Array, sections: Extent[]): Generator<[Uint8Array, isShared: boolean]> {
  let at = 0;
  function* upTo(end: number, isShared: boolean): Generator<[Uint8Array, boolean]> {
    for (; at < end; at = Math.min(end, at + PIECE_BYTES))
      yield [bytes.subarray(at, Math.min(end, at + PIECE_BYTES)), isShared];
  }
  for (const { start, end } of sections) {
    if (end - start < LEAST_SHARED) continue;
    yield* upTo(start, false);
    yield* upTo(end, true);
  }
  yield* upTo(bytes.length, false);
}

const sharedId = (project: Project, hash: string, piece: Uint8Array): number =>
  project.value<number>('SELECT id FROM shared_pieces WHERE hash = ?', hash) ??
  project.run('INSERT INTO shared_pieces (hash, bytes) VALUES (?, ?)', hash, piece);

/** @param sections In the order of the file. */
export function saveModel(
  project: Project,
  run: number,
  bytes: Uint8Array,
  sections: Extent[] = [],
  role: ModelRole = 'model',
): void {
  // Hashing comes first, so that it does not hold the write lock.
  const pieces = Array.from(piecesOf(bytes, sections), ([piece, isShared]) => ({
    piece,
    hash: isShared ? createHash('sha256').update(piece).digest('base64') : null,
  }));
  function* steps() {
    for (const [place, { piece, hash }] of pieces.entries()) {
      const stored = hash ? [NO_BYTES, sharedId(project, hash, piece)] : [piece, null];
      yield project.run(`INSERT INTO ${role}_pieces VALUES (?, ?, ?, ?)`, run, place, ...stored);
    }
  }
  project.writeInSlices(steps());
}

export function modelBytes(project: Project, run: number, role: ModelRole = 'model'): Uint8Array | null {
  const pieces = project.column<Buffer>(
    `SELECT coalesce(s.bytes, p.bytes) FROM ${role}_pieces p LEFT JOIN shared_pieces s ON s.id = p.shared
     WHERE p.run_id = ? ORDER BY p.piece`,
    run,
  );
  return pieces.length ? Buffer.concat(pieces) : null;
}

/** Frees the space that no other model needs. The run's record stays. */
export function deleteModel(project: Project, run: number): void {
  project.write(() => {
    project.run('DELETE FROM model_pieces WHERE run_id = ?', run);
    project.run('DELETE FROM start_pieces WHERE run_id = ?', run);
  });
}
