import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const onPath = (name) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));

const executablePath = process.env.KIREME_CHROMIUM ?? onPath('chromium') ?? onPath('chromium-browser');

/** A browser that the machine already has, so that nothing is downloaded. */
export const launchOptions = executablePath
  ? { executablePath }
  : { channel: process.platform === 'win32' ? 'msedge' : 'chrome' };
