import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { toPlain, writeCells } from '../../model/cells.ts';
import type { PreparedText } from '../request.ts';

// Pretraining reads its text from a file of cells, so that it can take it in any order without holding it in memory.

/** A longer sentence is cut, since a gradient goes back through the whole of it. */
const LONGEST = 192;
/** Cells in a block. A block holds the sentences that begin in it. */
export const BLOCK_CELLS = 384;
const BUFFER_CELLS = 1 << 18;

export class TextWriter {
  private readonly file: number;
  private readonly hash = createHash('sha256');
  private readonly counts = new Float64Array(0x10000);
  private readonly cells = new Uint32Array(0x10000);
  private readonly buffer = new Uint32Array(BUFFER_CELLS);
  private sentence = new Uint32Array(LONGEST);
  private used = 0;
  private size = 0;
  private sentences = 0;

  constructor(private readonly path: string) {
    this.file = openSync(path, 'w');
  }

  add(text: string): void {
    if (text.length > this.sentence.length) this.sentence = new Uint32Array(text.length);
    const { sentence, buffer } = this;
    const length = writeCells(toPlain(text).text, sentence, 0);
    for (let start = 0; start < length; start += LONGEST) {
      if (this.used + LONGEST >= BUFFER_CELLS) this.flush();
      for (let i = start; i < Math.min(length, start + LONGEST); i++) {
        const cell = (buffer[this.used++] = sentence[i]);
        this.cells[cell & 0xffff] = cell;
        this.counts[cell & 0xffff]++;
      }
      buffer[this.used++] = 0;
      this.sentences++;
    }
  }

  finish(): PreparedText {
    this.flush();
    const { path, size, sentences } = this;
    const frequencies: PreparedText['frequencies'] = [];
    this.counts.forEach((count, code) => count && frequencies.push([this.cells[code], count]));
    frequencies.sort((a, b) => b[1] - a[1]);
    return { path, size, sentences, frequencies, fingerprint: this.hash.digest('hex').slice(0, 16) };
  }

  close(): void {
    closeSync(this.file);
  }

  private flush(): void {
    const bytes = new Uint8Array(this.buffer.buffer, 0, 4 * this.used);
    writeFileSync(this.file, bytes);
    this.hash.update(bytes);
    this.size += this.used;
    this.used = 0;
  }
}

const MOST_HELD_OUT = 64;

export class TextReader {
  /** The numbers of the blocks for measuring, which are spread evenly, and of those for training. */
  readonly heldOut: number[] = [];
  readonly training: number[] = [];
  private readonly file: number;

  constructor({ path, size }: PreparedText) {
    // The sentences that begin in the last, partial block are left out, so that no block is empty.
    const blocks = Math.floor(size / BLOCK_CELLS);
    const interval = Math.max(20, Math.ceil(blocks / MOST_HELD_OUT));
    for (let block = 0; block < blocks; block++)
      (block % interval ? this.training : this.heldOut).push(block);
    this.file = openSync(path, 'r');
    // It is the corpus's text, and must not outlive the process, however that ends.
    rmSync(path);
  }

  close(): void {
    closeSync(this.file);
  }

  /** The sentences of some blocks, between separators. */
  read(blocks: number[]): Uint32Array {
    const cells = new Uint32Array(1 + blocks.length * (BLOCK_CELLS + LONGEST));
    let used = 1;
    for (const block of blocks) {
      const start = BLOCK_CELLS * block;
      // The cell before the block says whether a sentence begins with it.
      const around = new Uint32Array(1 + BLOCK_CELLS + LONGEST);
      readSync(this.file, start ? around : around.subarray(1), { position: 4 * Math.max(0, start - 1) });
      const sentences = around.subarray(around.indexOf(0) + 1, around.indexOf(0, BLOCK_CELLS) + 1);
      cells.set(sentences, used);
      used += sentences.length;
    }
    return cells.subarray(0, used);
  }
}
