import type { Tags } from '../../../text/corpus.ts';
import { tiled } from '../../fixed.ts';
import type { Kernel, Region } from '../../kernel.ts';
import { BLOCK } from '../../lexicon.ts';
import { PRODUCT_SCALE, toFixed } from '../window/layers.ts';
import { type Head, headsOf, type Labels, toTags } from './file.ts';

/** A tagger's output layer: from each word's last activations to a combination of labels that training saw. */
export class Heads {
  private readonly heads: Head[];
  /** Padded to whole tiles. */
  private readonly columns: number;
  private readonly weights: number;
  private readonly bias: number;
  /** A row for each word of the last block. */
  readonly scores: Region<Float32Array>;
  /** For each head and word, the column with the highest score. */
  private readonly best: Region<Int32Array>;
  /** Each combination with its column in each head, under a number made of those columns. */
  private readonly combinations = new Map<number, { columns: number[]; tags: Tags }>();

  constructor(
    private readonly kernel: Kernel,
    combinations: Labels[],
    private readonly width: number,
    [weights, bias]: Float32Array[],
  ) {
    this.heads = headsOf(combinations);
    const columns = (this.columns = tiled(bias.length));
    const padded = new Float32Array(width * columns);
    for (let row = 0; row < width; row++)
      padded.set(weights.subarray(row * bias.length, (row + 1) * bias.length), row * columns);
    this.weights = kernel.copy(toFixed(padded, columns)).at;
    const labelled = new Float32Array(columns).fill(-Infinity);
    for (const { start, labels } of this.heads)
      labelled.set(bias.subarray(start, start + labels.length), start);
    this.bias = kernel.copy(labelled).at;
    this.scores = kernel.reserve(Float32Array, BLOCK * columns);
    this.best = kernel.reserve(Int32Array, BLOCK * this.heads.length);
    for (const labels of combinations) {
      const own = this.heads.map((head, i) => head.start + head.labels.indexOf(labels[i]));
      this.combinations.set(
        own.reduce((sum, column) => sum * columns + column),
        { columns: own, tags: toTags(labels) },
      );
    }
  }

  /** Scores the `count` words whose activations lie at `hidden`. */
  score(hidden: number, count: number): void {
    const { columns, scores, width } = this;
    const { run } = this.kernel;
    run.multiplyFixed(scores.at, hidden, width, this.weights, count, columns, width, 1 / PRODUCT_SCALE);
    this.heads.forEach(({ start, size }, i) =>
      run.bestColumns(
        scores.at,
        count,
        columns,
        this.bias,
        start,
        start + size,
        this.best.at + 4 * BLOCK * i,
      ),
    );
  }

  /** The combination with the highest sum of scores, which is nearly always each head's own best. */
  tagsOf(word: number): Tags {
    const best = this.best.view;
    let number = 0;
    for (let head = 0; head < this.heads.length; head++)
      number = number * this.columns + best[BLOCK * head + word];
    const agreed = this.combinations.get(number);
    if (agreed) return agreed.tags;
    const row = this.scores.view.subarray(word * this.columns);
    let highest = { score: -Infinity, tags: {} };
    for (const { columns, tags } of this.combinations.values()) {
      let score = 0;
      for (const column of columns) score += row[column];
      if (score > highest.score) highest = { score, tags };
    }
    return highest.tags;
  }
}
