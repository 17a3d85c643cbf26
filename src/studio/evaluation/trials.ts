import { readDictionary } from '../../formats/dictionaries/dictionary.ts';
import { loadModel } from '../../model/index.ts';
import type { Model } from '../../model/types.ts';
import type { Project } from '../../project/project.ts';
import { getSetting } from '../../project/settings.ts';
import { countDecided, type Segmented } from '../../text/gaps.ts';
import { train } from '../../training/index.ts';
import { coresFor, type Job, type Progress, trainingOptions } from '../jobs/job.ts';
import { toExample } from '../models/data.ts';
import type { RunSettings } from '../models/runs.ts';
import { startingPoint } from '../models/start.ts';

export type TrialSettings = Pick<
  RunSettings,
  'preset' | 'from' | 'dictionaries' | 'theta' | 'epochs' | 'seed' | 'backend'
>;

/** What one model learns. */
export interface Lesson {
  sentences: Segmented[];
  seed?: number;
}

export type Trials = Awaited<ReturnType<typeof prepareTrials>>;

/** Each trainer holds its own copy of the data and the dictionaries. */
const MOST_AT_ONCE = 3;

/** Prepares to train models that serve a measurement and are not kept. */
export async function prepareTrials(project: Project, settings: TrialSettings, job: Job = {}) {
  const start = await startingPoint(project, settings);
  const { preset = start.model?.info.preset ?? 'fast', backend = 'auto', theta, epochs } = settings;
  const dictionary = settings.dictionaries?.length ? readDictionary(settings.dictionaries) : undefined;
  const request = {
    from: start.bytes,
    standard: getSetting(project, 'standard'),
    preset,
    dictionary,
    theta,
    epochs,
    backend,
  };
  // These train on one core. The others use more, or a GPU.
  const isLight = (preset === 'fast' || preset === 'accurate') && (backend === 'auto' || backend === 'wasm');
  const atOnce = isLight ? Math.min(MOST_AT_ONCE, coresFor(job)) : 1;

  async function fit({ sentences, seed = settings.seed ?? 1 }: Lesson, own: Job = job): Promise<Model> {
    const options = trainingOptions({ ...own, training: undefined });
    const { bytes } = await train({ ...request, train: sentences.map(toExample), dev: [], seed }, options);
    return loadModel(bytes);
  }

  /** Trains side by side, and gives what `use` makes of each model, in the order of the lessons. */
  async function fitEach<Own extends Lesson, Result>(
    lessons: Own[],
    use: (model: Model, lesson: Own) => Result,
  ): Promise<Result[]> {
    const failed = new AbortController();
    const signal = AbortSignal.any([failed.signal, ...(job.signal ? [job.signal] : [])]);
    const fractions = lessons.map(() => 0);
    const results: Result[] = [];
    const waiting = lessons.entries();
    async function work(): Promise<void> {
      for (const [i, lesson] of waiting) {
        const progress = ({ stage, fraction }: Progress) => {
          fractions[i] = fraction;
          job.progress?.({ stage, fraction: fractions.reduce((a, b) => a + b) / lessons.length });
        };
        results[i] = use(await fit(lesson, { ...job, signal, progress }), lesson);
      }
    }
    await Promise.all(Array.from({ length: atOnce }, work)).finally(() => failed.abort());
    return results;
  }

  return { start, preset, fit, fitEach };
}

export const gapsIn = (sentences: Segmented[]): number =>
  sentences.reduce((sum, { gaps }) => sum + countDecided(gaps), 0);
