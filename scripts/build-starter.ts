// npm run build:starter -- CORPORA juman|unidic [anew] rebuilds a starter model. See its card in models/.
import { readFileSync, writeFileSync } from 'node:fs';
import { requestFor } from '../bench/support/corpora.ts';
import { readDictionary } from '../src/formats/dictionaries/dictionary.ts';
import { decodeModel, encodeModel, type ModelFile } from '../src/model/file.ts';
import { recipeSection } from '../src/model/recipe.ts';
import { packagePath } from '../src/package.ts';
import { calibrated } from '../src/training/calibrate.ts';
import { cutRuleSections } from '../src/training/cut-rules.ts';
import { trainHere } from '../src/training/dispatch.ts';
import { learnFields } from '../src/training/fields.ts';
import { jumanData, unidicData } from './starter/data.ts';
import { RECIPES } from './starter/recipes.ts';

const [folder, standard, anew] = process.argv.slice(2);
if (!folder || (standard !== 'juman' && standard !== 'unidic') || (anew && anew !== 'anew')) {
  console.error('Usage: npm run build:starter -- CORPORA juman|unidic [anew]');
  process.exit(1);
}
const path = packagePath('models', `${standard}.kmodel`);
const data = { juman: jumanData, unidic: unidicData }[standard](folder);
const recipe = RECIPES[standard];
const dictionary = readDictionary([data.dictionary]);
const request = requestFor(data.train, { standard, dictionary, epochs: data.epochs, backend: 'wasm' });

/** The network that cuts is the present starter's, unless it is to be trained anew. */
async function cuts(): Promise<ModelFile> {
  const withSilver = () => ({ ...request, silver: data.silver?.() });
  const { info, sections, ...rest } = decodeModel(
    anew ? (await trainHere(withSilver())).bytes : readFileSync(path),
  );
  const kept = Object.entries(sections).filter(([name]) => !/^(tags|rows|units)\./.test(name));
  return {
    ...rest,
    info: { ...info, calibration: undefined },
    sections: { ...Object.fromEntries(kept), ...cutRuleSections(data.train), ...recipeSection(recipe) },
  };
}

const file = learnFields(await cuts(), { ...data.fields(), dictionary, seed: request.seed });
const { bytes } = await calibrated({ bytes: encodeModel(file) }, data.dev);
writeFileSync(path, bytes);
console.log(`${path}: ${bytes.length} bytes`);
