// Builds TensorFlow.js's native binding against a libtensorflow of your choice, or the one in Python's tensorflow
// package, into native/, or with --gpu into native-gpu/. See docs/backends.md.
import { spawnSync } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = dirname(dirname(fileURLToPath(import.meta.url)));
const GPU = process.argv.includes('--gpu');
const SUFFIX = GPU ? '-gpu' : '';
const FOLDER = join(ROOT, `native${SUFFIX}`);
const CPU_PACKAGE = '@tensorflow/tfjs-node';
const NAME = CPU_PACKAGE + SUFFIX;
const BINDING = join(FOLDER, 'node_modules', NAME);
const NAPI = 8;
const ADDON_FOLDER = join(BINDING, 'lib', `napi-v${NAPI}`);
const WINDOWS = process.platform === 'win32';
/** What the binding's own binding.gyp links against. */
const LIBRARY =
  { win32: 'tensorflow.dll', darwin: 'libtensorflow.2.dylib' }[process.platform] ?? 'libtensorflow.so';
/** Python's package keeps its libraries beside its headers, and has other names for them than the linker asks for. */
const IN_WHEEL = {
  'libtensorflow.so': 'libtensorflow_cc.so.2',
  'libtensorflow_framework.so': 'libtensorflow_framework.so.2',
};
const isWheel = (prefix) => existsSync(join(prefix, IN_WHEEL['libtensorflow.so']));

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const writeJson = (path, value) => writeFileSync(path, JSON.stringify(value, null, 2));

function fail(message) {
  console.error(`build-native: ${message}`);
  process.exit(1);
}

/** Shows a step's output only if it fails. */
function step(title, remedy, command, args, options) {
  console.error(`${title}…`);
  const { status, stdout, stderr, error } = spawnSync(command, args, { encoding: 'utf8', ...options });
  if (status !== 0) fail(`${error?.message ?? stdout + stderr}\n${title} failed. ${remedy}`);
}

/** A copy of its own, since npm deletes an optional dependency whose download failed. */
function fetchBinding() {
  const version = readJson(join(ROOT, 'package.json')).optionalDependencies[CPU_PACKAGE];
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER);
  writeJson(join(FOLDER, 'package.json'), { private: true, dependencies: { [NAME]: version } });
  // Windows runs npm only through a shell. `--prefix` overrides the one that `npm run` leaves in the environment.
  const args = ['install', '--prefix=.', '--ignore-scripts', '--no-package-lock', '--no-audit'];
  step(`Fetching ${NAME}`, 'Check that npm works.', 'npm', args, { cwd: FOLDER, shell: WINDOWS });
  // The binding must register with Kireme's TensorFlow.js, which it finds once its own is gone.
  for (const name of readdirSync(dirname(BINDING))) {
    if (name !== basename(BINDING)) rmSync(join(dirname(BINDING), name), { recursive: true });
  }
}

function compile(prefix) {
  mkdirSync(join(BINDING, 'deps'));
  symlinkSync(join(prefix, 'include'), join(BINDING, 'deps', 'include'), 'junction');
  // A link to the whole folder lets Python's library find the CUDA packages beside it.
  symlinkSync(isWheel(prefix) ? prefix : join(prefix, 'lib'), join(BINDING, 'deps', 'lib'), 'junction');
  const names = join(FOLDER, 'linker-names');
  if (isWheel(prefix)) {
    mkdirSync(names);
    for (const [name, file] of Object.entries(IN_WHEEL)) symlinkSync(join(prefix, file), join(names, name));
  }
  // It would otherwise be compiled once for each of six versions of Node-API.
  const manifest = readJson(join(BINDING, 'package.json'));
  manifest.binary.napi_versions = [NAPI];
  writeJson(join(BINDING, 'package.json'), manifest);

  const gyp = createRequire(join(BINDING, 'package.json')).resolve('@mapbox/node-pre-gyp/bin/node-pre-gyp');
  // Where Node came with its headers, node-gyp need not download them.
  const node = dirname(dirname(process.execPath));
  const headers = existsSync(join(node, 'include', 'node', 'node_api.h')) ? [`--nodedir=${node}`] : [];
  step(
    'Compiling the binding',
    'It needs Python and a C++ compiler.',
    process.execPath,
    [gyp, 'rebuild', '--build-from-source', ...headers],
    { cwd: BINDING, env: { ...process.env, LIBRARY_PATH: names } },
  );
  if (WINDOWS) copyFileSync(join(prefix, 'lib', LIBRARY), join(ADDON_FOLDER, LIBRARY));
}

/**
 * Node loads the system's C++ library before the binding can ask for the prefix's newer one. Where that matters,
 * `libraries` gets a link to it, and Kireme starts the trainer with that folder first on the library path.
 */
function checkLoading(prefix) {
  const load = ['-e', 'require(process.argv[1])', join(ADDON_FOLDER, 'tfjs_binding.node')];
  const newer = join(prefix, 'lib', 'libstdc++.so.6');
  const needed = existsSync(newer) && spawnSync(process.execPath, load).status !== 0;
  const trial = join(FOLDER, 'trial');
  if (needed) {
    mkdirSync(trial);
    symlinkSync(newer, join(trial, 'libstdc++.so.6'));
  }
  const path = [trial, process.env.LD_LIBRARY_PATH].filter(Boolean).join(delimiter);
  step('Loading the binding', 'Try a libtensorflow that was built for this system.', process.execPath, load, {
    env: { ...process.env, LD_LIBRARY_PATH: path },
  });
  // A library that Node cannot start with must never reach the trainer.
  if (needed) renameSync(trial, join(FOLDER, 'libraries'));
}

const given = process.argv.slice(2).filter((argument) => argument !== '--gpu');
if (given.length !== 1 || given[0].startsWith('-')) {
  fail(
    "Usage: node scripts/build-native.js [--gpu] PREFIX, where PREFIX holds libtensorflow's include and lib folders, or is the folder of Python's tensorflow package.",
  );
}
const prefix = resolve(given[0]);
const header = join(prefix, 'include', 'tensorflow', 'c', 'c_api.h');
for (const path of isWheel(prefix) ? [header] : [header, join(prefix, 'lib', LIBRARY)]) {
  if (!existsSync(path))
    fail(`There is no ${path}. Name the folder that holds libtensorflow's include and lib.`);
}
fetchBinding();
compile(prefix);
checkLoading(prefix);
console.error(`Built in ${FOLDER}. Check it with: kireme doctor`);
