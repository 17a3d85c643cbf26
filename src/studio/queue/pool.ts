import type { GoldSentence } from '../../project/annotations.ts';
import type { Annotator } from '../../project/annotators.ts';
import type { Duty } from '../../project/assignments.ts';
import { leasedToOthers } from '../../project/leases.ts';
import { listFlags, skippedBy } from '../../project/marks.ts';
import {
  activeAmong,
  getSentence,
  type Scope,
  type Sentence,
  sentencesFrom,
} from '../../project/sentences.ts';
import type { Split } from '../../text/corpus.ts';
import { isComplete } from '../../text/gaps.ts';
import { stack } from '../../text/gold.ts';
import type { Workspace } from '../cache/workspace.ts';
import { type SentenceView, sentenceView } from '../decisions.ts';
import { maySee } from '../../project/blind.ts';
import { lotOf } from '../cache/queue-order.ts';
import type { Unit } from '../cache/units.ts';
import { filter, take } from './streams.ts';

/** A sentence that a person could be asked. */
export interface Open {
  sentence: Sentence;
  view: SentenceView;
}

/** How many sentences are read from the project at a time. */
const CHUNK = 32;

/** The sentences within a scope that are open to one person, in each of the queue's orders. They are read lazily. */
export class Pool {
  private readonly gold: ReadonlyMap<number, GoldSentence>;
  private readonly sealed: ReadonlyMap<number, GoldSentence>;
  private readonly duties: ReadonlyMap<number, Duty[]>;
  private readonly leased: Set<number>;

  /** @param passed Sentences not to offer. */
  constructor(
    private readonly workspace: Workspace,
    private readonly person: Annotator,
    private readonly scope: Scope,
    private readonly passed: ReadonlySet<number>,
  ) {
    ({ sentences: this.gold, sealed: this.sealed } = workspace.gold.current());
    this.duties = workspace.roster.current();
    this.leased = new Set(leasedToOthers(workspace.project, person.id));
  }

  /** Train sentences that are assigned to nobody, those cached as most doubtful first. */
  byDoubt(unit: Unit): Generator<Open> {
    return this.unassigned(this.workspace.memo.byDoubt(unit, this.scope), 'train');
  }

  /** A split's sentences that are assigned to nobody, in a fixed random order. */
  *byLot(split: Split): Generator<Open> {
    yield* this.unassigned(this.workspace.memo.byLot(split, this.scope), split);
  }

  /** All assignees meet their sentences in one random order, so that agreement can be measured early. */
  assigned(): Generator<Open> {
    return this.waiting(
      [...this.workspace.roster.waitingFor(this.person.id)].sort((a, b) => lotOf(a) - lotOf(b)),
    );
  }

  /** The scope's document from its start, or a sentence's document after it. Finished sentences come too. */
  *inReadingOrder(after?: number): Generator<Open> {
    const { project } = this.workspace;
    const start = { documentId: this.scope.document ?? 0, position: -Infinity };
    let last: typeof start | undefined = after === undefined ? start : getSentence(project, after);
    while (last) {
      const page = sentencesFrom(project, last.documentId, last.position, CHUNK);
      for (const sentence of page) if (!this.isTaken(sentence.id)) yield this.open(sentence);
      last = page.at(-1);
    }
  }

  *flagged(): Generator<Open> {
    const { project } = this.workspace;
    const flags = listFlags(project).filter((flag) => maySee(project, this.person, flag));
    const ids = [...new Set(flags.map(({ sentence }) => sentence))].filter((id) => !this.passed.has(id));
    for (const sentence of activeAmong(project, ids, this.scope)) yield this.open(sentence);
  }

  skipped(): Generator<Open> {
    return this.waiting(skippedBy(this.workspace.project, this.person.id));
  }

  /** Others may have begun a blind sentence, which is no business of this person's. */
  unfinished(): Generator<Open> {
    return filter(this.waiting([...this.gold.keys(), ...this.sealed.keys()]), ({ view }) =>
      view.annotations.some(({ kind }) => kind !== 'suggestion'),
    );
  }

  /** Whether a sentence whose cuts are finished may be offered for its fields. */
  isFree(id: number): boolean {
    return !this.passed.has(id) && !this.isTaken(id);
  }

  among(ids: number[]): Open[] {
    return activeAmong(this.workspace.project, ids, this.scope).map((sentence) => this.open(sentence));
  }

  private dutyOf(id: number): Duty | undefined {
    return this.duties.get(id)?.find(({ person }) => person === this.person.id);
  }

  /** Whether a sentence is in someone else's hands. */
  private isTaken(id: number): boolean {
    return !this.dutyOf(id) && (this.leased.has(id) || !!this.duties.get(id)?.some(({ done }) => !done));
  }

  /** A further vote cannot settle a disputed gap, so that is left to the lead's ruling. */
  private isAnswered(id: number): boolean {
    const gold = this.gold.get(id);
    return !!gold && isComplete(stack(gold.annotations)!);
  }

  private needsPerson(id: number): boolean {
    if (this.passed.has(id)) return false;
    const duty = this.dutyOf(id);
    return duty ? !duty.done : !this.isAnswered(id) && !this.isTaken(id);
  }

  private unassigned(ids: Int32Array, split: Split): Generator<Open> {
    const left = this.workspace.memo.inPool(ids, (id) => this.duties.has(id) || this.isAnswered(id));
    return this.waiting(left, split);
  }

  /** Those of `ids` that are in scope and still need this person, in order. */
  private *waiting(ids: Iterable<number>, split?: Split): Generator<Open> {
    const source = filter(ids, (id) => this.needsPerson(id));
    for (let chunk; (chunk = take(source, CHUNK)).length;) {
      for (const sentence of activeAmong(this.workspace.project, chunk, this.scope))
        if (!split || sentence.split === split) yield this.open(sentence);
    }
  }

  private open(sentence: Sentence): Open {
    return { sentence, view: sentenceView(this.workspace.project, this.person, sentence) };
  }
}
