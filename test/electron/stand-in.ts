// The part of Electron that the shell uses, as recorders. Its names and shapes follow electron.d.ts.
import { EventEmitter } from 'node:events';
import { vi } from 'vitest';

const spies = (...names) => Object.fromEntries(names.map((name) => [name, vi.fn()]));

export const app = Object.assign(
  new EventEmitter(),
  spies('setName', 'setAppUserModelId', 'setAboutPanelOptions', 'quit', 'exit', 'addRecentDocument'),
  {
    commandLine: spies('appendSwitch'),
    isPackaged: true,
    getLocale: () => 'en-US',
    getPath: () => process.env.KIREME_HOME,
    whenReady: async () => {},
    requestSingleInstanceLock: vi.fn(() => true),
  },
);

export const dialog = spies(
  'showErrorBox',
  'showMessageBox',
  'showMessageBoxSync',
  'showOpenDialog',
  'showSaveDialog',
);
export const Menu = {
  buildFromTemplate: vi.fn((template) => Object.assign(template, { popup: vi.fn() })),
  setApplicationMenu: vi.fn(),
};
export const shell = { ...spies('showItemInFolder'), openExternal: vi.fn(async () => {}) };
const display = () => ({ workArea: { x: 0, y: 0, width: 1200, height: 900 } });
export const screen = { getDisplayMatching: display, getPrimaryDisplay: display };

export class BrowserWindow extends EventEmitter {
  static last;
  url = '';
  loadURL = vi.fn(async (url) => void (this.url = url));
  webContents = Object.assign(new EventEmitter(), spies('setWindowOpenHandler'), {
    getURL: () => this.url,
    session: {
      ...spies('setPermissionRequestHandler', 'setPermissionCheckHandler'),
      webRequest: spies('onBeforeRequest'),
    },
  });

  constructor(readonly options) {
    super();
    Object.assign(
      this,
      spies('maximize', 'restore', 'focus', 'setProgressBar', 'isMinimized', 'isMaximized', 'isDestroyed'),
    );
    BrowserWindow.last = this;
  }

  getNormalBounds = () => ({ x: 3000, y: 40, width: 1000, height: 700 });
}

/** Emits an event, and says whether a listener prevented it. */
export function isPrevented(emitter, name, fields = {}, ...rest) {
  const preventDefault = vi.fn();
  emitter.emit(name, { ...fields, preventDefault }, ...rest);
  return preventDefault.mock.calls.length > 0;
}
