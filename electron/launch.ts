import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { app } from 'electron';
import { VERSION } from '../src/package.ts';
import { log } from './log.ts';
import { forkServer } from './server.ts';
import { DesktopStudio } from './studio.ts';

function projectIn(argv: string[]): string | null {
  // Unpackaged, the first argument is the script. Chromium adds switches of its own.
  const [named] = argv.filter((argument) => !argument.startsWith('-')).slice(app.isPackaged ? 1 : 2);
  if (named === undefined) return null;
  // A Linux desktop may name a file by its URL.
  return named.startsWith('file://') ? fileURLToPath(named) : resolve(named);
}

/** Starts the app, or hands its project to the instance that is running. */
export async function launch(argv: string[]): Promise<DesktopStudio | null> {
  const project = projectIn(argv);
  app.setName('Kireme');
  if (!app.requestSingleInstanceLock({ project })) {
    app.quit();
    return null;
  }
  log(`Kireme ${VERSION}, Electron ${process.versions.electron}, ${process.platform} ${process.arch}`);
  // The appId of electron-builder.yml, under which the installer makes its shortcuts.
  if (process.platform === 'win32') app.setAppUserModelId('org.kireme.studio');
  app.setAboutPanelOptions({ applicationName: 'Kireme', applicationVersion: VERSION });
  // Chromium would ask the network for a proxy, and download a dictionary even with `spellcheck` off.
  app.commandLine.appendSwitch('no-proxy-server');
  app.on('session-created', (session) => session.setSpellCheckerLanguages([]));

  // What happens before `ready` waits here, in order.
  const ready = app.whenReady().then(() => new DesktopStudio());
  const open = (path: string | null) => path && void ready.then((studio) => studio.open(path));
  open(project);
  // macOS names a double-clicked file only here.
  app.on('open-file', (event, path) => {
    event.preventDefault();
    open(path);
  });
  app.on('second-instance', (_event, _argv, _folder, data) => {
    open((data as { project: string | null }).project);
    void ready.then((studio) => studio.focus());
  });

  // The server starts while Chromium does. It is told the project later, so that a bad one is a message, not a crash.
  const server = forkServer(null, (message) => void ready.then((studio) => studio.hear(message)));
  const studio = await ready;
  await studio.attach(server);
  return studio;
}
