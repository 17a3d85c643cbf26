import { type BrowserWindow, dialog, type OpenDialogOptions, type SaveDialogOptions } from 'electron';
import type { DialogRequest } from '../src/server/shell.ts';
import type { Words } from './words.ts';

const PROPERTIES: Record<Exclude<DialogRequest['kind'], 'save'>, OpenDialogOptions['properties']> = {
  file: ['openFile'],
  folder: ['openDirectory', 'createDirectory'],
  // Only macOS can offer both at once; elsewhere the page asks by itself.
  any: ['openFile', 'openDirectory'],
};

export async function pickPath(
  window: BrowserWindow,
  { title, kind, extension, from }: DialogRequest,
): Promise<string | null> {
  const options = {
    title,
    // macOS shows this in place of a title.
    message: title,
    defaultPath: from,
    filters: extension ? [{ name: `*${extension}`, extensions: [extension.slice(1)] }] : [],
  };
  if (kind === 'save') {
    // The page takes a chosen file as agreement to replace it. Linux asks only when told to.
    const properties: SaveDialogOptions['properties'] = ['createDirectory', 'showOverwriteConfirmation'];
    return (await dialog.showSaveDialog(window, { ...options, properties })).filePath || null;
  }
  return (
    (await dialog.showOpenDialog(window, { ...options, properties: PROPERTIES[kind] })).filePaths[0] ?? null
  );
}

/** Synchronous, because the events that ask it are decided when their listeners return. */
export const agreesToClose = (window: BrowserWindow, words: Words, why: 'unsaved' | 'busy'): boolean =>
  dialog.showMessageBoxSync(window, {
    type: 'warning',
    message: words[why],
    buttons: [words.stay, words.leave],
    defaultId: 0,
    cancelId: 0,
    noLink: true,
  }) === 1;
