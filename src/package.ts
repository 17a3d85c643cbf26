import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);
// The package's own name resolves alike from src/, from a bundle in dist/ and from an installed copy.
const manifest = require.resolve('kireme/package.json');

export const VERSION = (require(manifest) as { version: string }).version;

/** The path of a file that ships with Kireme, such as `packagePath('dist', 'trainer.js')`. */
export const packagePath = (...parts: string[]): string => join(dirname(manifest), ...parts);
