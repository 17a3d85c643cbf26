import { readDictionary } from '../../formats/dictionary.ts';
import { loadModel } from '../../model/index.ts';
import type { Model } from '../../model/types.ts';
import type { Project } from '../../project/project.ts';
import { getSetting } from '../../project/settings.ts';
import type { Segmented } from '../../text/gaps.ts';
import { train } from '../../training/train.ts';
import { type Job, type Progress, trainingOptions } from '../jobs/job.ts';
import { toExample } from '../training/data.ts';
import type { RunSettings } from '../training/runs.ts';
import { startingPoint } from '../training/start.ts';

export type TrialSettings = Pick<
  RunSettings,
  'preset' | 'from' | 'dictionaries' | 'theta' | 'epochs' | 'seed' | 'backend'
>;

export type Trials = Awaited<ReturnType<typeof prepareTrials>>;

/** Prepares to train `count` models that serve a measurement and are not kept. */
export async function prepareTrials(project: Project, settings: TrialSettings, count = 1, job: Job = {}) {
  const start = await startingPoint(project, settings);
  const { preset = start.model?.info.preset ?? 'fast', backend = 'auto', theta, epochs } = settings;
  const dictionary = settings.dictionaries?.length ? readDictionary(settings.dictionaries) : undefined;
  const standard = getSetting(project, 'standard');
  let done = 0;

  async function fit(sentences: Segmented[], seed = settings.seed ?? 1): Promise<Model> {
    const progress = ({ stage, fraction }: Progress) =>
      job.progress?.({ stage, fraction: (done + fraction) / count });
    const { bytes } = await train(
      {
        train: sentences.map(toExample),
        dev: [],
        from: start.bytes,
        standard,
        preset,
        dictionary,
        theta,
        epochs,
        seed,
        backend,
      },
      trainingOptions({ ...job, progress, training: undefined }),
    );
    done++;
    return loadModel(bytes);
  }

  return { start, preset, fit };
}
