// Learns larger units and UPOS for a model whose cuts and rows are trained.
import { engineOf } from '../../model/engine.ts';
import type { ModelFile, Sections } from '../../model/file.ts';
import { bitOf, UNIT_FIELDS, unitsHeaderOf, unitsHeaderSection, WEIGHTS } from '../../model/units/file.ts';
import { UNIT_FLAGS, type WordAttributes } from '../../text/corpus.ts';
import { type Random, seededRandom } from '../../text/random.ts';
import { uposOf } from '../../text/upos.ts';
import { learn } from '../linear/learner.ts';
import { readWeights, weightSections } from '../linear/weights.ts';
import type { GoldSentence } from '../request.ts';
import { UnitExamples } from './examples.ts';
import { LabelChoices } from './labels.ts';

const SETTINGS = { epochs: 8, rates: [0.15, 0.35], damping: 0.3, handicap: 1 };
/** From so many words on, features collide in the small table of weights often enough to matter. */
const MANY_WORDS = 300_000;
/** An update rehearses up to so many older sentences beside the changed ones. */
const REHEARSED = 60;

const hasUnits = ({ attributes = [] }: GoldSentence) =>
  attributes.some((word) => UNIT_FIELDS.some((field) => word[field]));

const hasAny = (train: readonly GoldSentence[], test: (word: WordAttributes) => unknown): boolean =>
  train.some(({ attributes = [] }) => attributes.some(test));

/** A bit for each field that the model will give. A flag needs gold for both of its values. */
function fieldsOf(train: readonly GoldSentence[], inherited: number): number {
  let fields = inherited;
  for (const flag of UNIT_FLAGS) {
    if (['B', 'I'].every((value) => hasAny(train, (word) => word.start && word[flag] === value)))
      fields |= bitOf(flag);
  }
  if (fields & bitOf('longUnit') && hasAny(train, (word) => word.longUnitPos)) fields |= bitOf('longUnitPos');
  if (hasAny(train, ({ upos, pos }) => upos ?? (pos && uposOf(pos)))) fields |= bitOf('upos');
  return fields;
}

function forUpdate(train: readonly GoldSentence[], changed: readonly number[], random: Random) {
  const latest = new Set(changed.map((index) => train[index]));
  if (![...latest].some(hasUnits)) return [...latest];
  const older = Array.from({ length: REHEARSED }, () => train[Math.floor(random() * train.length)]);
  return [...new Set([...latest, ...older])];
}

export interface UnitsInput {
  train: readonly GoldSentence[];
  /** What an analyser or a teacher said of words. */
  analysed?: readonly GoldSentence[];
  /** Makes it a quick update: the indexes in `train` of what changed. */
  changed?: readonly number[];
  seed: number;
}

/** Trains further any units that the file has, and gives the sections that differ. */
export function trainUnits(file: ModelFile, { train, analysed = [], changed, seed }: UnitsInput): Sections {
  const random = seededRandom(seed);
  const parent = unitsHeaderOf(file.sections);
  let sentences = changed ? forUpdate(train, changed, random) : [...analysed, ...train];
  const fields = fieldsOf(sentences, parent.fields);
  // Where UPOS is derived for the first time, any sentence has something to teach.
  const derives = fields & ~parent.fields & bitOf('upos') && !hasAny(sentences, ({ upos }) => upos);
  sentences = sentences.filter(
    (sentence) => hasUnits(sentence) || (derives && hasAny([sentence], ({ pos }) => pos)),
  );
  if (!fields || (fields === parent.fields && !sentences.length)) return {};

  const words = sentences.reduce((sum, { attributes = [] }) => sum + attributes.length, 0);
  const bits = parent.bits || (words < MANY_WORDS ? 20 : 22);
  const choices = new LabelChoices(parent);
  const weights = readWeights(file.sections, WEIGHTS, 2 ** bits);
  if (sentences.length) {
    const sections = { ...file.sections, ...unitsHeaderSection({ ...parent, fields, bits }) };
    const labels = (['longUnitPos', 'upos'] as const).filter((field) =>
      hasAny(sentences, (word) => word[field]),
    );
    const examples = new UnitExamples(engineOf({ ...file, sections }), choices, labels);
    for (const sentence of sentences) examples.add(sentence);
    learn(weights, examples.finish(), { ...SETTINGS, random });
  }
  return {
    ...unitsHeaderSection({ fields, bits, ...choices.forHeader(!!(fields & bitOf('upos'))) }),
    ...weightSections(weights, WEIGHTS, file.sections),
  };
}
