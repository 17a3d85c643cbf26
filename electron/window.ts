import { fileURLToPath } from 'node:url';
import { BrowserWindow } from 'electron';
import { packagePath } from '../src/package.ts';
import { lastBounds, saveBounds } from './bounds.ts';

/**
 * A window that can show the studio and nothing else.
 * @param origin The server's, which changes if it has to restart on another port.
 */
export function createWindow(origin: () => string, onDropProject: (path: string) => void): BrowserWindow {
  const { maximized, ...bounds } = lastBounds();
  const window = new BrowserWindow({
    ...bounds,
    title: 'Kireme',
    icon: packagePath('dist', 'renderer', 'icon.png'),
    minWidth: 800,
    minHeight: 560,
    webPreferences: {
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // The spell checker would download its dictionaries.
      spellcheck: false,
      // A file that the page does not take then comes to `will-navigate`, with its path.
      navigateOnDragDrop: true,
    },
  });
  if (maximized) window.maximize();
  window.on('close', () => saveBounds(window));

  const { webContents } = window;
  const { session } = webContents;
  const isOwn = (url: string) => URL.canParse(url) && new URL(url).origin === origin();
  session.setPermissionRequestHandler((_contents, permission, answer) =>
    answer(permission === 'clipboard-sanitized-write'),
  );
  session.setPermissionCheckHandler((_contents, permission) => permission === 'clipboard-sanitized-write');
  session.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !isOwn(url) }));
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  // A download link also navigates, so the studio's own origin passes.
  webContents.on('will-navigate', (event) => {
    if (isOwn(event.url)) return;
    event.preventDefault();
    if (/^file:.*\.kireme$/.test(event.url)) onDropProject(fileURLToPath(event.url));
  });
  return window;
}
