import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app, type BrowserWindow, type Rectangle, screen } from 'electron';
import { log } from './log.ts';

const file = () => join(app.getPath('userData'), 'window.json');

/** Where the window last was, moved onto a display that is still there. */
export function lastBounds(): Partial<Rectangle> & { maximized?: boolean } {
  try {
    const { maximized, ...last } = JSON.parse(readFileSync(file(), 'utf8')) as Rectangle & {
      maximized: boolean;
    };
    const area = screen.getDisplayMatching(last).workArea;
    const [width, height] = [Math.min(last.width, area.width), Math.min(last.height, area.height)];
    const x = Math.max(area.x, Math.min(last.x, area.x + area.width - width));
    const y = Math.max(area.y, Math.min(last.y, area.y + area.height - height));
    return { x, y, width, height, maximized };
  } catch {
    const { width, height } = screen.getPrimaryDisplay().workArea;
    return { width: Math.min(1360, width), height: Math.min(880, height) };
  }
}

export function saveBounds(window: BrowserWindow): void {
  try {
    writeFileSync(file(), JSON.stringify({ ...window.getNormalBounds(), maximized: window.isMaximized() }));
  } catch (error) {
    log(String(error));
  }
}
