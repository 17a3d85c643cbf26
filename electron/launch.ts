import { resolve } from 'node:path';
import { app } from 'electron';
import { VERSION } from '../src/package.ts';
import { log } from './log.ts';
import { forkServer } from './server.ts';
import { DesktopStudio } from './studio.ts';

/** Starts the app, or hands its project to the instance that is running. */
export async function launch(argv: string[]): Promise<DesktopStudio | null> {
  // Unpackaged, the first argument is the script. Chromium adds switches of its own.
  const [named] = argv.filter((argument) => !argument.startsWith('-')).slice(app.isPackaged ? 1 : 2);
  let project = named === undefined ? null : resolve(named);
  app.setName('Kireme');
  if (!app.requestSingleInstanceLock({ project })) {
    app.quit();
    return null;
  }
  log(`Kireme ${VERSION}, Electron ${process.versions.electron}, ${process.platform} ${process.arch}`);

  let studio: DesktopStudio | null = null;
  // macOS names a double-clicked file only here, perhaps before `ready`.
  app.on('open-file', (event, path) => {
    event.preventDefault();
    if (studio) studio.open(path);
    else project = path;
  });
  app.on('second-instance', (_event, _argv, _folder, data) => {
    const asked = (data as { project: string | null }).project;
    if (asked) studio?.open(asked);
    studio?.focus();
  });
  app.on('window-all-closed', () => app.quit());

  // The server starts while Chromium does. It is told the project later, so that a bad one is a message, not a crash.
  const starting = forkServer(null, (message) => studio?.hear(message));
  starting.catch(() => {});
  await app.whenReady();
  studio = new DesktopStudio();
  if (project) studio.open(project);
  await studio.attach(starting);
  return studio;
}
