import type { Analysis } from '../../model/types.ts';
import { annotatedFields } from '../../project/annotated.ts';
import { type Annotator, isTeam } from '../../project/annotators.ts';
import { lease } from '../../project/leases.ts';
import { skippedBy } from '../../project/marks.ts';
import type { Project } from '../../project/project.ts';
import type { Scope } from '../../project/sentences.ts';
import { errorProbability } from '../../text/calibration.ts';
import type { FieldName, Split } from '../../text/corpus.ts';
import { wordsAround } from '../../text/cutting.ts';
import { isComplete, type Span } from '../../text/gaps.ts';
import { decidedIn } from '../../text/gold.ts';
import { Workspace } from '../cache/workspace.ts';
import type { Tally } from '../cache/gold-cache.ts';
import { calibrationOf } from '../calibration/calibration.ts';
import { ENOUGH_GAPS, HELD_OUT_SPLITS, type HeldOutSplit } from '../calibration/random-gold.ts';
import type { Suggesters } from '../models/cache.ts';
import { type Item, toItem } from '../edit/item.ts';
import type { Job } from '../jobs/job.ts';
import { noModelError } from '../models/bytes.ts';
import { type DoubtfulField, fieldDoubtIn, fieldDoubtOf } from './field-doubt.ts';
import { type Open, Pool } from './pool.ts';
import { rankIfStale } from './rank.ts';
import { type Candidate, copiesLast, expectedErrors, OVERHEAD, selectBatch, weakestField } from './select.ts';
import type { Unit } from '../cache/units.ts';
import { take } from './streams.ts';
import { withUnconfirmedFields } from './unconfirmed.ts';

export const LISTS = ['unfinished', 'fields', 'flagged', 'skipped'] as const;
export type List = (typeof LISTS)[number];
export const QUEUE_MODES = ['sentence', 'word', 'document', ...LISTS] as const;
export type QueueMode = (typeof QUEUE_MODES)[number];

export interface QueueRequest extends Scope {
  mode: QueueMode;
  count: number;
  /** For `sentence`, `word` and `fields`: asks only this split, whole and in random order. */
  split?: HeldOutSplit;
  /** Sentences that the asker already holds. */
  exclude?: number[];
  /** For `document`: the sentence to go on after. */
  after?: number;
  /** How many items the asker has had since the last of dev or test, so that asking anew never puts those off. */
  sinceHeldOut?: number;
}

/** Why an item was chosen. `random` is for want of a model; `held-out` is a dev or test sentence. */
export type Reason =
  /** With `word`, it is one of that word's fields that is doubted, and `gap` is the one before it. */
  | {
      kind: 'doubt';
      gap: number;
      margin: number;
      errorProbability: number;
      word?: Span & { field: FieldName };
    }
  | { kind: 'random' | 'held-out' | 'assigned' | Exclude<QueueMode, Unit> };

export interface Question extends Item {
  reason: Reason;
  /** Set when only this span is asked: confirming decides the gaps in it and at its two ends. */
  span: Span | null;
}

/** One item in this many may be held out. A whole sentence weighs more among words. */
const HELD_OUT_EVERY: Record<Unit, number> = { sentence: 5, word: 20 };

/** Dev comes early, so that retraining can be judged and the errors left can be estimated. */
function shortfall(split: Split, tallies: Record<Split, Tally>): number {
  const due = tallies.train.gaps / 8;
  return (split === 'dev' ? Math.max(due, ENOUGH_GAPS) : due) - tallies[split].gaps;
}

