import { TYPE_BITS, writeCells } from '../../cells.ts';

// The paper's network reads a symbol for each cell: a row of the character table times 8, plus one of eight types.

export const WINDOW = 5;
/** How far a window reaches either way, and so how many marks stand before and after a sentence. */
export const HALF = (WINDOW - 1) / 2;
export const TYPE_COUNT = 8;

/** Samples of the first five types: hiragana, katakana, kanji, digits and letters. */
const SAMPLES = ['あ', 'アー', '漢一', '1', 'a'];
const OTHER = SAMPLES.length;
/** The character table begins with the unknown character, then the marks of a sentence's start and of its end. */
export const RESERVED_ROWS = 3;
const START = 1 * TYPE_COUNT + OTHER + 1;
const END = 2 * TYPE_COUNT + OTHER + 2;

export const rowOf = (symbol: number): number => Math.floor(symbol / TYPE_COUNT);
/** This is also the symbol of an unknown character of the same type. */
export const typeOf = (symbol: number): number => symbol % TYPE_COUNT;

export class Alphabet {
  /** The paper's type for each of the finer ones that cells carry. */
  private readonly types = new Uint8Array(256).fill(OTHER);
  private readonly rows = new Map<number, number>();

  /** @param characters The cell of each row after the reserved ones. */
  constructor(readonly characters: Uint32Array) {
    SAMPLES.forEach((sample, type) => {
      const cells = new Uint32Array(sample.length);
      writeCells(sample, cells, 0);
      for (const cell of cells) this.types[(cell & TYPE_BITS) >> 16] = type;
    });
    characters.forEach((cell, i) => this.rows.set(cell, RESERVED_ROWS + i));
  }

  /** Sentences lie four separators apart: the first two end one sentence, and the others start the next. */
  symbolsOf(cells: Uint32Array): Int32Array {
    const symbols = new Int32Array(cells.length);
    let since = HALF;
    for (let i = 0; i < cells.length; i++) {
      const cell = cells[i];
      since = cell ? 0 : since + 1;
      if (cell) symbols[i] = (this.rows.get(cell) ?? 0) * TYPE_COUNT + this.types[(cell & TYPE_BITS) >> 16];
      else symbols[i] = since > HALF ? START : END;
    }
    return symbols;
  }
}
