import type { QueueMode } from '../../../src/studio/queue/queue.ts';
import { call } from '../../api/client.ts';
import type { Fetched } from './card.ts';

export interface Source {
  mode: QueueMode;
  document?: number;
  source?: number;
}

export const MODES: QueueMode[] = ['sentence', 'word', 'document', 'unfinished', 'flagged', 'skipped'];

const BATCH = 20;
const LOW = 10;

const isHeldOut = ({ reason }: Fetched) => reason?.kind === 'held-out';

/** Keeps the next items at hand, so that confirming never waits for the server. */
export class Feed {
  private upcoming: Fetched[] = [];
  private readonly seen = new Set<number>();
  /** The sentence that was handed out last. */
  private last?: number;
  private ranOut = false;
  private epoch = 0;
  private loading = Promise.resolve();
  private loads = 0;

  /** @param unsettled The sentences that the server may not have heard the last of. */
  constructor(
    readonly source: Source,
    private readonly unsettled: () => number[],
  ) {}

  /** Notes that a sentence is being shown, so that it is not asked again and a document goes on after it. */
  passed({ id, document }: Fetched): void {
    this.seen.add(id);
    if (document.id === (this.source.document ?? document.id)) this.last = id;
    this.upcoming = this.upcoming.filter((item) => item.id !== id);
  }

  take(): Fetched | undefined {
    const [item] = this.upcoming;
    if (!item) return undefined;
    this.passed(item);
    this.topUp();
    return item;
  }

  /** Resolves when an item is at hand, or the server has none. */
  async fill(): Promise<void> {
    await this.loading;
    if (!this.upcoming.length) await this.load(false);
  }

  topUp(): void {
    if (this.upcoming.length <= LOW && !this.ranOut && !this.loads) this.prefetch(false);
  }

  /** Asks again for what has not been shown, since the model has changed. The old items serve until the answer comes. */
  renew(): void {
    this.prefetch(true);
  }

  /** Drops what was fetched of these sentences, or of all. */
  forget(ids?: number[]): void {
    const changed = new Set(ids);
    const kept = ids ? this.upcoming.filter(({ id }) => !changed.has(id)) : [];
    if (ids && kept.length === this.upcoming.length) return;
    this.upcoming = this.source.mode === 'document' ? [] : kept;
    this.epoch++;
    this.prefetch(false);
  }

  private prefetch(replace: boolean): void {
    // A failure comes to light in `fill`, if the items at hand run out.
    this.load(replace).catch(() => {});
  }

  private load(replace: boolean): Promise<void> {
    this.loads++;
    const loaded = this.loading.then(() => this.fetch(replace)).finally(() => this.loads--);
    this.loading = loaded.catch(() => {});
    return loaded;
  }

  private async fetch(replace: boolean): Promise<void> {
    const { epoch, source } = this;
    const seenBefore = new Set(this.seen);
    const held = this.upcoming.filter((item) => !replace || isHeldOut(item)).map(({ id }) => id);
    const inOrder = source.mode === 'document';
    const batch = await call('queue/next', {
      ...source,
      count: BATCH,
      // Another word of a sentence may be asked later.
      exclude: [...held, ...this.unsettled(), ...(source.mode === 'word' ? [] : this.seen)],
      after: inOrder ? ((replace ? undefined : this.upcoming.at(-1)?.id) ?? this.last) : undefined,
    });
    if (epoch !== this.epoch) return this.upcoming.length ? undefined : this.fetch(false);
    this.ranOut = batch.length < BATCH;
    // The reader may have moved on meanwhile.
    const ahead = inOrder ? batch.slice(batch.findIndex(({ id }) => id === this.last) + 1) : batch;
    const fresh = ahead.filter(({ id }) => seenBefore.has(id) || !this.seen.has(id));
    if (!replace || !this.upcoming.length) return void this.upcoming.push(...fresh);
    // Dev and test keep their places, or frequent updates would push them back for ever.
    const ranked = fresh.filter((item) => !isHeldOut(item));
    this.upcoming = this.upcoming.flatMap((item) => (isHeldOut(item) ? item : (ranked.shift() ?? [])));
    this.ranOut = false;
  }
}
