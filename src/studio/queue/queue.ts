import type { Analysis } from '../../model/types.ts';
import { type Annotator, isTeam } from '../../project/annotators.ts';
import type { Duty } from '../../project/assignments.ts';
import { lease, leasedToOthers } from '../../project/leases.ts';
import { listFlags, skippedBy } from '../../project/marks.ts';
import type { Project } from '../../project/project.ts';
import {
  activeAmong,
  getSentence,
  type Scope,
  type Sentence,
  sentencesFrom,
} from '../../project/sentences.ts';
import { getSetting } from '../../project/settings.ts';
import type { Split } from '../../text/corpus.ts';
import { isComplete, type Span } from '../../text/gaps.ts';
import { stack } from '../../text/gold.ts';
import { Desk } from '../desk/desk.ts';
import type { Tally } from '../desk/gold-cache.ts';
import type { Suggesters } from '../desk/model-cache.ts';
import { type Item, type Standing, standingOf, toItem } from '../edit/item.ts';
import type { Job } from '../jobs/job.ts';
import { noModelError } from '../models/bytes.ts';
import { seesOthers } from '../team/blind.ts';
import { lotOf, rankingInputs, rankProject } from './rank.ts';
import { selectBatch, spanAround, type Unit } from './select.ts';
import { filter, take } from './streams.ts';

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
  | { kind: 'doubt'; gap: number; margin: number }
  | { kind: 'random' | 'held-out' | 'assigned' | Exclude<QueueMode, Unit> };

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
  private readonly duties: ReadonlyMap<number, Duty[]>;
  private readonly leased: Set<number>;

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
    this.duties = desk.roster.current();
    this.leased = new Set(leasedToOthers(desk.project, person.id));
  }

  next(): Question[] {
    const { project } = this.desk;
    const { mode, count } = this.request;
    if (mode === 'sentence' || mode === 'word') {
      const assigned = take(this.assigned(), count).map((open) => this.ask(open, { kind: 'assigned' }));
      return assigned.length < count ? [...assigned, ...this.mixed(mode, count - assigned.length)] : assigned;
    }
    const listed = (open: Open[]) => open.map((one) => this.ask(one, { kind: mode }));
    if (mode === 'document') return listed(take(this.inReadingOrder(), count));
    if (mode === 'flagged') {
      const flags = listFlags(project).filter(
        ({ annotator, sentence }) =>
          annotator === this.person.id || seesOthers(project, this.person, sentence),
      );
      const ids = [...new Set(flags.map(({ sentence }) => sentence))].filter((id) => !this.passed.has(id));
      return listed(activeAmong(project, ids, this.request).slice(0, count).map(this.open));
    }
    if (mode === 'skipped') return listed(take(this.unfinished(skippedBy(project, this.person.id)), count));
    // Others may have begun a blind sentence, which is no business of this person's.
    const begun = filter(this.unfinished(this.gold.sentences.keys()), ({ standing }) =>
      standing.annotations.some(({ kind }) => kind !== 'suggestion'),
    );
    return listed(take(begun, count));
  }

  /** The most doubtful train sentences or words, with no dev or test among them. */
  doubtful(unit: Unit, count: number): Question[] {
    const source = this.unassigned(this.desk.memo.byDoubt(unit, this.request), 'train');
    const model = this.models.latest;
    if (!model) return take(source, count).map((open) => this.ask(open, { kind: 'random' }));
    // The cached order may be an older model's, so several times the batch is looked at afresh.
    const analyse = this.desk.memo.analyser(model);
    const candidates: (Open & { analysis: Analysis })[] = [];
    for (let round = 0; ; round++) {
      const wanted = (100 + 5 * count) * 3 ** round;
      const more = take(source, wanted);
      for (const open of more)
        candidates.push({ ...open, analysis: analyse(open.text, open.standing.decided) });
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
  private mixed(unit: Unit, count: number): Question[] {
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

  *inRandomOrder(split: Split): Generator<Open> {
    yield* this.unassigned(this.desk.memo.byLot(split, this.request), split);
  }

  /** All assignees meet their sentences in one random order, so that agreement can be measured early. */
  private assigned(): Generator<Open> {
    return this.unfinished(
      [...this.desk.roster.waitingFor(this.person.id)].sort((a, b) => lotOf(a) - lotOf(b)),
    );
  }

  private *inReadingOrder(): Generator<Open> {
    const { project } = this.desk;
    const { count, document = 0, after } = this.request;
    let from =
      after === undefined ? { documentId: document, position: -Infinity } : getSentence(project, after);
    for (
      let page;
      (page = sentencesFrom(project, from.documentId, from.position, count)).length;
      from = page.at(-1)!
    )
      for (const sentence of page) if (!this.isTaken(sentence.id)) yield this.open(sentence);
  }

  private dutyOf = (id: number) => this.duties.get(id)?.find(({ person }) => person === this.person.id);

  /** Whether a sentence is in someone else's hands. */
  private isTaken = (id: number): boolean =>
    !this.dutyOf(id) && (this.leased.has(id) || !!this.duties.get(id)?.some(({ done }) => !done));

  /** A further vote cannot settle a disputed gap, so that is left to the lead's ruling. */
  private isAnswered(id: number): boolean {
    const gold = this.gold.sentences.get(id);
    return !!gold && isComplete(stack(gold.annotations)!);
  }

  private needsPerson(id: number): boolean {
    if (this.passed.has(id)) return false;
    const duty = this.dutyOf(id);
    return duty ? !duty.done : !this.isAnswered(id) && !this.isTaken(id);
  }

  private unassigned = (ids: Int32Array, split: Split) =>
    this.unfinished(
      this.desk.memo.inPool(ids, (id) => this.duties.has(id) || this.isAnswered(id)),
      split,
    );

  /** Those of `ids` that are in scope and still need this person, in order, fetched as they are asked for. */
  private *unfinished(ids: Iterable<number>, split?: Split): Generator<Open> {
    const source = filter(ids, (id) => this.needsPerson(id));
    for (let chunk; (chunk = take(source, 32)).length;) {
      for (const sentence of activeAmong(this.desk.project, chunk, this.request))
        if (!split || sentence.split === split) yield this.open(sentence);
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

/** In a team, what is handed out is leased, so that nobody else is asked it. */
export async function nextQuestions(
  desk: Desk,
  person: Annotator,
  request: QueueRequest,
): Promise<Question[]> {
  const models = await desk.models.both();
  const { project } = desk;
  const questions = project.read(() => new Queue(desk, models, person, request).next());
  if (isTeam(project) && request.mode !== 'flagged') {
    const open = questions.filter(({ decided }) => !decided || !isComplete(decided)).map(({ id }) => id);
    lease(project, person.id, open, request.exclude ?? []);
  }
  return questions;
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
