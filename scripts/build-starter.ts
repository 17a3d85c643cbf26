// npm run build:starter -- CORPORA [juman|unidic] rebuilds a starter model. See its card in models/.
import { writeFileSync } from 'node:fs';
import {
  JUMAN_CSV,
  readSplit,
  requestFor,
  STARTER_CORPORA,
  starterRequest,
} from '../bench/support/corpora.ts';
import { readTagged } from '../bench/support/tagged.ts';
import { analyse, sampleOfWiki, UNIDIC_CSV } from '../bench/support/unidic.ts';
import { readDictionary } from '../src/formats/dictionaries/dictionary.ts';
import { packagePath } from '../src/package.ts';
import { Checkpoints } from '../src/training/core/checkpoints.ts';
import { trainHere } from '../src/training/dispatch.ts';
import { trainSegmenter } from '../src/training/segmenter.ts';

/** The shares of wiki-kyoto that teach the cuts and the tags. */
const SILVER = { cuts: 0.15, tags: 0.05 };

const juman = (folder: string) => ({
  request: starterRequest(folder, STARTER_CORPORA, readDictionary([JUMAN_CSV])),
  tagged: STARTER_CORPORA.flatMap((corpus) => readTagged(folder, corpus, 'train')),
});

function unidic(folder: string) {
  const gold = readSplit(folder, 'gsd', 'train');
  const silver = analyse(sampleOfWiki(folder, SILVER.cuts)).map(({ text, gaps }) => ({ text, gaps }));
  return {
    request: {
      ...requestFor(gold, { standard: 'unidic', dictionary: readDictionary([UNIDIC_CSV]), backend: 'wasm' }),
      silver,
    },
    tagged: analyse([...sampleOfWiki(folder, SILVER.tags), ...gold.map(({ text }) => text)]),
  };
}

const [folder, standard = 'juman'] = process.argv.slice(2);
if (!folder || (standard !== 'juman' && standard !== 'unidic')) {
  console.error('Usage: npm run build:starter -- CORPORA [juman|unidic]');
  process.exit(1);
}
const { request, tagged } = { juman, unidic }[standard](folder);
const report = () => {};
const { bytes: model } = await trainSegmenter(request, {
  report,
  checkpoints: new Checkpoints(request, report),
});
const { bytes } = await trainHere({ kind: 'tagger', model, train: tagged, seed: 1, backend: 'wasm' });
writeFileSync(packagePath('models', `${standard}.kmodel`), bytes);
console.log(
  `Cuts from ${request.train.length} gold sentences, tags from ${tagged.length}: ${bytes.length} bytes.`,
);
