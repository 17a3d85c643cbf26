import { app } from 'electron';
import type { Language } from '../src/text/message.ts';

const en = {
  file: 'File',
  start: 'New Project…',
  open: 'Open…',
  recent: 'Open Recent',
  closeProject: 'Close Project',
  hide: 'Hide Kireme',
  hideOthers: 'Hide Others',
  unhide: 'Show All',
  quit: 'Quit Kireme',
  edit: 'Edit',
  undo: 'Undo',
  redo: 'Redo',
  cut: 'Cut',
  copy: 'Copy',
  paste: 'Paste',
  selectAll: 'Select All',
  view: 'View',
  zoomIn: 'Zoom In',
  zoomOut: 'Zoom Out',
  resetZoom: 'Actual Size',
  togglefullscreen: 'Full Screen',
  window: 'Window',
  minimize: 'Minimize',
  zoom: 'Zoom',
  close: 'Close Window',
  help: 'Help',
  log: 'Show the Log File',
  about: 'About Kireme',
  unsaved: 'Some edits are not saved yet.',
  busy: 'A job is still running. Closing cancels it.',
  stay: 'Keep the window open',
  leave: 'Close anyway',
  crashing: 'Kireme keeps stopping. What was saved is safe in the project. The log file says more:',
};

const ja: typeof en = {
  file: 'ファイル',
  start: '新しいプロジェクト…',
  open: '開く…',
  recent: '最近使ったプロジェクト',
  closeProject: 'プロジェクトを閉じる',
  hide: 'Kireme を非表示',
  hideOthers: 'ほかを非表示',
  unhide: 'すべてを表示',
  quit: 'Kireme を終了',
  edit: '編集',
  undo: '元に戻す',
  redo: 'やり直す',
  cut: '切り取り',
  copy: 'コピー',
  paste: '貼り付け',
  selectAll: 'すべて選択',
  view: '表示',
  zoomIn: '拡大',
  zoomOut: '縮小',
  resetZoom: '実際のサイズ',
  togglefullscreen: '全画面表示',
  window: 'ウインドウ',
  minimize: 'しまう',
  zoom: '拡大／縮小',
  close: 'ウインドウを閉じる',
  help: 'ヘルプ',
  log: 'ログファイルを表示',
  about: 'Kireme について',
  unsaved: 'まだ保存されていない編集があります。',
  busy: '実行中の処理があります。閉じると中止されます。',
  stay: '閉じない',
  leave: 'このまま閉じる',
  crashing:
    'Kireme が繰り返し停止しています。保存済みの内容はプロジェクトに残っています。詳細はログファイルにあります:',
};

export type Words = typeof en;
export const WORDS: Record<Language, Words> = { en, ja };

/** The language that the user chose in the studio, or else the system's. */
export const languageOf = (chosen?: string): Language =>
  (chosen ?? app.getLocale()).startsWith('ja') ? 'ja' : 'en';
