// Learns the weights that choose among a word's tags and rows. The kernel drafts the options and extracts the features.
import { Kernel } from '../../model/kernel.ts';
import type { Sections } from '../../model/file.ts';
import { ROWS, type RowsHeader } from '../../model/rows/sections.ts';
import type { Random } from '../../text/random.ts';
import { Decisions, learn, type LinearSettings } from '../linear/learner.ts';
import { readWeights, WEIGHT_SCALE, weightSections } from '../linear/weights.ts';
import type { GoldTable } from './gold-table.ts';
import type { GoldWords } from './gold-words.ts';

/** As in the kernel's rows/sources.ts and rows/tag-set.ts. */
const WEIGHTS = 1 << 20;
const LABELS = 4096;
const MOST_WORDS = 256;
const FOLDS = 10;

/** The rates are those of the kernel's `Learning`: evidence, general, lexical, and the project's own gold. */
export const FROM_SCRATCH: Omit<LinearSettings, 'random'> = {
  epochs: 4,
  rates: [0.1, 0.12, 0.16, 0.1],
  handicap: 2,
  damping: 0.5,
};
/** What all words share moves little, so that one word's correction leaves the others alone. */
export const FINE_TUNING: Omit<LinearSettings, 'random'> = {
  epochs: 4,
  rates: [0.02, 0.03, 0.15, 0.1],
  damping: 1,
};

/** Comes last, and moves only a word's own weights, so that even one correction outweighs all that was inherited. */
const MEMORISING: Omit<LinearSettings, 'random'> = { epochs: 4, rates: [0, 0, 0.3, 0], damping: 1 };

/** Sentences to learn from, and the table that has counted them. */
export interface CountedGold {
  name: string;
  table: GoldTable;
  sentences: GoldWords[];
  /** Also learns them as the model will see them again, so that it repeats what it was told. */
  rehearsed: GoldWords[];
}

/** Neighbours stay together, since a document repeats its words. */
function foldsOf(sentences: GoldWords[]): GoldWords[][] {
  const folds = Array.from(
    { length: Math.min(FOLDS, Math.ceil(Math.sqrt(sentences.length))) },
    (): GoldWords[] => [],
  );
  const run = Math.min(50, Math.ceil(sentences.length / folds.length / 4));
  sentences.forEach((sentence, i) => folds[Math.floor(i / run) % folds.length].push(sentence));
  return folds;
}

class Recorder {
  private readonly kernel = new Kernel();

  constructor(
    private readonly header: RowsHeader,
    sections: Sections,
    weights: Float32Array,
  ) {
    const { kernel } = this;
    const rounded = kernel.reserve(Int8Array, WEIGHTS + LABELS);
    const { view } = rounded;
    for (let i = 0; i < WEIGHTS; i++) view[i] = weights[i] * WEIGHT_SCALE;
    const tags = kernel.copy(sections[ROWS.tags] as Uint8Array).at;
    kernel.run.setRowSettings(header.fields, header.script, header.letters, header.symbols, tags, rounded.at);
    for (const { name } of header.tables) this.use(name, sections[name] as Uint8Array);
  }

  use(name: string, table: Uint8Array): void {
    const { kernel, header } = this;
    const slot = header.tables.findIndex((other) => other.name === name);
    kernel.run.setRowTable(slot, kernel.copy(table).at, header.tables[slot].kind);
    kernel.run.forgetRowEntries();
  }

  record(sentences: readonly GoldWords[], ...into: Decisions[]): void {
    const { kernel } = this;
    for (const { rows } of sentences) {
      for (let start = 0; start < rows.length; start += MOST_WORDS) {
        const lines = rows.slice(start, start + MOST_WORDS).map(({ line }) => line);
        const at = kernel.run.recordRowChoices(...kernel.pass(Buffer.concat(lines)));
        const recorded = kernel.regionAt(Int32Array, at + 4, kernel.regionAt(Int32Array, at, 1).view[0]).view;
        for (const decisions of into) decisions.add(recorded);
      }
    }
  }
}

/**
 * Each sentence is learnt with a table that has not counted it. Else gold would always have the answer, and the model
 * would learn nothing about the words of new text.
 * @param parent Has the weights to start from, if any.
 */
export function learnWeights(
  { header, sections, parent }: { header: RowsHeader; sections: Sections; parent: Sections },
  gold: CountedGold[],
  settings: Omit<LinearSettings, 'random'>,
  random: Random,
): Sections {
  const weights = readWeights(parent, ROWS.weights, WEIGHTS);
  const recorder = new Recorder(header, sections, weights);
  const [all, told] = [new Decisions(), new Decisions()];
  for (const { name, table, sentences, rehearsed } of gold) {
    recorder.record(rehearsed, all, told);
    for (const fold of foldsOf(sentences)) {
      recorder.use(name, table.without(fold));
      recorder.record(fold, all);
    }
    recorder.use(name, sections[name] as Uint8Array);
  }
  learn(weights, all, { ...settings, random });
  if (told.starts.length) learn(weights, told, { ...MEMORISING, random });
  return weightSections(weights, ROWS.weights, parent);
}
