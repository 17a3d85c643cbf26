import { EventEmitter } from 'node:events';
import { resolve } from 'node:path';
import { openProject } from '../project/open.ts';
import { putSetting } from '../project/settings.ts';
import { Session, type SessionEvent } from '../studio/session/session.ts';
import { KiremeError } from '../text/message.ts';
import { rememberProject } from './home.ts';
import type { ShellLink } from './shell.ts';
import { watchForChanges } from './staleness.ts';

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

  serveAt(reach: Host['reach']): void {
    this.reach = reach;
    this.noteOrigin();
  }

  /** An invitation that is made by command learns the address from the project. */
  private noteOrigin(): void {
    if (this.reach.shared && this.session) putSetting(this.session.project, 'teamOrigin', this.reach.origin);
  }

  /** Opens a project in place of the current one, or for null just closes that. */
  async open(path: string | null): Promise<void> {
    const previous = this.session;
    if (path !== null && resolve(path) === previous?.project.path) return;
    this.checkIdle();
    const session =
      path === null ? null : new Session(openProject(path), (event) => this.events.emit('event', event));
    this.session = session;
    if (session) rememberProject(session.project.path);
    this.events.emit('event', { type: 'project', uid: session?.uid ?? null });
    await previous?.close();
    this.noteOrigin();
  }

  /** Opens the project whose path `make` gives. Nothing is made unless the current one can be left. */
  async openNew(make: () => string): Promise<void> {
    this.checkIdle();
    await this.open(make());
  }

  private checkIdle(): void {
    if (!this.session?.jobs.awaited()) return;
    throw new KiremeError({
      en: 'A job is still running in this project. Wait for it, or cancel it.',
      ja: 'このプロジェクトで処理が実行中です。終わるのを待つか、中止してください。',
    });
  }

  async close(): Promise<void> {
    this.stopWatching();
    const { session } = this;
    this.session = null;
    await session?.close();
  }
}
