import { CUT, type Gaps, JOINED, lengthOf, unknownGaps, withGap } from '../text/gaps.ts';
import { Kernel } from './kernel.ts';
import { checked, errorOf, Status } from './status.ts';
import type { Alternative, Analysis, Emitter } from './types.ts';

// Bytes that UTF-8 never has: see docs/engine.md.
const DECISIONS = 0xfe;
const END_OF_TEXT = 0xff;
/** In UTF-16 units. The arrays for so many stay in the processor's cache. */
const BATCH = 1 << 14;

const encoder = new TextEncoder();
const utf8 = new TextDecoder();

/** The places at which to divide texts into batches, from 0 to their number. */
export function batchEnds(texts: readonly string[]): number[] {
  const ends = [0];
  for (let i = 0, size = 0; i < texts.length; i++) {
    size += texts[i].length + 4;
    if (i + 1 < texts.length && size + texts[i + 1].length < BATCH) continue;
    ends.push(i + 1);
    size = 0;
  }
  return ends;
}

/** An instance of the engine, as far as it finds best paths, margins and alternatives. */
export class Decoder extends Kernel {
  private emitter?: Emitter;

  /** @param emitter A network that runs in JavaScript. */
  constructor(emitter?: Emitter) {
    super();
    if (emitter) this.useEmitter(emitter);
  }

  protected useEmitter(emitter: Emitter): void {
    this.emitter = emitter;
    this.run.useHostNetwork(emitter.separators, emitter.transitions ? this.copy(emitter.transitions).at : 0);
  }

  /** Makes these the texts that the next routine works on. */
  read(texts: readonly string[], decided?: readonly (Gaps | undefined)[]): void {
    const { run, emitter } = this;
    let room = 0;
    for (const { length } of texts) room += (decided ? 4 : 3) * length + 2;
    const at = run.input(room);
    if (!at) throw errorOf(Status.TooLarge);
    const bytes = this.bytesAt(at, room);
    let size = 0;
    for (let i = 0; i < texts.length; i++) {
      size += encoder.encodeInto(texts[i], size ? bytes.subarray(size) : bytes).written;
      const gaps = decided?.[i];
      if (gaps !== undefined) {
        if (gaps.length !== Math.max(0, lengthOf(texts[i]) - 1))
          throw new RangeError('There must be one decision for each gap between code points.');
        bytes[size++] = DECISIONS;
        size += encoder.encodeInto(gaps, bytes.subarray(size)).written;
      }
      bytes[size++] = END_OF_TEXT;
    }
    checked(run.readInput(size));
    if (!emitter) return;
    for (let count; (count = run.nextBlock());) {
      const cells = new Uint32Array(this.buffer, run.blockCells(), count);
      emitter.score(cells, new Float32Array(this.buffer, run.blockScores(), 4 * count));
    }
  }

  /** What a routine wrote, given the size that it returned. It is valid until the next call. */
  output(size: number): Uint8Array {
    return this.bytesAt(this.run.outputAt(), checked(size));
  }

  cutAll(texts: readonly string[]): Gaps[] {
    const all: Gaps[] = [];
    const ends = batchEnds(texts);
    for (let i = 1; i < ends.length; i++) {
      this.read(texts.slice(ends[i - 1], ends[i]));
      for (const gaps of utf8.decode(this.output(this.run.writeGaps())).split('\n', ends[i] - ends[i - 1]))
        all.push(gaps);
    }
    return all;
  }

  /** A line of UTF-8 for each text, with a space between its words. It is valid until the next call. */
  spaced(texts: readonly string[]): Uint8Array {
    this.read(texts);
    return this.output(this.run.writeSpaced());
  }

  analyse(text: string, decided?: Gaps): Analysis {
    this.read([text], decided === undefined ? decided : [decided]);
    const bytes = this.output(this.run.writeMargins());
    // Each gap has a float and a mark.
    const count = bytes.length / 5;
    const margins = new Float32Array(bytes.buffer, bytes.byteOffset, count).slice();
    let margin = Infinity;
    for (let i = 0; i < count; i++) if (margins[i] < margin) margin = margins[i];
    return { gaps: utf8.decode(bytes.subarray(4 * count)), margins, margin };
  }

  /**
   * The second best path of any set of paths flips the set's smallest margin. That gap splits the set in two, each
   * half with a known best path, so every further alternative costs two decodings (Nilsson's method).
   */
  alternatives(text: string, count: number, decided = unknownGaps(text)): Alternative[] {
    const solve = (fixed: Gaps, cost: number) => ({ fixed, cost, ...this.analyse(text, fixed) });
    const sets = [solve(decided, 0)];
    while (sets.length < count) {
      const set = sets.reduce((a, b) => (b.cost + b.margin < a.cost + a.margin ? b : a));
      if (set.margin === Infinity) break;
      const gap = set.margins.indexOf(set.margin);
      const [same, other] = set.gaps[gap] === CUT ? ([CUT, JOINED] as const) : ([JOINED, CUT] as const);
      sets.push(solve(withGap(set.fixed, gap, other), set.cost + set.margin));
      Object.assign(set, solve(withGap(set.fixed, gap, same), set.cost));
    }
    return sets.slice(0, Math.max(0, count)).map(({ gaps, cost }) => ({ gaps, cost }));
  }
}
