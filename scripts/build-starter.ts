// npm run build:starter -- CORPORA DICTIONARY rebuilds models/juman.kmodel. See models/juman.md.
import { writeFileSync } from 'node:fs';
import { readSplit, STARTER_CORPORA, starterRequest } from '../bench/corpora.ts';
import { readDictionary } from '../src/formats/dictionary.ts';
import { packagePath } from '../src/package.ts';
import { train } from '../src/training/train.ts';

const [corpora, dictionary] = process.argv.slice(2);
if (!dictionary) {
  console.error('Usage: npm run build:starter -- CORPORA DICTIONARY');
  process.exit(1);
}
const sentences = STARTER_CORPORA.flatMap((corpus) => readSplit(corpora, corpus, 'train'));
const { bytes } = await train(starterRequest(sentences, readDictionary([dictionary])));
writeFileSync(packagePath('models', 'juman.kmodel'), bytes);
console.log(`Trained on ${sentences.length} sentences: ${bytes.length} bytes.`);
