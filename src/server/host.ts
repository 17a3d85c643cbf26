import { EventEmitter } from 'node:events';
import { resolve } from 'node:path';
import { attempt } from '../attempt.ts';
import { moveBackups } from '../project/backups.ts';
import { fileNotices, tell } from '../project/file/notices.ts';
import { recoverOrphans } from '../project/file/recovery.ts';
import { openProject } from '../project/open.ts';
import { putSetting } from '../project/settings.ts';
import { Session, type SessionEvent } from '../studio/session/session.ts';
import { KiremeError, type Message, toFailure } from '../text/message.ts';
import { rememberProject } from './home.ts';
import type { ShellLink } from './shell.ts';
import { watchForChanges } from './staleness.ts';
import { Uploads } from './uploads.ts';

export type StudioEvent =
  | SessionEvent
  /** Another project, or none, is open. This also opens every event stream. */
  | { type: 'project'; uid: string | null }
  /** Something has changed, so any answer may be out of date. */
  | { type: 'stale' };

/** What one server holds: at most one open project, and the events that its windows hear. */
export class Host {
  session: Session | null = null;
  /** Set when the desktop shell forked this server. */
  shell?: ShellLink;
  /** The address that invitations lead to. It is `shared` if other machines can reach it. */
  reach = { origin: '', shared: false };
  readonly events = new EventEmitter<{ event: [StudioEvent] }>().setMaxListeners(0);
  private readonly stopWatching = watchForChanges(
    () => this.session,
    () => this.events.emit('event', { type: 'stale' }),
  );

  /** What became of projects' files, until the lead has read it. */
  notices: Message[] = [];
  readonly uploads = new Uploads();
  private reopening?: Promise<void>;

  constructor() {
    fileNotices.on('notice', this.onNotice);
    recoverOrphans();
  }

  private readonly onNotice = (notice: Message): void => {
    this.notices.push(notice);
    if (this.session) rememberProject(this.session.project.path);
    this.events.emit('event', { type: 'stale' });
  };

  serveAt(reach: Host['reach']): void {
    this.reach = reach;
    this.noteOrigin();
  }

  /** An invitation that is made by command learns the address from the project. */
  private noteOrigin(): void {
    if (this.reach.shared && this.session) putSetting(this.session.project, 'teamOrigin', this.reach.origin);
  }

  /** Waits until the session can be relied on. One whose file was overwritten would answer from another project's pages. */
  async settled(): Promise<void> {
    const file = this.session?.project.file;
    attempt(() => file?.isOverwritten());
    if (file?.successor) this.session?.onVoid?.(file.successor);
    await this.reopening;
  }

  /** Opens a project in place of the current one, or for null just closes that. */
  async open(path: string | null): Promise<void> {
    await this.reopening;
    // The name may have just passed to another file.
    this.session?.project.file.follow();
    await this.settled();
    const previous = this.session;
    if (path !== null && resolve(path) === previous?.project.path) return;
    this.checkIdle();
    this.begin(path);
    await previous?.close();
    this.noteOrigin();
  }

  /** @param uid That of the session which this one carries on, so that the edits which wait for it are taken. */
  private begin(path: string | null, uid?: string): void {
    const emit = (event: StudioEvent) => void this.events.emit('event', event);
    const session = path === null ? null : new Session(openProject(path), emit, uid);
    this.session = session;
    if (session) {
      session.onVoid = (next) =>
        void (this.reopening ??= this.reopen(session, next).finally(() => (this.reopening = undefined)));
      rememberProject(session.project.path);
    }
    emit({ type: 'project', uid: session?.uid ?? null });
  }

  private async reopen(previous: Session, path: string): Promise<void> {
    try {
      await previous.close();
      this.uploads.clear();
      this.begin(path, previous.uid);
      // The work is safe without them, and they are still listed on the first screen.
      attempt(() => moveBackups(this.session!.project, previous.project.path));
    } catch (error) {
      this.begin(null);
      tell(toFailure(error).text);
    }
  }

  /** Opens the project whose path `make` gives. Nothing is made unless the current one can be left. */
  async openNew(make: () => string): Promise<void> {
    this.checkIdle();
    await this.open(make());
  }

  checkIdle(): void {
    if (!this.session?.jobs.awaited()) return;
    throw new KiremeError({
      en: 'A job is still running in this project. Wait for it, or cancel it.',
      ja: 'このプロジェクトで処理が実行中です。終わるのを待つか、中止してください。',
    });
  }

  async close(): Promise<void> {
    this.stopWatching();
    fileNotices.off('notice', this.onNotice);
    await this.reopening;
    const { session } = this;
    this.session = null;
    await session?.close();
    this.uploads.clear();
  }
}
