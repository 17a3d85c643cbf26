import type { Analysis } from '../../model/types.ts';
import type { Annotator } from '../../project/annotators.ts';
import { listFlags, skippedBy } from '../../project/marks.ts';
import type { Project } from '../../project/project.ts';
import {
  activeAmong,
  getSentence,
  idRange,
  idsOfSplit,
  type Scope,
  type Sentence,
  sentencesFrom,
} from '../../project/sentences.ts';
import { getSetting } from '../../project/settings.ts';
import type { Split } from '../../text/corpus.ts';
import { isComplete, type Span } from '../../text/gaps.ts';
import { Desk } from '../desk.ts';
import { type Item, type Standing, standingOf, toItem } from '../edit/item.ts';
import type { Tally } from '../gold.ts';
import type { Job } from '../jobs/job.ts';
import { noModelError, type Suggesters } from '../models.ts';
import { idsByDoubt, lotOf, rankingInputs, rankProject } from './rank.ts';
import { selectBatch, spanAround, type Unit } from './select.ts';

export const QUEUE_MODES = ['sentence', 'word', 'document', 'unfinished', 'flagged', 'skipped'] as const;
export type QueueMode = (typeof QUEUE_MODES)[number];

export interface QueueRequest extends Scope {
  mode: QueueMode;
  count: number;
  /** Sentences that the asker already holds. */
  exclude?: number[];
  /** For `document`: the sentence to go on after. */
  after?: number;
}

/** Why an item was chosen. `random` is for want of a model; `held-out` is a dev or test sentence. */
export type Reason =
  { kind: 'doubt'; gap: number; margin: number } | { kind: 'random' | 'held-out' | Exclude<QueueMode, Unit> };

export interface Question extends Item {
  reason: Reason;
  /** Set when only this span is asked: confirming decides the gaps in it and at its two ends. */
  span: Span | null;
}

interface Open {
  sentence: Sentence;
  standing: Standing;
  text: string;
}

/** Dev comes early, so that retraining can be judged: it is favoured until it has this many gaps. */
const EARLY_DEV_GAPS = 2000;
/** One item in this many may be held out. A whole sentence weighs more among words. */
const HELD_OUT_EVERY: Record<Unit, number> = { sentence: 5, word: 20 };

function shortfall(split: Split, tallies: Record<Split, Tally>): number {
  const due = tallies.train.gaps / 8;
  return (split === 'dev' ? Math.max(due, EARLY_DEV_GAPS) : due) - tallies[split].gaps;
}

/** Chooses what one person is asked next. */
export class Queue {
  private readonly passed: Set<number>;
  private readonly gold: ReturnType<Desk['gold']['current']>;

  constructor(
    private readonly desk: Desk,
    private readonly models: Suggesters,
    private readonly person: Annotator,
    private readonly request: QueueRequest,
  ) {
    const skipped =
      request.mode === 'skipped' || request.mode === 'flagged' ? [] : skippedBy(desk.project, person.id);
    this.passed = new Set([...(request.exclude ?? []), ...skipped]);
    this.gold = desk.gold.current();
  }

  next(): Question[] {
    const { project } = this.desk;
    const { mode, count, document, after } = this.request;
    if (mode === 'sentence' || mode === 'word') return this.mixed(mode);
    const listed = (open: Open[]) => open.map((one) => this.ask(one, { kind: mode }));
    if (mode === 'document') {
      const from = after === undefined ? undefined : getSentence(project, after);
      return listed(
        sentencesFrom(project, from?.documentId ?? document ?? 0, from?.position ?? -Infinity, count).map(
          this.open,
        ),
      );
    }
    if (mode === 'flagged') {
      const ids = [...new Set(listFlags(project).map(({ sentence }) => sentence))].filter(
        (id) => !this.passed.has(id),
      );
      return listed(activeAmong(project, ids, this.request).slice(0, count).map(this.open));
    }
    const ids = mode === 'skipped' ? skippedBy(project, this.person.id) : this.gold.sentences.keys();
    return listed(take(this.unfinished(ids), count));
  }

  /** The most doubtful train sentences or words, with no dev or test among them. */
  doubtful(unit: Unit, count: number): Question[] {
    const source = this.unfinished(
      idsByDoubt(this.desk.project, unit, idRange(this.desk.project, this.request)),
      'train',
    );
    const model = this.models.latest;
    if (!model) return take(source, count).map((open) => this.ask(open, { kind: 'random' }));
    // The cached order may be an older model's, so several times the batch is looked at afresh.
    const candidates: (Open & { analysis: Analysis })[] = [];
    for (let round = 0; ; round++) {
      const wanted = (100 + 5 * count) * 3 ** round;
      const more = take(source, wanted);
      for (const open of more)
        candidates.push({ ...open, analysis: model.analyse(open.text, open.standing.decided) });
      const { varied, repeats } = selectBatch(candidates, unit, count);
      if (varied.length < count && more.length === wanted && round < 2) continue;
      return [...varied, ...repeats].map(({ candidate, gap }) => {
        const { analysis } = candidate;
        if (gap < 0) return this.ask(candidate, { kind: 'unfinished' }, analysis);
        const question = this.ask(candidate, { kind: 'doubt', gap, margin: analysis.margin }, analysis);
        return unit === 'word' ? { ...question, span: spanAround(question.shown, gap) } : question;
      });
    }
  }

