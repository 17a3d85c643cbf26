import { CUT_MARK, JOINED_MARK } from '../../../model/cells.ts';
import { sectionOf } from '../../../model/file.ts';
import { loadPaper, SEPARATORS, weightShapes } from '../../../model/networks/paper/emitter.ts';
import { Alphabet, HALF } from '../../../model/networks/paper/symbols.ts';
import type { Random } from '../../../text/random.ts';
import { planBatches } from '../../core/batcher.ts';
import { batchOf, type Example, maskCharacters, sizeOf } from '../../core/examples.ts';
import { bmesLoss } from '../../core/ops.ts';
import { mapShapes } from '../../core/optimiser.ts';
import type { SegmenterLearner, Task } from '../../core/task.ts';
import { DEFAULTS, type PaperValues } from './descriptor.ts';
import { paperScores } from './network.ts';

/** The paper's settings, with Chainer's Adam as it comes. A batch counts sentences. */
const PUBLISHED = { epochs: 100, batch: 100, rate: 0.001, weightOf: () => 1 };
const FINE_TUNING = { ...PUBLISHED, epochs: 20, rate: 0.0003 };
const QUICK_UPDATE = { ...PUBLISHED, epochs: 40, rehearsal: 80, rate: 0.0005 };

function thetaFor({ changed, examples }: Task): number {
  // A quick update must learn its corrections by heart, which masking hinders.
  if (changed) return 0.1;
  // The paper chose 0.25 for its corpora of up to 5,000 sentences, 0.10 for 30,000 and 0.05 for 48,000.
  const theta = 0.25 - 0.2 * Math.log10(sizeOf(examples) / 200_000);
  return Math.round(20 * Math.max(0.05, Math.min(0.25, theta))) / 20;
}

/** Adds how often each label follows another, wherever the three gaps that settle both are decided. */
function countTransitions(examples: Example[], counts: Uint32Array): Uint32Array {
  for (const { marks } of examples) {
    let [cuts, decided] = [0, 0];
    for (const mark of marks) {
      cuts = ((cuts << 1) | +(mark === CUT_MARK)) & 7;
      decided = mark === CUT_MARK || mark === JOINED_MARK ? decided + 1 : 0;
      if (decided >= 3) counts[4 * (cuts >> 1) + (cuts & 3)]++;
    }
  }
  return counts;
}

const normal = (random: Random): number =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

function initialValues([rows, columns = 1]: number[], name: string, { parent, random }: Task): Float32Array {
  const values = new Float32Array(rows * columns);
  if (parent) {
    // A new character starts as the unknown one, which is how the parent read it.
    const old = sectionOf(parent.sections, name, Float32Array);
    return values.map((_, i) => old[i < old.length ? i : i % columns]);
  }
  // The paper does not say how weights start, so they start as in Chainer, which it used.
  if (name === 'b1' || name === 'b2') return values;
  return values.map(() => normal(random) / (name === 'w1' || name === 'w2' ? Math.sqrt(rows) : 1));
}

export function paperLearner(task: Task): SegmenterLearner {
  const recipe = task.changed ? QUICK_UPDATE : task.parent ? FINE_TUNING : PUBLISHED;
  const { theta = thetaFor(task), epochs = recipe.epochs } = task;
  const {
    variant,
    characterWidth = DEFAULTS.characterWidth,
    typeWidth = DEFAULTS.typeWidth,
  } = task.options as PaperValues;
  const network = { kind: 'paper', variant, characterWidth, typeWidth };

  const old = task.parent?.sections;
  const characters = new Set(old && sectionOf(old, 'alphabet', Uint32Array));
  for (const { cells } of task.examples) for (const cell of cells) characters.add(cell);
  const alphabet = new Alphabet(Uint32Array.from(characters));
  const counts = old ? sectionOf(old, 'transitions', Uint32Array).slice() : new Uint32Array(16);
  const sections = { alphabet: alphabet.characters, transitions: countTransitions(task.examples, counts) };
  const shapes = weightShapes(network, characters.size);
  const weights = mapShapes(shapes, (shape, name) => initialValues(shape, name, task));
  const batches = planBatches(task, { ...recipe, epochs }, task.random);
  return {
    network,
    sections,
    options: { variant, characterWidth, typeWidth: typeWidth || undefined },
    steps: batches.length,
    epochs,
    theta,
    shapes,
    usesStockOps: true,
    suitsGpu: true,
    schedule: () => 1,
    initialWeights: () => weights,
    rateOf: () => ({ rate: recipe.rate, decay: 0 }),
    batch(step, random) {
      const { cells, allowed, labelled } = batchOf(batches[step], SEPARATORS);
      const symbols = alphabet.symbolsOf(maskCharacters(cells, theta, random));
      const windows = { allowed: allowed.subarray(4 * HALF, -4 * HALF) };
      return { count: labelled, loss: (weights) => bmesLoss([paperScores(weights, symbols)], windows) };
    },
    emitter: (weights) => loadPaper({ network, sections: { ...sections, ...weights } }),
  };
}
