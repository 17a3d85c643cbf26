import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { app, type BrowserWindow, dialog } from 'electron';
import { logFile } from '../src/folders.ts';
import type { FromShell, ShellStatus, ToShell } from '../src/server/shell.ts';
import { agreesToClose, pickPath } from './dialogs.ts';
import { log } from './log.ts';
import { setMenu, showContextMenu } from './menu.ts';
import { type ForkedServer, forkServer } from './server.ts';
import { createWindow } from './window.ts';
import { languageOf, WORDS } from './words.ts';

const RESTARTS_A_MINUTE = 3;
const STOPPING_MS = 10_000;

/** The window and the server behind it. */
export class DesktopStudio {
  server?: ForkedServer;
  /** The server's, with the token. */
  private url?: string;
  private readonly window: BrowserWindow;
  private status: ShellStatus = { project: null, recent: [], progress: null };
  /** To open once the server is up. */
  private wanted: string | null = null;
  private menu = '';
  private deaths: number[] = [];
  private reloading = false;
  private quitting = false;

  constructor() {
    const window = createWindow(
      () => (this.url ? new URL(this.url).origin : ''),
      (path) => this.open(path),
    );
    this.window = window;
    window.on('close', (event) => {
      if (this.status.progress !== null && !agreesToClose(window, this.words, 'busy')) event.preventDefault();
    });
    // Electron shows no prompt of its own for `beforeunload`, and preventing this event lets the page go.
    // On a reload the page's unsaved edits wait in cookies for the new one.
    window.webContents.on('will-prevent-unload', (event) => {
      if (this.reloading || agreesToClose(window, this.words, 'unsaved')) event.preventDefault();
    });
    window.webContents.on('render-process-gone', (_, { reason }) => {
      log(`The page stopped: ${reason}`);
      // Chromium is still taking the page down while this listener runs.
      setImmediate(() => this.mayRecover() && void this.load());
    });
    window.webContents.on('context-menu', (_, target) => showContextMenu(this.words, target));
    app.once('will-quit', (event) => {
      event.preventDefault();
      // Electron ignores a `quit` that comes before this event is over, as one would if the server has ended.
      void this.stopServer().then(() => setImmediate(() => app.quit()));
    });
    this.show(this.status);
  }

  private get words() {
    return WORDS[languageOf(this.status.language)];
  }

  /** Takes a server that is on its way up, and another in its place if it dies. */
  async attach(server: ForkedServer): Promise<void> {
    this.server = server;
    void server.ended.then(async (cause) => {
      if (this.quitting) return;
      log(`The server stopped: ${cause}`);
      // One that never listened may have failed on the project.
      const project = (await server.url) ? this.status.project : null;
      this.url = undefined;
      if (this.mayRecover()) await this.attach(forkServer(project, this.hear));
    });
    this.url = (await server.url) ?? undefined;
    if (this.wanted) this.open(this.wanted);
    await this.load();
  }

  /** Windows ends the server along with this process, which would leave the project's write-ahead log beside it. */
  private async stopServer(): Promise<void> {
    this.quitting = true;
    if (this.server?.process.connected) this.server.process.disconnect();
    await Promise.race([this.server?.ended, sleep(STOPPING_MS, null, { ref: false })]);
  }

  private mayRecover(): boolean {
    this.deaths = [...this.deaths.filter((at) => Date.now() - at < 60_000), Date.now()];
    if (this.deaths.length <= RESTARTS_A_MINUTE) return true;
    dialog.showErrorBox('Kireme', `${this.words.crashing}\n${logFile()}`);
    app.exit(1);
    return false;
  }

  private async load(): Promise<void> {
    if (!this.url || this.window.isDestroyed()) return;
    this.reloading = true;
    const { hash } = new URL(this.window.webContents.getURL() || this.url);
    // The error would name the address, token and all.
    await this.window
      .loadURL(this.url + hash)
      .catch(({ code }: { code?: string }) => log(`The page did not load: ${code}`));
    this.reloading = false;
  }

  /** False while no server listens. */
  private tell(message: FromShell): boolean {
    if (!this.url || !this.server?.process.connected) return false;
    this.server.process.send(message);
    return true;
  }

  open(path: string | null): void {
    this.wanted = this.tell({ open: path }) ? null : path;
  }

  private async browse(): Promise<void> {
    const [last] = this.status.recent;
    const from = last && dirname(last);
    const title = this.words.open;
    const path = await pickPath(this.window, { title, kind: 'file', extension: '.kireme', from });
    if (path) this.open(path);
  }

  focus(): void {
    if (this.window.isDestroyed()) return;
    if (this.window.isMinimized()) this.window.restore();
    this.window.focus();
  }

  readonly hear = (message: ToShell): void => {
    if (this.window.isDestroyed()) return;
    if ('status' in message) this.show(message.status);
    if ('dialog' in message)
      void pickPath(this.window, message.dialog).then((picked) => this.tell({ picked, id: message.id }));
    if ('failure' in message)
      void dialog.showMessageBox(this.window, {
        type: 'error',
        message: message.failure[languageOf(this.status.language)],
      });
  };

  private show(status: ShellStatus): void {
    const { project, recent, language, progress } = status;
    if (project && project !== this.status.project && process.platform !== 'linux')
      app.addRecentDocument(project);
    this.status = status;
    // Below 0 removes the bar, and above 1 makes it indeterminate.
    this.window.setProgressBar(progress === null ? -1 : progress < 0 ? 2 : progress);
    const menu = JSON.stringify([project, recent, language]);
    if (menu === this.menu) return;
    this.menu = menu;
    setMenu(this.words, status, { open: (path) => this.open(path), browse: () => void this.browse() });
  }
}
