// Builds the desktop app for this machine into release/. Arguments go to electron-builder. See docs/packaging.md.
import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

process.chdir(join(import.meta.dirname, '..'));

function fail(message) {
  console.error(`package: ${message}`);
  process.exit(1);
}

/** The app's server runs on this very Node, for which npm has built the addons. */
function stageNode(folder) {
  // Debian's, Homebrew's and conda's builds load libraries that a user's machine may lack.
  const isShared = Object.entries(process.config.variables).some(
    ([name, value]) => name.startsWith('node_shared') && value === true,
  );
  const executable = realpathSync(process.execPath);
  const licence = ['LICENSE', '../LICENSE', '../share/doc/nodejs/LICENSE']
    .map((path) => join(dirname(executable), path))
    .find((path) => existsSync(path));
  if (isShared || !licence)
    fail(
      'The package carries the Node that builds it. Use an official build of Node, with its LICENSE file.',
    );
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const copy = join(folder, process.platform === 'win32' ? 'node.exe' : 'node');
  copyFileSync(executable, copy);
  copyFileSync(licence, join(folder, 'LICENSE'));
  if (
    spawnSync(copy, ['-e', 'new (require("better-sqlite3"))(":memory:")'], { stdio: 'inherit' }).status !== 0
  )
    fail('The dependencies were installed for another Node. Run npm ci again.');
}

stageNode(join('release', 'node'));
const builder = createRequire(import.meta.url).resolve('electron-builder/cli.js');
const options = ['--publish', 'never', ...process.argv.slice(2)];
process.exitCode = spawnSync(process.execPath, [builder, ...options], { stdio: 'inherit' }).status ?? 1;
