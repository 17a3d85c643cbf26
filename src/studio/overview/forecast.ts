import { allGold } from '../../project/annotations.ts';
import type { Project } from '../../project/project.ts';
import { getSetting, putSetting } from '../../project/settings.ts';
import { countSpans, type Segmented } from '../../text/gaps.ts';
import { KiremeError, type Message } from '../../text/message.ts';
import { seededRandom, shuffle } from '../../text/random.ts';
import type { WordCounts } from '../../text/score.ts';
import { countsOf } from '../evaluation/scores.ts';
import { bootstrap, type Interval, totalF1 } from '../../text/statistics.ts';
import { attemptsOf } from '../evaluation/systems.ts';
import { gapsIn, prepareTrials, type TrialSettings } from '../evaluation/trials.ts';
import type { Job } from '../jobs/job.ts';
import { trainingData } from '../models/data.ts';
import { prepareTraining } from '../models/settings.ts';

/** A model that was trained on this many decided gaps, and how it did on each sentence of dev. */
interface Trial {
  gaps: number;
  counts: WordCounts[];
}

export interface Forecast {
  at: string;
  /** The gold of train when it was measured, withheld sentences included. */
  trainGaps: number;
  /** What the measured models started from. */
  from: string;
  /** Dev F1 against decided gaps, each the mean of its trials. The last is all of train. */
  curve: { gaps: number; f1: number }[];
  /** The points of F1 that so many more sentences should bring. */
  next: Interval & { sentences: number; gaps: number; gain: number };
  notes: Message[];
}

const NEXT_SENTENCES = 500;
/** Even on a log scale. Curves are steeper at their start, so smaller parts would promise too much. */
const SHARES = [0.25, 0.4, 0.63, 1];
const SEEDS = [1, 2];
/** Student's t at 97.5%, with the 6 degrees of freedom that a line through 8 trials leaves. */
const T = 2.447;
/** With less, 500 more sentences lie too far beyond what was measured. */
const ENOUGH = { trainSentences: 200, devWords: 1000 };
/** In a sentence, where dev has none to go by. */
const USUAL_GAPS = 30;

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Why no forecast can be measured yet, and whether more of dev would help. */
export interface Shortage extends Message {
  dev: boolean;
}

export function shortageOf(trainGaps: number, dev: Segmented[]): Shortage | null {
  const words = ENOUGH.devWords - dev.reduce((sum, { gaps }) => sum + countSpans(gaps), 0);
  const sentences = Math.ceil(ENOUGH.trainSentences - trainGaps / (gapsIn(dev) / dev.length || USUAL_GAPS));
  const needs: Message[] = [];
  if (sentences > 0) {
    const en = `about ${sentences} more ${sentences === 1 ? 'sentence' : 'sentences'} in train`;
    needs.push({ en, ja: `train にあと約 ${sentences} 文` });
  }
  if (words > 0) {
    const en = `${words} more ${words === 1 ? 'word' : 'words'} of whole sentences in dev`;
    needs.push({ en, ja: `dev に注釈が完了した文があと ${words} 語分` });
  }
  if (!needs.length) return null;
  return {
    en: `There is too little gold to estimate what more of it will bring. That needs ${needs.map(({ en }) => en).join(', and ')}.`,
    ja: `注釈を増やす効果を見積もるには、${needs.map(({ ja }) => ja).join('、')}必要です。`,
    dev: words > 0,
  };
}

/** Fits `100 - F1 = a × gaps ^ slope` by least squares on the logarithms. */
function fitPowerLaw(gaps: number[], f1s: number[]) {
  const [xs, ys] = [gaps.map(Math.log), f1s.map((f1) => Math.log(Math.max(100 - f1, 0.01)))];
  const [x0, y0] = [mean(xs), mean(ys)];
  const spread = mean(xs.map((x) => (x - x0) ** 2));
  const slope = mean(xs.map((x, i) => (x - x0) * (ys[i] - y0))) / spread;
  const line = (x: number) => y0 + slope * (x - x0);
  const residual = mean(xs.map((x, i) => (ys[i] - line(x)) ** 2));
  const most = Math.max(...gaps);
  const error = Math.exp(line(Math.log(most)));
  return {
    slope,
    slopeError: Math.sqrt(residual / (xs.length - 2) / spread),
    /** Of one model about the line, in points of F1. */
    scatter: error * Math.sqrt((residual * xs.length) / (xs.length - 2)),
    gain: (more: number, slope: number) => error * (1 - (1 + more / most) ** slope),
  };
}

