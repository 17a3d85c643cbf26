import type { Model } from '../../model/types.ts';
import { allGold } from '../../project/annotations.ts';
import type { Project } from '../../project/project.ts';
import type { Split } from '../../text/corpus.ts';
import { wordsAround } from '../../text/cutting.ts';
import {
  countDecided,
  type Gaps,
  isComplete,
  mapGaps,
  type Segmented,
  type Span,
  unknownGaps,
} from '../../text/gaps.ts';
import { KiremeError, type Message } from '../../text/message.ts';
import { seededRandom, shuffle } from '../../text/random.ts';
import { countWords } from '../../text/score.ts';
import { totalF1 } from '../../text/statistics.ts';
import { completeGold, scoreModel } from '../models/score.ts';
import { prepareTrials, type Trials } from '../evaluation/trials.ts';
import { questionOf, selectBatch } from '../queue/select.ts';
import type { Unit } from '../cache/units.ts';
import { trainingData } from '../models/data.ts';
import type { RunSettings } from '../models/settings.ts';

export type Strategy = 'random' | Unit;

export interface SimulationOptions extends Pick<RunSettings, 'preset' | 'from' | 'dictionaries' | 'seed'> {
  /** Gaps to decide in all. */
  budget: number;
  /** How many times to retrain. The default grows the data by a quarter each time. */
  rounds?: number;
  /** The split to score on: test if it has gold, else dev. */
  split?: Split;
}

export interface SimulationPoint {
  gaps: number;
  /** Sentences or words that were asked. */
  items: number;
  /** `items` for each sentence of the pool. */
  questionsPerSentence: number;
  /** The model's score; null where neither dev nor test has gold. */
  f1: number | null;
  /** The score of the pool itself, with the answers so far and the model's cuts for the rest. */
  filledF1: number;
}

/** A gold sentence, and as much of it as the simulated annotator has been asked. */
interface Hidden {
  text: string;
  gold: Gaps;
  gaps: Gaps;
}

/** About what the studio has when it trains its first model. */
const FIRST_ROUND_GAPS = 500;
const GROWTH = 1.25;
/** Batches are of the editor's size, unless a round would then take more than so many. */
const BATCH = { least: 20, inRound: 20 };
const USUAL_GAPS: Record<Unit, number> = { word: 4, sentence: 25 };

/** Replays annotation with the train split's gold as the annotator. The project does not change. */
export class Simulation {
  readonly split: Split | null;
  readonly notes: Message[];
  private readonly corpus: Segmented[];
  private readonly heldOut: Segmented[];

  private constructor(
    project: Project,
    private readonly options: SimulationOptions,
    private readonly trials: Trials,
  ) {
    const gold = allGold(project);
    this.notes = trials.notes;
    const corpus = (this.corpus = trainingData(project).train.filter(({ gaps }) => gaps && isComplete(gaps)));
    const hasGold = (split: Split) => completeGold(gold, split).length > 0;
    this.split = options.split ?? (['test', 'dev'] as const).find(hasGold) ?? null;
    this.heldOut = this.split ? completeGold(gold, this.split) : [];
    const empty = !corpus.length ? 'train' : this.heldOut.length ? null : this.split;
    if (empty) {
      throw new KiremeError({
        en: `A simulation needs wholly annotated sentences in ${empty}. Import a gold corpus first.`,
        ja: `シミュレーションには、${empty} に注釈が完了した文が必要です。先に正解コーパスを取り込んでください。`,
      });
    }
    const seen = corpus.filter(({ text }) => trials.parent?.hasSeen(text)).length;
    if (seen > corpus.length / 20) {
      this.notes.push({
        en: `The starting model was trained on ${seen} of these sentences, so the curves will be flat. Try --from scratch.`,
        ja: `元のモデルはこのうち ${seen} 文で学習済みのため、曲線は平らになります。ゼロからの学習を試してください。`,
      });
    }
  }

  static async prepare(project: Project, options: SimulationOptions): Promise<Simulation> {
    return new Simulation(project, options, await prepareTrials(project, options));
  }

