// npm run build:starter -- CORPORA rebuilds models/juman.kmodel. See models/juman.md.
import { writeFileSync } from 'node:fs';
import { JUMAN_CSV, STARTER_CORPORA, starterRequest } from '../bench/support/corpora.ts';
import { readDictionary } from '../src/formats/dictionary.ts';
import { packagePath } from '../src/package.ts';
import { train } from '../src/training/train.ts';

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error('Usage: npm run build:starter -- CORPORA');
  process.exit(1);
}
const request = starterRequest(folder, STARTER_CORPORA, readDictionary([JUMAN_CSV]));
const { bytes } = await train(request);
writeFileSync(packagePath('models', 'juman.kmodel'), bytes);
console.log(`Trained on ${request.train.length} sentences: ${bytes.length} bytes.`);
