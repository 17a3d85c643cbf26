import { type ContextMenuParams, Menu, type MenuItemConstructorOptions, shell } from 'electron';
import { logFile } from '../src/folders.ts';
import type { ShellStatus } from '../src/server/shell.ts';
import type { Words } from './words.ts';

export interface MenuActions {
  /** Null closes the project, which shows the first screen. */
  open(path: string | null): void;
  browse(): void;
}

type Role = Extract<keyof Words, MenuItemConstructorOptions['role']>;

const SEPARATOR = { type: 'separator' } as const;
const rolesIn =
  (words: Words) =>
  (...names: Role[]) =>
    names.map((role) => ({ role, label: words[role] }));

export function setMenu(
  words: Words,
  { project, recent }: Pick<ShellStatus, 'project' | 'recent'>,
  actions: MenuActions,
): void {
  const roles = rolesIn(words);
  const mac = process.platform === 'darwin';
  const appMenu = {
    label: 'Kireme',
    submenu: [
      ...roles('about'),
      SEPARATOR,
      ...roles('hide', 'hideOthers', 'unhide'),
      SEPARATOR,
      ...roles('quit'),
    ],
  };
  const windowMenu = {
    role: 'window' as const,
    label: words.window,
    submenu: roles('minimize', 'zoom', 'close'),
  };
  const template: MenuItemConstructorOptions[] = [
    ...(mac ? [appMenu] : []),
    {
      label: words.file,
      submenu: [
        { label: words.start, accelerator: 'CommandOrControl+N', click: () => actions.open(null) },
        { label: words.open, accelerator: 'CommandOrControl+O', click: () => actions.browse() },
        {
          label: words.recent,
          enabled: recent.length > 0,
          // A single & would mark a mnemonic.
          submenu: recent.map((path) => ({
            label: path.replaceAll('&', '&&'),
            click: () => actions.open(path),
          })),
        },
        { label: words.closeProject, enabled: project !== null, click: () => actions.open(null) },
        ...(mac ? [] : [SEPARATOR, ...roles('quit')]),
      ],
    },
    // On macOS, text fields get these keys only through the menu.
    {
      label: words.edit,
      submenu: [...roles('undo', 'redo'), SEPARATOR, ...roles('cut', 'copy', 'paste', 'selectAll')],
    },
    { label: words.view, submenu: roles('zoomIn', 'zoomOut', 'resetZoom', 'togglefullscreen') },
    ...(mac ? [windowMenu] : []),
    {
      label: words.help,
      role: 'help',
      submenu: [
        { label: words.log, click: () => shell.showItemInFolder(logFile()) },
        ...(mac ? [] : roles('about')),
      ],
    },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}

/** Electron has no menu of its own for a right click. */
export function showContextMenu(words: Words, { isEditable, selectionText }: ContextMenuParams): void {
  if (!isEditable && !selectionText) return;
  const names: Role[] = isEditable ? ['cut', 'copy', 'paste', 'selectAll'] : ['copy'];
  Menu.buildFromTemplate(rolesIn(words)(...names)).popup();
}