  async *run(strategy: Strategy): AsyncGenerator<SimulationPoint> {
    const { heldOut } = this;
    const { parent, fit } = this.trials;
    const pool: Hidden[] = this.corpus.map(({ text, gaps }) => ({
      text,
      gold: gaps,
      gaps: unknownGaps(text),
    }));
    shuffle(pool, seededRandom(this.options.seed ?? 1));
    const spent = { gaps: 0, items: 0 };
    let model = parent;
    const pointOf = (model: Model): SimulationPoint => ({
      ...spent,
      questionsPerSentence: spent.items / pool.length,
      f1: scoreModel(model, heldOut)?.f1 ?? null,
      filledF1: filledF1Of(pool, model),
    });
    if (model) yield pointOf(model);
    for (const target of this.targets()) {
      const before = spent.gaps;
      for (const [sentence, span] of questions(pool, strategy, model, target - before)) {
        const gaps = answer(sentence, span);
        const cost = countDecided(gaps) - countDecided(sentence.gaps);
        if (spent.gaps + cost > target && spent.gaps > before) break;
        sentence.gaps = gaps;
        spent.gaps += cost;
        spent.items++;
      }
      if (spent.gaps === before) return;
      model = await fit({ sentences: pool.filter(({ gaps }) => countDecided(gaps)) });
      yield pointOf(model);
    }
  }

  /** The gaps decided by the end of each round, evenly spaced on a log scale. */
  private targets(): number[] {
    const { budget } = this.options;
    const first = Math.min(FIRST_ROUND_GAPS, budget / 4);
    const { rounds = 1 + Math.ceil(Math.log(budget / first) / Math.log(GROWTH)) } = this.options;
    return Array.from({ length: rounds }, (_, i) =>
      i === rounds - 1 ? budget : Math.round(first * (budget / first) ** (i / (rounds - 1))),
    );
  }
}

const filledF1Of = (pool: Hidden[], model: Model): number =>
  totalF1(pool.map(({ text, gold, gaps }) => countWords(gold, model.analyse(text, gaps).gaps)));

/** What the studio's queue would ask. It sees the text and what was decided, never the gold. */
function* questions(
  pool: Hidden[],
  strategy: Strategy,
  model: Model | undefined,
  gaps: number,
): Generator<[Hidden, Span | null]> {
  const open = () => pool.filter((sentence) => !isComplete(sentence.gaps));
  if (strategy === 'random' || !model) {
    for (const sentence of open()) yield [sentence, null];
    return;
  }
  const candidateOf = (sentence: Hidden) => {
    const candidate = { text: sentence.text, analysis: model.analyse(sentence.text, sentence.gaps) };
    return { ...candidate, sentence, question: questionOf(candidate) };
  };
  const left = new Map(open().map((sentence) => [sentence, candidateOf(sentence)]));
  // The studio would have learnt from an answer long before the round ends, and would not ask the same again.
  const asked = new Set<string>();
  const count = Math.max(BATCH.least, Math.ceil(gaps / USUAL_GAPS[strategy] / BATCH.inRound));
  // Like the queue, a batch at a time, each on what the batches before it decided.
  while (left.size) {
    const fresh = [...left.values()].filter(({ question }) => !asked.has(question));
    if (!fresh.length) asked.clear();
    for (const { candidate, gap } of selectBatch(fresh, strategy, count).varied) {
      const { sentence, analysis, question } = candidate;
      yield [sentence, strategy === 'word' && gap >= 0 ? wordsAround(analysis.gaps, gap) : null];
      asked.add(question);
      if (isComplete(sentence.gaps)) left.delete(sentence);
      else left.set(sentence, candidateOf(sentence));
    }
  }
}

/** Confirming a span decides the gaps in it and at its two ends, and every one of them counts. */
const answer = ({ gold, gaps }: Hidden, span: Span | null): Gaps =>
  span ? mapGaps(gaps, (gap, i) => (i >= span.start - 1 && i < span.end ? gold[i] : gap)) : gold;
