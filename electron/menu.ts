import { Menu, type MenuItemConstructorOptions, shell } from 'electron';
import { logFile } from '../src/folders.ts';
import type { ShellStatus } from '../src/server/shell.ts';
import type { Words } from './words.ts';

export interface MenuActions {
  /** Null closes the project, which shows the first screen. */
  open(path: string | null): void;
  browse(): void;
}

export function setMenu(
  words: Words,
  { project, recent }: Pick<ShellStatus, 'project' | 'recent'>,
  actions: MenuActions,
): void {
  type Role = Extract<keyof Words, MenuItemConstructorOptions['role']>;
  const roles = (...names: Role[]) => names.map((role) => ({ role, label: words[role] }));
  const mac = process.platform === 'darwin';
  const template: MenuItemConstructorOptions[] = [
    ...(mac ? [{ role: 'appMenu' as const }] : []),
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
        { label: words.close, enabled: project !== null, click: () => actions.open(null) },
        ...(mac ? [] : [{ type: 'separator' as const }, ...roles('quit')]),
      ],
    },
    // On macOS, text fields get these keys only through the menu.
    {
      label: words.edit,
      submenu: [
        ...roles('undo', 'redo'),
        { type: 'separator' },
        ...roles('cut', 'copy', 'paste', 'selectAll'),
      ],
    },
    { label: words.view, submenu: roles('zoomIn', 'zoomOut', 'resetZoom', 'togglefullscreen') },
    {
      label: words.help,
      role: 'help',
      submenu: [{ label: words.log, click: () => shell.showItemInFolder(logFile()) }, ...roles('about')],
    },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