/**
 * What `more` gaps should add to F1. The interval is for one batch and one training, so it joins the doubt about
 * the slope, from the trials and from the luck of dev's sentences, with a model's scatter about the line.
 */
export function extrapolate(trials: Trial[], more: number): Interval & { gain: number } {
  const [gaps, counts] = [trials.map((trial) => trial.gaps), trials.map((trial) => trial.counts)];
  const { slope, slopeError, scatter, gain } = fitPowerLaw(gaps, counts.map(totalF1));
  const { low, high } = bootstrap(counts, (f1s) => fitPowerLaw(gaps, f1s).slope);
  const margin = Math.hypot(T * slopeError, (high - low) / 2);
  const expected = gain(more, slope);
  const reach = (other: number) => Math.hypot(gain(more, other) - expected, T * scatter);
  return { gain: expected, low: expected - reach(slope + margin), high: expected + reach(slope - margin) };
}

/** Trains `fast` models on parts of train, scores them on dev, and keeps the estimate that they give. */
export async function measureForecast(
  project: Project,
  asked: Pick<TrialSettings, 'from' | 'dictionaries' | 'epochs'>,
  job: Job = {},
): Promise<Forecast> {
  const data = trainingData(project);
  const trainGaps = gapsIn(allGold(project, 'train'));
  const settings = { ...asked, sameDictionaries: !asked.from };
  const { parent: model } = await prepareTraining(project, { from: settings.from });
  // A model that knows the gold already would gain nothing from it, whatever new gold might bring.
  const known = data.train.filter(({ text }) => model?.hasSeen(text)).length > data.train.length / 20;
  if (known) settings.from = 'scratch';
  const dev = data.dev.filter(({ text }) => known || !model?.hasSeen(text));
  const shortage = shortageOf(data.summary.gaps, dev);
  if (shortage) throw new KiremeError({ en: shortage.en, ja: shortage.ja });

  const { from, start, notes, fitEach } = await prepareTrials(project, settings, job);
  const sets = SHARES.flatMap((share) =>
    SEEDS.map((seed) => {
      const shuffled = shuffle([...data.train], seededRandom(seed));
      return { share, seed, sentences: shuffled.slice(0, Math.ceil(share * shuffled.length)) };
    }),
  );
  const trials = await fitEach(sets, (model, { share, sentences }) => ({
    share,
    gaps: gapsIn(sentences),
    counts: countsOf(attemptsOf(model, dev)),
  }));
  const more = Math.round((NEXT_SENTENCES * gapsIn(dev)) / dev.length);
  const forecast: Forecast = {
    at: new Date().toISOString(),
    trainGaps,
    from,
    curve: SHARES.map((share) => trials.filter((trial) => trial.share === share)).map((same) => ({
      gaps: Math.round(mean(same.map(({ gaps }) => gaps))),
      f1: mean(same.map(({ counts }) => totalF1(counts))),
    })),
    next: { sentences: NEXT_SENTENCES, gaps: more, ...extrapolate(trials, more) },
    notes: [start, ...notes, ...(known ? [FROM_SCRATCH] : [])],
  };
  putSetting(project, 'forecast', forecast);
  return forecast;
}

/** The last estimate, unless train has since grown or shrunk by half of the step that it was made for. */
export function currentForecast(project: Project, trainGaps: number): Forecast | null {
  const forecast = getSetting(project, 'forecast') as Forecast | null;
  return forecast && Math.abs(trainGaps - forecast.trainGaps) < forecast.next.gaps / 2 ? forecast : null;
}

const FROM_SCRATCH: Message = {
  en: 'The starting model already knows this gold, so the curve was measured from scratch. A stronger model will gain less.',
  ja: '元のモデルがこの正解を学習済みのため、ゼロからの学習で測りました。より精度の高いモデルでは、伸びはこれより小さくなります。',
};
