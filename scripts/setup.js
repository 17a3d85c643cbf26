// Brings a checkout up to date: dependencies, the build and, with --browser, a Chromium for the tests.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

process.chdir(join(import.meta.dirname, '..'));

/** Commands are fixed strings, and go through the shell because npm is a .cmd on Windows. */
function run(command) {
  console.error(`> ${command}`);
  if (spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] }).status !== 0) process.exit(1);
}

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

const newestIn = (folder) =>
  readdirSync(folder, { recursive: true }).reduce(
    (newest, name) => Math.max(newest, changedAt(join(folder, name))),
    0,
  );

// Installing builds too, through `prepare`.
if (changedAt('package-lock.json') > changedAt('node_modules/.package-lock.json')) {
  run(`npm ${existsSync('node_modules') ? 'install' : 'ci'} --include=dev --loglevel=error`);
}
const builtAt = Math.min(changedAt('dist/cli.js'), changedAt('dist/renderer/index.html'));
if (['src', 'renderer', 'electron', 'scripts'].some((folder) => newestIn(folder) > builtAt))
  run('npm run --silent build');

if (process.argv.includes('--browser')) {
  const { findBrowser } = await import('./browser.js');
  if (!findBrowser()) {
    const debian =
      process.getuid?.() === 0 && existsSync('/etc/debian_version') && !existsSync('/etc/lsb-release');
    run(
      debian
        ? 'apt-get update -qq && apt-get install -y -qq chromium chromium-headless-shell fonts-noto-cjk'
        : 'npx playwright install chromium',
    );
  }
}
