// Builds the desktop app for this machine into release/. Arguments go to electron-builder. See docs/packaging.md.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const require = createRequire(import.meta.url);
const root = join(import.meta.dirname, '..');
const release = process.env.KIREME_RELEASE ?? join(root, 'release');
const stage = join(release, 'stage');

function run(command, args, options) {
  if (spawnSync(command, args, { cwd: stage, stdio: 'inherit', ...options }).status !== 0) process.exit(1);
}

// Under Node 20, npm would take better-sqlite3 12, which needs a build for each runtime.
if (parseInt(process.versions.node) < 24) {
  console.error('Packaging needs Node 24, the version inside Electron.');
  process.exit(1);
}

const { files, name, version, description, license, type, exports, dependencies, allowScripts } = JSON.parse(
  readFileSync(join(root, 'package.json'), 'utf8'),
);
rmSync(stage, { recursive: true, force: true });
mkdirSync(stage, { recursive: true });
for (const path of [...files, 'LICENSE']) cpSync(join(root, path), join(stage, path), { recursive: true });
const staged = {
  name,
  version,
  description,
  license,
  type,
  exports,
  allowScripts,
  author: 'The Kireme contributors',
};
writeFileSync(
  join(stage, 'package.json'),
  JSON.stringify({ ...staged, dependencies: { ...dependencies, 'better-sqlite3': '^13.0.3' } }),
);
// The lock file holds every other dependency to the version that was tested.
cpSync(join(root, 'package-lock.json'), join(stage, 'package-lock.json'));
// npm is a .cmd on Windows, which only a shell runs.
run('npm install --ignore-scripts --loglevel=error', [], { shell: true });
// Dawn comes with a binary for every system, a hundred megabytes too many.
const dawn = join(stage, 'node_modules', 'webgpu', 'dist');
for (const system of readdirSync(dawn)) {
  if (!system.startsWith(process.platform)) rmSync(join(dawn, system), { recursive: true });
}

run(process.execPath, [
  require.resolve('electron-builder/cli.js'),
  ...[
    '--config',
    process.env.KIREME_BUILDER_CONFIG ?? join(root, 'electron-builder.yml'),
    '--publish',
    'never',
  ],
  `--config.electronVersion=${require('electron/package.json').version}`,
  `--config.directories.output=${release}`,
  ...process.argv.slice(2),
]);
