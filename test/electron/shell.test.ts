import { EventEmitter, once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { forkServer } from '../../electron/server.ts';
import { openWindow } from '../../electron/window.ts';
import { newStudio } from '../support/studio.ts';

vi.mock('electron', () => ({
  app: { getLocale: () => 'ja' },
  dialog: { showMessageBoxSync: () => 0 },
  BrowserWindow: class {
    loadURL = vi.fn();
    webContents = Object.assign(new EventEmitter(), {
      setWindowOpenHandler: vi.fn(),
      session: { setPermissionRequestHandler: vi.fn() },
    });
    constructor(options) {
      this.options = options;
    }
  },
}));

test('the shell forks the real server, which stops when the shell lets go', async () => {
  const server = await forkServer(newStudio().path);
  const { origin, searchParams } = new URL(server.url);
  const headers = { authorization: `Bearer ${searchParams.get('token')}` };
  const summary = await (
    await fetch(`${origin}/api/project/summary`, { method: 'POST', body: '{}', headers })
  ).json();
  expect(summary.name).toBe('試し 1');
  server.process.disconnect();
  expect(await once(server.process, 'exit')).toEqual([0, null]);
  await expect(forkServer('none.kireme')).rejects.toThrow(/no project/);
});

test('the window shows the studio and nothing else', () => {
  const { options, webContents, loadURL } = openWindow('http://127.0.0.1:4000/?token=t');
  expect(loadURL).toHaveBeenCalledWith('http://127.0.0.1:4000/?token=t');
  expect(options.webPreferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
  });
  const blocks = (name, url) => {
    const preventDefault = vi.fn();
    webContents.emit(name, { url, preventDefault });
    return preventDefault.mock.calls.length > 0;
  };
  expect(
    ['http://127.0.0.1:4000/#/a', 'http://127.0.0.1:40001/', 'file:///a', 'nonsense'].map((url) =>
      blocks('will-navigate', url),
    ),
  ).toEqual([false, true, true, true]);
  expect(blocks('will-prevent-unload')).toBe(false);
  expect(webContents.setWindowOpenHandler.mock.calls[0][0]()).toEqual({ action: 'deny' });
  const answer = vi.fn();
  webContents.session.setPermissionRequestHandler.mock.calls[0][0](null, 'media', answer);
  expect(answer).toHaveBeenCalledWith(false);
});
