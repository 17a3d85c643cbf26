import { Worker } from 'node:worker_threads';
import { packagePath } from '../../package.ts';
import type { Actor } from '../../project/annotators.ts';
import { fromFailure, KiremeError } from '../../text/message.ts';
import type { LookupInput, LookupName, LookupResult } from './lookups.ts';
import type { Answer, Lane, Order } from './worker.ts';

const stoppedError = () =>
  new KiremeError({
    en: 'The search stopped before it finished. The project is unharmed; try again.',
    ja: '検索が途中で終了しました。プロジェクトは無事です。もう一度お試しください。',
  });

/** The first screen needs the processor more than a thread that nobody has asked yet. */
const START_AFTER_MS = 2000;

/** The request thread's end of a lookup thread, which starts ahead of need, and again if it has died. */
class LookupThread {
  private worker: Worker | null = null;
  private readonly starting = setTimeout(() => (this.worker ??= this.start()), START_AFTER_MS).unref();
  private closed = false;
  private lastId = 0;
  private readonly waiting = new Map<
    number,
    { resolve(result: unknown): void; reject(error: Error): void }
  >();

  constructor(
    private readonly path: () => string,
    private readonly lane: Lane,
  ) {}

  private start(): Worker {
    const worker = new Worker(packagePath('dist', 'search.js'), {
      workerData: { path: this.path(), lane: this.lane },
      execArgv: [],
    });
    worker.on('message', (answer: Answer) => {
      const caller = this.waiting.get(answer.id);
      this.waiting.delete(answer.id);
      if ('failure' in answer) caller?.reject(fromFailure(answer.failure));
      else caller?.resolve(answer.result);
    });
    worker.on('error', (error) => console.error(error));
    worker.on('exit', () => {
      this.worker = null;
      for (const caller of this.waiting.values()) caller.reject(stoppedError());
      this.waiting.clear();
    });
    return worker;
  }

  ask<Name extends LookupName>(
    name: Name,
    actor: Actor,
    input: LookupInput<Name>,
  ): Promise<LookupResult<Name>> {
    if (this.closed) return Promise.reject(stoppedError());
    const order: Order = { id: ++this.lastId, name, actor, input };
    (this.worker ??= this.start()).postMessage(order);
    return new Promise((resolve, reject) => this.waiting.set(order.id, { resolve, reject }));
  }

  /** The thread is asked and not terminated, so that SQLite is never stopped in the middle of a call. */
  async close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.starting);
    const { worker } = this;
    if (worker) await new Promise((resolve) => worker.once('exit', resolve).postMessage('close'));
  }
}

/** These may take long, and so stay off the editor's thread. */
const SEARCHES: LookupName[] = [
  'findPage',
  'previewFix',
  'recurrencesOf',
  'previewRetag',
  'finishOf',
  'findingsOf',
  'agreementOf',
  'listDisputedWords',
];

/** Sends each lookup to its thread. A person's searches go one at a time, so people take turns. */
export class Searcher {
  private readonly threads: Record<Lane, LookupThread>;
  private readonly lastSearch = new Map<number, Promise<unknown>>();

  /** @param path Gives where the project is now, since it may be moved before a thread starts. */
  constructor(path: () => string) {
    this.threads = { editor: new LookupThread(path, 'editor'), search: new LookupThread(path, 'search') };
  }

  ask<Name extends LookupName>(
    name: Name,
    actor: Actor,
    input: LookupInput<Name>,
  ): Promise<LookupResult<Name>> {
    if (!SEARCHES.includes(name)) return this.threads.editor.ask(name, actor, input);
    const search = () => this.threads.search.ask(name, actor, input);
    const answer = (this.lastSearch.get(actor.id) ?? Promise.resolve()).then(search);
    this.lastSearch.set(
      actor.id,
      answer.then(
        () => {},
        () => {},
      ),
    );
    return answer;
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.threads).map((thread) => thread.close()));
  }
}
