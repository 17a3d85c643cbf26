import { SEPARATOR, TAG_TABLE, WordFeatures } from '../../../model/networks/tagger/features.ts';
import { type Head, headsOf, type TaggerHeader } from '../../../model/networks/tagger/file.ts';
import { type Random, shuffle } from '../../../text/random.ts';
import { seedNoise } from '../../kernel.ts';
import type { Learner } from '../../core/loop.ts';
import { paceAt } from '../../core/batcher.ts';
import { type Regimen, WindowDescent } from '../window/descent.ts';
import { LearningSums } from '../window/sums.ts';
import { LearningTable, type TableHome, type TableRecipe } from '../window/tables.ts';
import type { Example } from './examples.ts';
import { headsLoss } from './ops.ts';

export interface TagRecipe extends Regimen {
  header: TaggerHeader;
  epochs: number;
  /** Words in a batch. */
  batch: number;
  table: TableRecipe;
}

const GAP: Example = { keys: SEPARATOR, labels: [] };

export class TagLearner implements Learner {
  readonly steps: number;
  readonly epochs: number;
  readonly theta: number;
  readonly network: WindowDescent;
  private readonly batches: Example[][][] = [];
  private readonly heads: Head[];
  private readonly features: WordFeatures;

  /** @param weights The dense weights to start from, in the order of `denseNames`. */
  constructor(
    home: TableHome,
    recipe: TagRecipe,
    runs: Example[][],
    weights: Float32Array[],
    random: Random,
  ) {
    const { kernel, vocabulary } = home;
    const { header } = recipe;
    seedNoise(kernel, random);
    for (let epoch = 0; epoch < recipe.epochs; epoch++) {
      let size = Infinity;
      for (const run of shuffle([...runs], random)) {
        if (size >= recipe.batch) {
          this.batches.push([]);
          size = 0;
        }
        this.batches[this.batches.length - 1].push(run);
        size += run.length + 1;
      }
    }
    this.steps = this.batches.length;
    this.epochs = recipe.epochs;
    this.theta = recipe.table.dropout;
    this.heads = headsOf(header.combinations);

    const keys = kernel.copy(Uint32Array.from(runs.flatMap((run) => run.flatMap(({ keys }) => keys))));
    const table = new LearningTable(home, TAG_TABLE, header.width, recipe.table, keys, random);
    this.features = new WordFeatures(vocabulary, table.table, header.width);
    const sums = new LearningSums(kernel, this.features, [table], recipe.inputDropout);
    this.network = new WindowDescent(sums, header, weights, recipe);
  }

  async step(index: number): Promise<number> {
    const { heads } = this;
    const words = this.batches[index].flatMap((words) => [...words, GAP]);
    const targets = new Int32Array(heads.length * words.length).fill(-1);
    words.forEach(({ labels }, row) =>
      labels.forEach(
        (label, head) => (targets[heads.length * row + head] = heads[head].labels.indexOf(label)),
      ),
    );
    const sizes = heads.map(({ size }) => size);
    this.features.find(words.map(({ keys }) => keys));
    const loss = await this.network.step(words.length, paceAt(index, this.steps), (scores) =>
      headsLoss(scores, targets, sizes),
    );
    return loss / words.filter(({ labels }) => labels.length).length;
  }
}
