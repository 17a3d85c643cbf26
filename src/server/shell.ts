import type { JobState } from '../studio/session/runner.ts';
import type { Session } from '../studio/session/session.ts';
import { type Message, toFailure } from '../text/message.ts';
import { readHome, recentProjects } from './home.ts';

export interface DialogRequest {
  title: string;
  kind: 'file' | 'folder' | 'any' | 'save';
  /** Such as `.kireme`. */
  extension?: string;
  from?: string;
}

/** What the desktop shell shows outside the page. */
export interface ShellStatus {
  project: string | null;
  recent: string[];
  language?: string;
  /** Of a job that a person started, from 0 to 1; -1 if it cannot be told, and null with no such job. */
  progress: number | null;
}

export type ToShell =
  { url: string } | { status: ShellStatus } | { dialog: DialogRequest; id: number } | { failure: Message };
export type FromShell = { open: string | null } | { picked: string | null; id: number };

/** What the link needs of the server's host. */
interface Linked {
  session: Session | null;
  open(path: string | null): Promise<void>;
  events: { on(name: 'event', listener: (event: { type: string }) => void): unknown };
}

const REPORT_EVERY_MS = 500;

function progressOf({ training, progress }: JobState): number {
  const start = training.find((event) => event.type === 'start');
  const point = training.findLast((event) => event.type === 'point');
  return start && point ? point.epoch / start.epochs : (progress?.fraction ?? -1);
}

function statusOf({ session }: Linked): ShellStatus {
  const job = session?.jobs.awaited();
  const { language } = readHome().preferences;
  return {
    project: session?.project.path ?? null,
    recent: recentProjects(),
    language: typeof language === 'string' ? language : undefined,
    progress: job ? progressOf(job) : null,
  };
}

/** The line to the Electron process that forked this server. The page has none of its own, and so needs no preload. */
export class ShellLink {
  private readonly waiting = new Map<number, (path: string | null) => void>();
  private lastId = 0;
  private reported = '';

  constructor(private readonly host: Linked) {
    process.on('message', (message: FromShell) => {
      if ('open' in message)
        void host.open(message.open).catch((error: unknown) => this.send({ failure: toFailure(error).text }));
      else this.waiting.get(message.id)?.(message.picked);
    });
    host.events.on('event', ({ type }) => type !== 'changed' && this.report());
    setInterval(() => this.report(), REPORT_EVERY_MS).unref();
  }

  private send(message: ToShell): void {
    // Without a callback, a shell that has just gone would be an uncaught error.
    process.send?.(message, () => {});
  }

  private report(): void {
    const status = statusOf(this.host);
    const spelt = JSON.stringify(status);
    if (spelt !== this.reported) this.send({ status });
    this.reported = spelt;
  }

  /** Shows a native dialog. Null if it was cancelled. */
  pick(dialog: DialogRequest): Promise<string | null> {
    const id = ++this.lastId;
    this.send({ dialog, id });
    return new Promise<string | null>((resolve) => this.waiting.set(id, resolve)).finally(() =>
      this.waiting.delete(id),
    );
  }
}
