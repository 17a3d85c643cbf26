import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { lastBounds } from '../../electron/bounds.ts';
import { launch } from '../../electron/launch.ts';
import { forkServer } from '../../electron/server.ts';
import { logFile } from '../../src/folders.ts';
import { scratch } from '../support/scratch.ts';
import { asFile, madeUpLines, newStudio } from '../support/studio.ts';
import { app, BrowserWindow, dialog, isPrevented, Menu, shell } from './stand-in.ts';

vi.mock('electron', () => import('./stand-in.ts'));

// As in a package, which has a Node among its resources.
process.resourcesPath = scratch({ 'node/LICENSE': '' });
symlinkSync(process.execPath, join(process.resourcesPath, 'node', basename(process.execPath)));

const until = (check) => vi.waitUntil(check, { timeout: 60_000, interval: 30 });
const fileMenu = () =>
  Menu.setApplicationMenu.mock.lastCall[0].find(({ label }) => /File|ファイル/.test(label));
const askForWindow = ({ webContents }, url) => webContents.setWindowOpenHandler.mock.lastCall[0]({ url });

/** The real shell over the real server. */
async function start(...args) {
  vi.clearAllMocks();
  const studio = await launch(['kireme', '--some-switch', ...args]);
  const window = BrowserWindow.last;
  onTestFinished(async () => {
    isPrevented(app, 'will-quit');
    app.removeAllListeners();
    expect(await studio.server.ended).toBe('0');
  });
  async function call(name, input = {}) {
    const { origin, searchParams } = new URL(window.url);
    const headers = { authorization: `Bearer ${searchParams.get('token')}` };
    return (
      await fetch(`${origin}/api/${name}`, { method: 'POST', body: JSON.stringify(input), headers })
    ).json();
  }
  const opens = (path) => until(async () => (await call('project/summary')).path === path);
  return { studio, window, call, opens };
}

test('a project opens from the command line, a second instance, the Finder, a drop and the menu', async () => {
  const [first, second] = [newStudio().path, newStudio().path];
  const { window, call, opens } = await start(first);
  await opens(first);
  app.emit('second-instance', {}, [], '', { project: second });
  await opens(second);
  expect(window.focus).toHaveBeenCalled();
  expect(isPrevented(app, 'open-file', {}, first)).toBe(true);
  await opens(first);
  askForWindow(window, pathToFileURL(second).href);
  await opens(second);

  await call('preferences/set', { language: 'ja' });
  await until(() => fileMenu().label === 'ファイル');
  fileMenu()
    .submenu[2].submenu.find(({ label }) => label === first)
    .click();
  await opens(first);
  dialog.showOpenDialog.mockResolvedValue({ filePaths: [`${first}.missing`] });
  fileMenu().submenu[1].click();
  await until(() => dialog.showMessageBox.mock.lastCall);
  expect(dialog.showMessageBox.mock.lastCall[1].message).toMatch(/プロジェクトがありません/);
  await call('preferences/set', { language: 'en' });
});

test('a second instance hands over its project and quits', async () => {
  app.requestSingleInstanceLock.mockReturnValueOnce(false);
  expect(await launch(['kireme', 'a.kireme'])).toBeNull();
  expect(app.requestSingleInstanceLock.mock.lastCall[0].project).toMatch(/.a\.kireme$/);
  expect(app.quit).toHaveBeenCalled();
});

