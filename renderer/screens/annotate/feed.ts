import type { HeldOutSplit } from '../../../src/studio/calibration/random-gold.ts';
import type { QueueMode } from '../../../src/studio/queue/queue.ts';
import { call } from '../../api/client.ts';
import type { Fetched } from './card.ts';

export interface Source {
  mode: QueueMode;
  document?: number;
  source?: number;
  split?: HeldOutSplit;
}

export const MODES: QueueMode[] = [
  'sentence',
  'word',
  'document',
  'unfinished',
  'fields',
  'flagged',
  'skipped',
];

/** Whether the model chooses what comes next. */
export const isRanked = (mode: QueueMode) => mode === 'sentence' || mode === 'word';

/** Whether a queue can be narrowed to dev or test. */
export const takesSplit = (mode?: QueueMode) => !mode || isRanked(mode) || mode === 'fields';

const BATCH = 20;
const LOW = 10;

const countSinceHeldOut = (count: number, { reason }: Fetched) =>
  reason?.kind === 'held-out' ? 0 : count + 1;

/** Keeps the next items at hand, so that confirming never waits for the server, and keeps them as the server has them. */
export class Feed {
  private upcoming: Fetched[] = [];
  private readonly shown = new Set<number>();
  /** How far a document has been read. Going back, or joining sentences there, leaves it as it is. */
  private furthest?: Pick<Fetched, 'id' | 'position'>;
  private sinceHeldOut = 0;
  private ranOut = false;
  /** Renewals by number: the last that was asked for, the last that may not be skipped, and the last that was made. */
  private readonly renewal = { asked: 0, needed: 0, made: 0 };
  /** The sentences that were shown, or changed, while a batch was on its way. */
  private meanwhile = { shown: new Set<number>(), changed: new Set<number>() };
  private loading?: Promise<void>;

  /** @param inHand The sentences that the editor holds, or that the server may not have heard the last of. */
  constructor(
    readonly source: Source,
    private readonly inHand: () => number[],
  ) {}

  /** Notes that a sentence is being shown, so that a list goes on without it and a document after it. */
  passed({ id, document, position }: Fetched): void {
    this.shown.add(id);
    this.meanwhile.shown.add(id);
    const isRead = document.id === (this.source.document ?? document.id);
    if (isRead && position >= (this.furthest?.position ?? position)) this.furthest = { id, position };
    this.upcoming = this.upcoming.filter((item) => item.id !== id);
  }

  private get isReady(): boolean {
    return this.upcoming.length > 0 && this.renewal.made >= this.renewal.needed;
  }

  take(): Fetched | undefined {
    if (!this.isReady) return undefined;
    const [item] = this.upcoming;
    this.passed(item);
    this.sinceHeldOut = countSinceHeldOut(this.sinceHeldOut, item);
    this.topUp();
    return item;
  }

  /** Resolves when an item is at hand, or the server has none. */
  async fill(): Promise<void> {
    await this.loading?.catch(() => {});
    if (!this.isReady) await this.load();
  }

  topUp(): void {
    if (this.upcoming.length <= LOW && !this.ranOut) this.prefetch();
  }

  /** Asks again for all that has not been shown. Unless it is `needed`, the old items serve until the answer comes. */
  renew({ needed }: { needed: boolean }): void {
    this.renewal.asked++;
    if (needed) this.renewal.needed = this.renewal.asked;
    this.prefetch();
  }

  /** Renews the items if any of these sentences is among them. */
  changed(sentences: number[]): void {
    for (const id of sentences) this.meanwhile.changed.add(id);
    if (this.upcoming.some(({ id }) => this.meanwhile.changed.has(id))) this.renew({ needed: true });
  }

  private prefetch(): void {
    // While the server is away the old items serve. The failure comes to light in `fill`, if they run out.
    this.load().catch(() => (this.renewal.needed = 0));
  }

  private load(): Promise<void> {
    const untilCurrent = async () => {
      do await this.fetch();
      while (this.renewal.made < this.renewal.asked);
    };
    return (this.loading ??= untilCurrent().finally(() => (this.loading = undefined)));
  }

  private async fetch(): Promise<void> {
    const { source, renewal } = this;
    const { asked } = renewal;
    const renews = renewal.made < asked;
    const kept = renews ? [] : this.upcoming;
    const meanwhile = (this.meanwhile = { shown: new Set<number>(), changed: new Set<number>() });
    const batch = await call('queue/next', {
      ...source,
      count: BATCH,
      // The server knows what is left of a ranked queue, where an undone sentence must come again.
      exclude: [...kept.map(({ id }) => id), ...this.inHand(), ...(isRanked(source.mode) ? [] : this.shown)],
      after: source.mode === 'document' ? (kept.at(-1) ?? this.furthest)?.id : undefined,
      sinceHeldOut: kept.reduce(countSinceHeldOut, this.sinceHeldOut),
    });
    const fresh = batch.filter(({ id }) => !meanwhile.shown.has(id));
    this.upcoming = renews ? fresh : [...this.upcoming, ...fresh];
    this.ranOut = batch.length < BATCH;
    renewal.made = asked;
    if (fresh.some(({ id }) => meanwhile.changed.has(id))) renewal.needed = ++renewal.asked;
  }
}
