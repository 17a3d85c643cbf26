import { app, dialog } from 'electron';
import { forkServer } from './server.ts';
import { openWindow } from './window.ts';

// Unpackaged, the first argument is this script.
const project = process.argv.slice(app.isPackaged ? 1 : 2).find((argument) => !argument.startsWith('-'));

app.setName('Kireme');
app.on('window-all-closed', () => app.quit());

// A top-level `await app.whenReady()` never resolves in an ES module.
Promise.all([forkServer(project), app.whenReady()]).then(
  ([server]) => {
    app.on('will-quit', () => server.process.connected && server.process.disconnect());
    openWindow(server.url);
  },
  (error: Error) => {
    dialog.showErrorBox('Kireme', error.message);
    app.exit(1);
  },
);
