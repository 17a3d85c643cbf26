import type { Analysis, Model } from '../../model/types.ts';
import { dictionaryVersion } from '../../project/dictionary.ts';
import type { Project } from '../../project/project.ts';
import type { Calibration } from '../../text/calibration.ts';
import { ErrorSample } from '../../text/error-sample.ts';
import { followLog } from '../cache/follow.ts';
import { goldCacheOf } from '../cache/gold-cache.ts';
import { FULL_SAMPLE, isRandomGold, randomGold } from './random-gold.ts';

/** Keeps one model's errors on a project's random gold current. */
class Follower {
  private sample?: ErrorSample;
  private sampled = new Set<number>();
  private words = 0;
  /** By text; null for one that the model has learnt. */
  private readonly analyses = new Map<string, Analysis | null>();
  private readonly catchUp: () => void;

  constructor(
    readonly project: Project,
    private readonly model: Model,
    private readonly size: number,
  ) {
    this.catchUp = followLog(project, (touched) => {
      const { sentences } = goldCacheOf(project).current();
      const matters = (id: number) =>
        this.sampled.has(id) || (sentences.has(id) && isRandomGold(sentences.get(id)!));
      const words = dictionaryVersion(project);
      if (words !== this.words) this.analyses.clear();
      if (words !== this.words || !touched || touched.some(matters)) this.sample = undefined;
      this.words = words;
    });
  }

  current(): ErrorSample {
    this.catchUp();
    if (this.sample) return this.sample;
    const { sentences } = goldCacheOf(this.project).current();
    const unlearnt = randomGold(sentences.values(), (text) => !!this.analyse(text), this.size);
    this.sampled = new Set(unlearnt.map(({ id }) => id));
    return (this.sample = new ErrorSample(
      unlearnt,
      (text) => this.analyse(text)!,
      this.model.info.calibration,
    ));
  }

  private analyse(text: string): Analysis | null {
    const { analyses, model } = this;
    if (!analyses.has(text)) analyses.set(text, model.hasSeen(text) ? null : model.analyse(text));
    return analyses.get(text) as Analysis | null;
  }
}

function following(size: number) {
  const followers = new WeakMap<Model, Follower>();
  return (project: Project, model: Model): ErrorSample => {
    if (followers.get(model)?.project !== project) followers.set(model, new Follower(project, model, size));
    return followers.get(model)!.current();
  };
}

/** A model's errors on the project's randomly drawn gold, as far as it has not learnt that. */
export const errorSampleOf = following(FULL_SAMPLE);

/** Each new model's first suggestions wait for this one. */
const quickSampleOf = following(300);

/** What a model's margins mean on this project's text. Without random gold it is about the model's own. */
export const calibrationOf = (project: Project, model: Model): Calibration =>
  quickSampleOf(project, model).calibration;