  /** Dev and test are annotated whole and in random order, mixed in until each has an eighth of train's gaps. */
  private mixed(unit: Unit): Question[] {
    const { count } = this.request;
    const doubtful = this.doubtful(unit, count);
    const owed = { dev: shortfall('dev', this.gold.tallies), test: shortfall('test', this.gold.tallies) };
    const sources = { dev: this.inRandomOrder('dev'), test: this.inRandomOrder('test') };
    const heldOut = (onlyIfOwed: boolean): Question | undefined => {
      for (const split of owed.dev >= owed.test ? (['dev', 'test'] as const) : (['test', 'dev'] as const)) {
        const [open] = onlyIfOwed && owed[split] <= 0 ? [] : take(sources[split], 1);
        if (!open) continue;
        owed[split] -= open.text.length;
        return this.ask(open, { kind: 'held-out' });
      }
      return undefined;
    };
    const batch: Question[] = [];
    while (batch.length < count) {
      const due = (batch.length + 1) % Math.min(HELD_OUT_EVERY[unit], Math.max(5, count)) === 0;
      const question = (due ? heldOut(true) : undefined) ?? doubtful.shift() ?? heldOut(false);
      if (!question) break;
      batch.push(question);
    }
    return batch;
  }

  private *inRandomOrder(split: Split): Generator<Open> {
    const ids = idsOfSplit(this.desk.project, split, this.request);
    // Sorting only the lots that are reached keeps a batch quick in a large pool.
    const step = Math.min(1, 500 / (ids.length || 1));
    for (let from = 0; from < 1; from += step) {
      const drawn = ids.filter((id) => lotOf(id) >= from && lotOf(id) < from + step);
      yield* this.unfinished(drawn.sort((a, b) => lotOf(a) - lotOf(b)));
    }
  }

  /** Those of `ids` that are in scope and still need this person, in order, fetched as they are asked for. */
  private *unfinished(ids: Iterable<number>, split?: Split): Generator<Open> {
    const wanted = (id: number) => {
      const gold = this.gold.sentences.get(id);
      return !this.passed.has(id) && !(gold && isComplete(gold.gaps));
    };
    const source = filter(ids, wanted);
    for (let chunk; (chunk = take(source, 64)).length;) {
      for (const sentence of activeAmong(this.desk.project, chunk, this.request)) {
        const open = !split || sentence.split === split ? this.open(sentence) : null;
        if (open && !open.standing.finished) yield open;
      }
    }
  }

  private open = (sentence: Sentence): Open => ({
    sentence,
    text: sentence.text,
    standing: standingOf(this.desk.project, this.person, sentence),
  });

  private ask({ sentence, standing }: Open, reason: Reason, analysis?: Analysis): Question {
    return { ...toItem(this.desk.project, this.models, sentence, standing, analysis), reason, span: null };
  }
}

export async function nextQuestions(
  desk: Desk,
  person: Annotator,
  request: QueueRequest,
): Promise<Question[]> {
  const models = await desk.models.both();
  return desk.project.read(() => new Queue(desk, models, person, request).next());
}

/** What the queue would ask first among train sentences, on fresh ranks. */
export async function mostDoubtful(
  project: Project,
  person: Annotator,
  unit: Unit,
  count: number,
  job: Job = {},
): Promise<Question[]> {
  const desk = new Desk(project);
  const latest = await desk.models.latest();
  if (!latest) throw noModelError();
  if (getSetting(project, 'ranked') !== rankingInputs(project)) await rankProject(project, job, desk.models);
  return project.read(() =>
    new Queue(desk, { latest, frozen: null }, person, { mode: unit, count }).doubtful(unit, count),
  );
}

function* filter<T>(items: Iterable<T>, keep: (item: T) => boolean): Generator<T> {
  for (const item of items) if (keep(item)) yield item;
}

/** Leaves the rest of `source` for a later call. */
function take<T>(source: Iterator<T>, count: number): T[] {
  const taken: T[] = [];
  for (let next; taken.length < count && !(next = source.next()).done;) taken.push(next.value);
  return taken;
}