/** Chooses what one person is asked next. */
export class Queue {
  readonly pool: Pool;
  /** The batch is short for want of variety among the sentences that were looked at, and the pool holds more. */
  private isCutShort = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly models: Suggesters,
    person: Annotator,
    private readonly request: QueueRequest,
  ) {
    const { mode, exclude = [] } = request;
    const skipped = mode === 'sentence' || mode === 'word' ? skippedBy(workspace.project, person.id) : [];
    this.pool = new Pool(workspace, person, request, new Set([...exclude, ...skipped]));
  }

  /** @param unconfirmed For `fields`: the sentences to choose from. */
  next(unconfirmed: number[] = []): Question[] {
    const { mode, count, after, split } = this.request;
    if (mode === 'fields')
      return this.byFieldDoubt(unconfirmed)
        .slice(0, count)
        .map((open) => this.ask(open, { kind: mode }));
    if (mode !== 'sentence' && mode !== 'word') {
      const listed = mode === 'document' ? this.pool.inReadingOrder(after) : this.pool[mode]();
      return take(listed, count).map((open) => this.ask(open, { kind: mode }));
    }
    if (split) return take(this.pool.byLot(split), count).map((open) => this.ask(open, { kind: 'held-out' }));
    const assigned = take(this.pool.assigned(), count).map((open) => this.ask(open, { kind: 'assigned' }));
    return assigned.length < count ? [...assigned, ...this.mixed(mode, count - assigned.length)] : assigned;
  }

  /** The most doubtful train sentences or words, with no dev or test among them. */
  doubtful(unit: Unit, count: number): Question[] {
    const source = copiesLast(
      this.pool.byDoubt(unit),
      ({ sentence }) => sentence.text,
      () => (this.isCutShort = true),
    );
    const model = this.models.latest;
    if (!model) return take(source, count).map((open) => this.ask(open, { kind: 'random' }));
    // The cached order may be an older model's, so several times the batch is looked at afresh.
    const analyse = this.workspace.memo.analyser(model);
    const calibration = calibrationOf(this.workspace.project, model);
    const annotated = annotatedFields(this.workspace.project);
    const candidates: (Open & Candidate)[] = [];
    for (let round = 0; ; round++) {
      const wanted = (100 + 5 * count) * 3 ** round;
      const more = take(source, wanted);
      for (const open of more) {
        const [{ text }, decided] = [open.sentence, decidedIn(open.view)];
        const analysis = analyse(text, decided);
        const fields = fieldDoubtIn(model, annotated, { text, analysis, decided });
        candidates.push({ ...open, text, analysis, fields });
      }
      const { varied, repeats } = selectBatch(candidates, unit, count);
      if (varied.length < count && more.length === wanted && round < 2) continue;
      this.isCutShort ||= varied.length < count && more.length === wanted;
      // Repeats are asked only when nothing else is left.
      return [...varied, ...(this.isCutShort ? [] : repeats)].map(({ candidate, gap }) => {
        const { analysis } = candidate;
        const field = weakestField(candidate);
        if (field) return this.askOfField(candidate, field, unit);
        if (gap < 0) return this.ask(candidate, { kind: 'unfinished' }, analysis);
        const margin = analysis.margins[gap];
        const doubt = { gap, margin, errorProbability: errorProbability(margin, calibration) };
        const question = this.ask(candidate, { kind: 'doubt', ...doubt }, analysis);
        return unit === 'word' ? { ...question, span: wordsAround(question.shown, gap) } : question;
      });
    }
  }

  /** Dev and test are annotated whole and in random order, mixed in until each has an eighth of train's gaps. */
  private mixed(unit: Unit, count: number): Question[] {
    const doubtful = this.doubtful(unit, count);
    const { tallies } = this.workspace.gold.current();
    const owed = { dev: shortfall('dev', tallies), test: shortfall('test', tallies) };
    const sources = { dev: this.pool.byLot('dev'), test: this.pool.byLot('test') };
    const heldOut = (onlyIfOwed: boolean): Question | undefined => {
      for (const split of owed.dev >= owed.test ? HELD_OUT_SPLITS : HELD_OUT_SPLITS.toReversed()) {
        const [open] = onlyIfOwed && owed[split] <= 0 ? [] : take(sources[split], 1);
        if (!open) continue;
        owed[split] -= open.sentence.text.length;
        return this.ask(open, { kind: 'held-out' });
      }
      return undefined;
    };
    const batch: Question[] = [];
    let { sinceHeldOut = 0 } = this.request;
    while (batch.length < count) {
      const due = sinceHeldOut + 1 >= Math.min(HELD_OUT_EVERY[unit], Math.max(5, count));
      const question =
        (due ? heldOut(true) : undefined) ??
        doubtful.shift() ??
        (this.isCutShort ? undefined : heldOut(false));
      if (!question) break;
      batch.push(question);
      sinceHeldOut = question.reason.kind === 'held-out' ? 0 : sinceHeldOut + 1;
    }
    return batch;
  }

  /** Train sentences with the most expected errors for their length come first. Dev and test keep their random places. */
  private byFieldDoubt(ids: number[]): Open[] {
    const { latest } = this.models;
    const annotated = annotatedFields(this.workspace.project);
    const opens = this.pool.among(ids);
    const train = opens.flatMap((open) => {
      const [{ text, split }, gaps] = [open.sentence, decidedIn(open.view)];
      if (split !== 'train') return [];
      const fields = latest && isComplete(gaps) ? fieldDoubtOf(latest, annotated, { text, gaps }) : undefined;
      return { open, doubt: expectedErrors(fields?.margins ?? []) / (gaps.length + OVERHEAD) };
    });
    train.sort((a, b) => b.doubt - a.doubt);
    return opens.map((open) => (open.sentence.split === 'train' ? train.shift()!.open : open));
  }

  private askOfField(candidate: Open & Candidate, doubtful: DoubtfulField, unit: Unit): Question {
    const { margin, errorProbability, ...word } = doubtful;
    const reason = { kind: 'doubt', gap: word.start - 1, margin, errorProbability, word } as const;
    const span = unit === 'word' ? { start: word.start, end: word.end } : null;
    return { ...this.ask(candidate, reason, candidate.analysis), span };
  }

  private ask({ sentence, view }: Open, reason: Reason, analysis?: Analysis): Question {
    return {
      ...toItem(this.workspace.project, this.models, sentence, view, analysis),
      reason,
      span: null,
    };
  }
}

