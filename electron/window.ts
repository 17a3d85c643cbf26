import { fileURLToPath } from 'node:url';
import { BrowserWindow, shell } from 'electron';
import { packagePath } from '../src/package.ts';
import { lastBounds, saveBounds } from './bounds.ts';
import { log } from './log.ts';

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
      spellcheck: false,
      // A file that the page does not take then asks for a new window, under its path.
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
  webContents.on('will-navigate', (event) => isOwn(event.url) || event.preventDefault());
  webContents.setWindowOpenHandler(({ url }) => {
    if (/^file:.*\.kireme$/i.test(url)) onDropProject(fileURLToPath(url));
    // A link in the guidelines.
    else if (/^https?:/.test(url) && !isOwn(url))
      shell.openExternal(url).catch((error) => log(String(error)));
    return { action: 'deny' };
  });
  return window;
}
