export const DIRECTIONS = ['forward', 'backward'] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** The order in which an LSTM takes the cells of several sentences: the first of each, then the second of each, … */
export interface Packing {
  /** Positions among the cells. Within a step the longer sentence comes first. */
  order: Int32Array;
  /** How many sentences each step has. */
  counts: Int32Array;
}

export function packingsOf(cells: Uint32Array): Record<Direction, Packing> {
  const sentences: { start: number; length: number }[] = [];
  let size = 0;
  for (let start = 0, end = 0; start < cells.length; start = ++end) {
    while (cells[end]) end++;
    if (end > start) sentences.push({ start, length: end - start });
    size += end - start;
  }
  sentences.sort((a, b) => b.length - a.length);
  const counts = new Int32Array(sentences[0]?.length ?? 0);
  const [forward, backward] = [new Int32Array(size), new Int32Array(size)];
  for (let step = 0, at = 0; step < counts.length; step++) {
    for (const { start, length } of sentences) {
      if (length <= step) break;
      forward[at] = start + step;
      backward[at++] = start + length - 1 - step;
      counts[step]++;
    }
  }
  return { forward: { order: forward, counts }, backward: { order: backward, counts } };
}

/** The first rows of the character table are the separator's, and an unknown character's of each type. */
export const TYPE_ROWS = 16;

export const typeRowOf = (cell: number): number => cell >>> 16;

/** The characters that have a row of their own. */
export class CharacterRows {
  readonly size: number;
  private readonly rows = new Uint32Array(0x10000);

  /** @param characters The cell of each row after the types'. */
  constructor(readonly characters: Uint32Array) {
    this.size = TYPE_ROWS + characters.length;
    characters.forEach((cell, i) => (this.rows[cell & 0xffff] = TYPE_ROWS + i));
  }

  rowOf(cell: number): number {
    return this.rows[cell & 0xffff] || typeRowOf(cell);
  }

  rowsOf(cells: Uint32Array): Int32Array {
    return Int32Array.from(cells, (cell) => this.rowOf(cell));
  }
}