/** In a team, what is handed out is leased, so that nobody else is asked it. */
export async function nextQuestions(
  workspace: Workspace,
  person: Annotator,
  request: QueueRequest,
): Promise<Question[]> {
  const models = await workspace.models.both();
  const { project } = workspace;
  const queue = () => new Queue(workspace, models, person, request);
  const forFields = request.mode === 'fields';
  const unconfirmed = forFields
    ? await withUnconfirmedFields(workspace, queue().pool, request, 5 * request.count)
    : [];
  const questions = project.read(() => queue().next(unconfirmed));
  if (isTeam(project) && request.mode !== 'flagged') {
    // A sentence of one character has no gaps to show whether it is done.
    const open = questions
      .filter(({ decided }) => forFields || !decided || !isComplete(decided))
      .map(({ id }) => id);
    lease(project, person.id, open, request.exclude ?? []);
  }
  return questions;
}

/** Whether a list holds anything, be it something that the person has passed over. */
export async function isListEmpty(
  workspace: Workspace,
  person: Annotator,
  list: List,
  scope: Scope & Pick<QueueRequest, 'split'>,
): Promise<boolean> {
  const pool = () => new Pool(workspace, person, scope, new Set());
  if (list === 'fields') return !(await withUnconfirmedFields(workspace, pool(), scope, 1)).length;
  return workspace.project.read(() => !!pool()[list]().next().done);
}

/** What the queue would ask first among train sentences, on fresh ranks. */
export async function mostDoubtful(
  project: Project,
  person: Annotator,
  unit: Unit,
  count: number,
  job: Job = {},
): Promise<Question[]> {
  const workspace = new Workspace(project);
  const latest = await workspace.models.latest();
  if (!latest) throw noModelError();
  await rankIfStale(workspace, job);
  return project.read(() =>
    new Queue(workspace, { latest, frozen: null }, person, { mode: unit, count }).doubtful(unit, count),
  );
}
