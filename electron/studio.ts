import { app, type BrowserWindow, dialog } from 'electron';
import { logFile } from '../src/folders.ts';
import type { FromShell, ShellStatus, ToShell } from '../src/server/shell.ts';
import { agreesToClose, pickPath } from './dialogs.ts';
import { log } from './log.ts';
import { setMenu } from './menu.ts';
import { type ForkedServer, forkServer } from './server.ts';
import { createWindow } from './window.ts';
import { languageOf, WORDS } from './words.ts';

const RESTARTS_A_MINUTE = 3;

/** The window and the server behind it. */
export class DesktopStudio {
  server?: ForkedServer;
  private readonly window: BrowserWindow;
  private status: ShellStatus = { project: null, recent: [], progress: null };
  /** To open once the server is up. */
  private wanted?: string;
  private menu = '';
  private deaths: number[] = [];
  private reloading = false;
  private quitting = false;

  constructor() {
    const window = createWindow(
      () => (this.server ? new URL(this.server.url).origin : ''),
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
      if (this.mayRecover()) void this.load();
    });
    app.on('will-quit', () => {
      this.quitting = true;
      if (this.server?.process.connected) this.server.process.disconnect();
    });
    this.show(this.status);
  }

  private get words() {
    return WORDS[languageOf(this.status.language)];
  }

  /** Takes a server that is on its way up, and another in its place if it dies. */
  async attach(starting: Promise<ForkedServer>): Promise<void> {
    const server = await starting.catch((error: Error) => void log(error.message));
    if (!server) return this.restart(null);
    this.server = server;
    server.process.once('exit', (code, signal) => {
      if (this.quitting) return;
      log(`The server stopped: ${signal ?? code}`);
      void this.restart(this.status.project);
    });
    if (this.wanted) this.open(this.wanted);
    await this.load();
  }

  private async restart(project: string | null): Promise<void> {
    if (this.mayRecover()) await this.attach(forkServer(project, this.hear));
  }

  private mayRecover(): boolean {
    this.deaths = [...this.deaths.filter((at) => Date.now() - at < 60_000), Date.now()];
    if (this.deaths.length <= RESTARTS_A_MINUTE) return true;
    dialog.showErrorBox('Kireme', `${this.words.crashing}\n${logFile()}`);
    app.exit(1);
    return false;
  }

  private async load(): Promise<void> {
    if (!this.server || this.window.isDestroyed()) return;
    this.reloading = true;
    const { hash } = new URL(this.window.webContents.getURL() || this.server.url);
    // The error would name the address, token and all.
    await this.window
      .loadURL(this.server.url + hash)
      .catch(({ code }: { code?: string }) => log(`The page did not load: ${code}`));
    this.reloading = false;
  }

  private tell(message: FromShell): boolean {
    return this.server?.process.connected ? (this.server.process.send(message), true) : false;
  }

  open(path: string | null): void {
    this.wanted = this.tell({ open: path }) ? undefined : (path ?? undefined);
  }

  focus(): void {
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
    const browse = async () => {
      const path = await pickPath(this.window, {
        title: this.words.open,
        kind: 'file',
        extension: '.kireme',
      });
      if (path) this.open(path);
    };
    setMenu(this.words, status, { open: (path) => this.open(path), browse: () => void browse() });
  }
}
