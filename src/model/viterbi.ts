import { Kernel, type Region } from './kernel.ts';

interface Space {
  kernel: Kernel;
  moves: number;
  scores: Region<Float32Array>;
  marks: Region<Uint8Array>;
  margins: Region<Float32Array>;
  suffixes: number;
}

const USUAL_SIZE = 1 << 14;

/** Finds best paths and margins. Callers fill `scores` and `marks` for a run of sentences, and then decode each. */
export class Viterbi {
  private space: Space;

  /** @param transitions The score of going from label `i` to label `j`, at `4 * i + j`. Only legal moves are read. */
  constructor(private readonly transitions: Float32Array = new Float32Array(16)) {
    this.space = this.allocate(USUAL_SIZE);
  }

  /** Four for each position. */
  get scores(): Float32Array {
    return this.space.scores.view;
  }

  /** The gap after each position: a constraint before `decode`, the best path after it. */
  get marks(): Uint8Array {
    return this.space.marks.view;
  }

  get margins(): Float32Array {
    return this.space.margins.view;
  }

  /** Makes room for `size` positions, and lets go of the room that an earlier long text took. */
  prepare(size: number): void {
    const wanted = Math.max(size, USUAL_SIZE);
    if (wanted !== this.space.marks.length) this.space = this.allocate(wanted);
  }

  /** Decodes the sentence from `start` to `end`, whose last mark must be a cut. */
  decode(start: number, end: number, withMargins: boolean): void {
    const { kernel, moves, suffixes } = this.space;
    const scores = this.space.scores.at + 16 * start;
    const marks = this.space.marks.at + start;
    const count = end - start;
    kernel.run.scoreSuffixes(scores, marks, count, moves, suffixes);
    if (withMargins)
      kernel.run.scoreMargins(scores, marks, count, moves, suffixes, this.space.margins.at + 4 * start);
    kernel.run.traceBest(marks, count, moves, suffixes);
  }

  private allocate(size: number): Space {
    const kernel = new Kernel();
    const moves = [0, 1].flatMap((cut) =>
      [0, 1, 2, 3].map((label) => this.transitions[4 * label + 2 * (label & 1) + cut]),
    );
    return {
      kernel,
      moves: kernel.copy(Float32Array.from(moves)).at,
      scores: kernel.reserve(Float32Array, 4 * size),
      marks: kernel.reserve(Uint8Array, size),
      margins: kernel.reserve(Float32Array, size),
      suffixes: kernel.reserve(Float32Array, 4 * size).at,
    };
  }
}