test('the window shows the studio and nothing else, and comes back where it can be seen', async () => {
  const { window } = await start();
  const { webContents, options, url } = window;
  expect(options.webPreferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    spellcheck: false,
  });
  const urls = [`${new URL(url).origin}/#/a`, 'http://127.0.0.1:1/', 'file:///a', 'nonsense'];
  expect(urls.map((url) => isPrevented(webContents, 'will-navigate', { url }))).toEqual([
    false,
    true,
    true,
    true,
  ]);
  const answer = vi.fn();
  for (const url of urls) webContents.session.webRequest.onBeforeRequest.mock.lastCall[0]({ url }, answer);
  webContents.session.setPermissionRequestHandler.mock.lastCall[0](null, 'media', answer);
  expect(answer.mock.calls.flat()).toEqual([
    { cancel: false },
    { cancel: true },
    { cancel: true },
    { cancel: true },
    false,
  ]);
  for (const url of urls) expect(askForWindow(window, url)).toEqual({ action: 'deny' });
  expect(shell.openExternal.mock.calls).toEqual([[urls[1]]]);
  const setSpellCheckerLanguages = vi.fn();
  app.emit('session-created', { setSpellCheckerLanguages });
  expect(setSpellCheckerLanguages).toHaveBeenCalledWith([]);

  expect(isPrevented(window, 'close')).toBe(false);
  expect(lastBounds()).toMatchObject({ x: 200, y: 40, width: 1000, height: 700 });
});

test('a job shows in the taskbar, and closing asks first while it runs or edits are unsaved', async () => {
  const { path, add } = newStudio();
  add({ 'a.txt': asFile(madeUpLines(100)) });
  const { window, call, opens } = await start(path);
  await opens(path);
  const job = await call('train/start', { epochs: 10_000 });
  await until(() => window.setProgressBar.mock.lastCall[0] > 0 && window.setProgressBar.mock.lastCall[0] < 1);
  dialog.showMessageBoxSync.mockReturnValue(0);
  expect([isPrevented(window, 'close'), isPrevented(window.webContents, 'will-prevent-unload')]).toEqual([
    true,
    false,
  ]);
  dialog.showMessageBoxSync.mockReturnValue(1);
  expect([isPrevented(window, 'close'), isPrevented(window.webContents, 'will-prevent-unload')]).toEqual([
    false,
    true,
  ]);
  await call('jobs/cancel', { job: job.id });
  await until(() => window.setProgressBar.mock.lastCall[0] === -1);
});

test('quitting waits until the project is one file again', async () => {
  const { path, project } = newStudio();
  project.close();
  const { opens } = await start(pathToFileURL(path).href);
  await opens(path);
  expect(existsSync(`${path}-wal`)).toBe(true);
  const logAtQuit = new Promise((resolve) =>
    app.quit.mockImplementationOnce(() => resolve(existsSync(`${path}-wal`))),
  );
  expect(isPrevented(app, 'will-quit')).toBe(true);
  expect(await logAtQuit).toBe(false);
  expect(isPrevented(app, 'will-quit')).toBe(false);
});

test('the server closes its project if it is told to stop twice, or the shell goes while it starts', async () => {
  const { path, project } = newStudio();
  project.close();
  for (const hasStarted of [true, false]) {
    const server = forkServer(path, () => {});
    if (hasStarted) await server.url.then(() => server.process.kill('SIGINT'));
    server.process.disconnect();
    expect([await server.ended, existsSync(`${path}-wal`)]).toEqual(['0', false]);
  }
});

test('the page gets its paths from native dialogs', async () => {
  const { call } = await start();
  expect((await call('hello')).nativeDialogs).toContain('save');
  dialog.showSaveDialog
    .mockResolvedValueOnce({ filePath: '公開 版.html' })
    .mockResolvedValueOnce({ canceled: true, filePath: '' });
  expect(await call('files/pick', { title: 'Report', kind: 'save' })).toBe('公開 版.html');
  expect(await call('files/pick', { title: 'Report', kind: 'save' })).toBeNull();
});

test('a server that dies is replaced, on the same project and screen, and the log says so', async () => {
  const { path } = newStudio();
  const { studio, window, opens } = await start(path);
  await until(() => fileMenu().submenu[3].enabled);
  window.url += '#/search';
  const before = window.url;
  studio.server.process.kill('SIGKILL');
  await until(() => window.url !== before);
  expect(window.url).toMatch(/#\/search$/);
  await opens(path);
  const log = readFileSync(logFile(), 'utf8');
  expect(log).toMatch(/The server stopped: /);
  expect(log).not.toContain('token');
});
