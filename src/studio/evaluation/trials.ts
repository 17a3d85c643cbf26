import { loadModel } from '../../model/index.ts';
import type { Model } from '../../model/types.ts';
import { annotatedFields } from '../../project/annotated.ts';
import type { GoldSentence } from '../../project/annotations.ts';
import type { Project } from '../../project/project.ts';
import type { TaggedSentence } from '../../text/corpus.ts';
import { countDecided, type Segmented } from '../../text/gaps.ts';
import { DEFAULT_PRESET, descriptorOf } from '../../training/presets.ts';
import { coresFor, type Job, type Progress } from '../jobs/job.ts';
import { toExample } from '../models/data.ts';
import { withFields } from '../models/fields.ts';
import { prepareTraining, type RunSettings } from '../models/settings.ts';
import { trainModel } from '../models/trainer.ts';

export type TrialSettings = Pick<
  RunSettings,
  'preset' | 'from' | 'sameDictionaries' | 'dictionaries' | 'theta' | 'epochs' | 'seed' | 'backend'
>;

/** What one model learns. */
export interface TrainingSet {
  sentences: (Segmented | TaggedSentence)[];
  seed?: number;
}

export type Trials = Awaited<ReturnType<typeof prepareTrials>>;

/** Each trainer holds its own copy of the data and the dictionaries. */
const MOST_AT_ONCE = 3;

/** Prepares to train models that serve a measurement and are not kept. */
export async function prepareTrials(project: Project, settings: TrialSettings, job: Job = {}) {
  const { request, ...start } = await prepareTraining(project, settings);
  const { preset, backend } = request;
  const isLight = descriptorOf(preset).quick && (backend === 'auto' || backend === 'wasm');
  const atOnce = isLight ? Math.min(MOST_AT_ONCE, coresFor(job)) : 1;

  // Packing a large dictionary takes longer than training on a little gold, so the first model lends it to the rest.
  const canLend = preset === DEFAULT_PRESET && request.dictionary && !request.from && !request.dictionaryOf;
  let lent: Partial<typeof request> = {};

  async function fit({ sentences, seed = settings.seed ?? 1 }: TrainingSet, own: Job = job): Promise<Model> {
    const train = sentences.map((one) => ({
      ...toExample(one),
      ...('attributes' in one && { attributes: one.attributes }),
    }));
    const data = { train, dev: [], seed };
    const { bytes } = await trainModel(
      { kind: 'train', ...request, ...lent, ...data },
      { ...own, training: undefined },
    );
    if (canLend && !train.some((one) => 'attributes' in one))
      lent = { dictionary: undefined, dictionaryOf: bytes };
    return loadModel(bytes);
  }

  /** Trains side by side, and gives what `use` makes of each model, in the order of the sets. */
  async function fitEach<Own extends TrainingSet, Result>(
    sets: Own[],
    use: (model: Model, set: Own) => Result,
  ): Promise<Result[]> {
    const failed = new AbortController();
    const signal = AbortSignal.any([failed.signal, ...(job.signal ? [job.signal] : [])]);
    const fractions = sets.map(() => 0);
    const results: Result[] = [];
    const waiting = sets.entries();
    async function work(): Promise<void> {
      for (const [i, set] of waiting) {
        const progress = ({ stage, fraction }: Progress) => {
          fractions[i] = fraction;
          job.progress?.({ stage, fraction: fractions.reduce((a, b) => a + b) / sets.length });
        };
        results[i] = use(await fit(set, { ...job, signal, progress }), set);
      }
    }
    await Promise.all(Array.from({ length: atOnce }, work)).finally(() => failed.abort());
    return results;
  }

  return { ...start, preset, fit, fitEach };
}

/** Gold with its fields, if the project annotates any. */
export const withAnnotated = (project: Project, gold: GoldSentence[]): TrainingSet['sentences'] =>
  annotatedFields(project).length ? withFields(project, gold) : gold;

export const gapsIn = (sentences: Segmented[]): number =>
  sentences.reduce((sum, { gaps }) => sum + countDecided(gaps), 0);
