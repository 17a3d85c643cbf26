import { expect, onTestFinished, test, vi } from 'vitest';
import { setMenu, showContextMenu } from '../../electron/menu.ts';
import { WORDS } from '../../electron/words.ts';
import { Menu } from './stand-in.ts';

vi.mock('electron', () => import('./stand-in.ts'));

const rolesOf = (items) => items.flatMap(({ role }) => role ?? []);

function menuOn(platform, words) {
  const real = Object.getOwnPropertyDescriptor(process, 'platform');
  onTestFinished(() => Object.defineProperty(process, 'platform', real));
  Object.defineProperty(process, 'platform', { value: platform });
  setMenu(words, { project: null, recent: ['R&D.kireme'] }, {});
  return Menu.setApplicationMenu.mock.lastCall[0];
}

test('macOS has About and Quit in the menu of the app, and a Window menu', () => {
  const menu = menuOn('darwin', WORDS.ja);
  expect(menu.map(({ label }) => label)).toEqual([
    'Kireme',
    'ファイル',
    '編集',
    '表示',
    'ウインドウ',
    'ヘルプ',
  ]);
  expect(rolesOf(menu[0].submenu)).toEqual(['about', 'hide', 'hideOthers', 'unhide', 'quit']);
  expect(rolesOf(menu[1].submenu)).toEqual([]);
});

test('Windows has them under File and Help, and shows an & in a path', () => {
  const menu = menuOn('win32', WORDS.en);
  expect([menu[0], menu.at(-1)].map(({ submenu }) => rolesOf(submenu))).toEqual([['quit'], ['about']]);
  expect(menu[0].submenu[2].submenu[0].label).toBe('R&&D.kireme');
});

test.each([
  [{ isEditable: true, selectionText: '' }, [['cut', 'copy', 'paste', 'selectAll']]],
  [{ isEditable: false, selectionText: '猫' }, [['copy']]],
  [{ isEditable: false, selectionText: '' }, []],
])('a right click on %o offers %j', (target, offered) => {
  Menu.buildFromTemplate.mockClear();
  showContextMenu(WORDS.en, target);
  const shown = Menu.buildFromTemplate.mock.results.filter(({ value }) => value.popup.mock.calls.length);
  expect(shown.map(({ value }) => rolesOf(value))).toEqual(offered);
});
