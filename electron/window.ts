import { app, BrowserWindow, dialog } from 'electron';

const UNSAVED = {
  en: { message: 'Some edits are not saved yet.', buttons: ['Keep the window open', 'Close anyway'] },
  ja: { message: 'まだ保存されていない編集があります。', buttons: ['閉じない', 'このまま閉じる'] },
};

/** A window that can show the studio and nothing else. */
export function openWindow(url: string): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Kireme',
    width: 1360,
    height: 880,
    minWidth: 800,
    minHeight: 560,
    // The spell checker would download its dictionaries.
    webPreferences: { sandbox: true, contextIsolation: true, nodeIntegration: false, spellcheck: false },
  });
  const { webContents } = window;
  const { origin } = new URL(url);
  webContents.session.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  // A download link also navigates, so the studio's own origin passes.
  webContents.on('will-navigate', (event) => {
    if (!URL.canParse(event.url) || new URL(event.url).origin !== origin) event.preventDefault();
  });
  // Electron shows no prompt of its own for `beforeunload`; preventing this event lets the page go.
  webContents.on('will-prevent-unload', (event) => {
    const words = UNSAVED[app.getLocale().startsWith('ja') ? 'ja' : 'en'];
    if (dialog.showMessageBoxSync(window, { type: 'warning', ...words, defaultId: 0, cancelId: 0 }) === 1)
      event.preventDefault();
  });
  void window.loadURL(url);
  return window;
}
