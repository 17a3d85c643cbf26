import type { Analysis, Model } from '../../model/types.ts';
import { dictionaryVersion } from '../../project/dictionary.ts';
import { lastReshuffleId } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { idRange, idsOfSplit, lastSentenceId, type Scope } from '../../project/sentences.ts';
import { getSetting } from '../../project/settings.ts';
import type { Split } from '../../text/corpus.ts';
import type { Gaps } from '../../text/gaps.ts';
import { followLog } from './follow.ts';
import { idsByDoubt, lotOf } from './queue-order.ts';
import type { Unit } from './units.ts';

const ORDERS_KEPT = 16;
const ANALYSES_KEPT = 20_000;

/** What one batch works out and the next can use again, whoever asks for it. */
export class QueueMemo {
  private readonly orders = new Map<string, Int32Array>();
  private analyses = { model: null as Model | null, words: 0, known: new Map<string, Analysis>() };
  /** By id: found to be out of the pool, and untouched since. */
  private gone = new Uint8Array(0);
  private readonly catchUp: () => void;

  constructor(private readonly project: Project) {
    this.catchUp = followLog(project, (touched) => {
      const size = lastSentenceId(project) + 1;
      if (!touched || this.gone.length !== size) this.gone = new Uint8Array(size);
      else for (const id of touched) this.gone[id] = 0;
    });
  }

  /** The ids in scope, those cached as most doubtful first. */
  byDoubt(unit: Unit, scope: Scope): Int32Array {
    const { project } = this;
    return this.order([unit, getSetting(project, 'ranked')], scope, () =>
      idsByDoubt(project, unit, idRange(project, scope)),
    );
  }

  byLot(split: Split, scope: Scope): Int32Array {
    return this.order([split], scope, () =>
      Int32Array.from(idsOfSplit(this.project, split, scope).sort((a, b) => lotOf(a) - lotOf(b))),
    );
  }

  /** Those of `ids` that are still in the pool. Finished work piles up at the head of every order, so it is noted. */
  *inPool(ids: Int32Array, isGone: (id: number) => boolean): Generator<number> {
    this.catchUp();
    const { gone } = this;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      if (gone[id]) continue;
      if (isGone(id)) gone[id] = 1;
      else yield id;
    }
  }

  /** `model.analyse`, with a memory. */
  analyser(model: Model): (text: string, decided: Gaps) => Analysis {
    const words = dictionaryVersion(this.project);
    const last = this.analyses;
    if (last.model !== model || last.words !== words || last.known.size > ANALYSES_KEPT)
      this.analyses = { model, words, known: new Map() };
    const { known } = this.analyses;
    return (text, decided) => {
      const key = `${decided}\n${text}`;
      let analysis = known.get(key);
      if (!analysis) known.set(key, (analysis = model.analyse(text, decided)));
      return analysis;
    };
  }

  private order(inputs: string[], { document, source }: Scope, sort: () => Int32Array): Int32Array {
    const key = [
      ...inputs,
      document,
      source,
      lastSentenceId(this.project),
      lastReshuffleId(this.project),
    ].join();
    const ids = this.orders.get(key) ?? sort();
    // The order that has gone longest unused is the first key.
    this.orders.delete(key);
    this.orders.set(key, ids);
    if (this.orders.size > ORDERS_KEPT) this.orders.delete(this.orders.keys().next().value!);
    return ids;
  }
}
