import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

/** A Chromium for tests and benchmarks: the one named by KIREME_CHROMIUM, one on the PATH, or Playwright's own. */
export function findBrowser() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  // The headless shell has no browser interface to draw, which leaves the processor to the pages.
  const onPath = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'].flatMap(
    (name) => folders.map((folder) => join(folder, name)),
  );
  return (
    process.env.KIREME_CHROMIUM ?? [...onPath, chromium.executablePath()].find((path) => existsSync(path))
  );
}
