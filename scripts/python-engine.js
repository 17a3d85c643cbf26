// pip cannot compile the engine, so the Python package has a committed copy. This renews it, or with --check fails if
// the engine's source has changed since.
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { buildKernels, engineFingerprint } from './kernels.js';

const [COPY, FINGERPRINT] = ['python/src/kireme/engine.wasm', 'python/engine.sha256'];

await buildKernels();
if (!process.argv.includes('--check')) {
  copyFileSync('dist/engine.wasm', COPY);
  writeFileSync(FINGERPRINT, `${engineFingerprint()}\n`);
} else if (readFileSync(FINGERPRINT, 'utf8').trim() !== engineFingerprint()) {
  console.error(`${COPY} is out of date. Run: npm run build:python`);
  process.exitCode = 1;
}
