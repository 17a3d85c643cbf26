// npm run bench -- CORPORA tags [dev]
import { loadModel } from '../src/model/index.ts';
import { starterFor } from '../src/studio/models/starter.ts';
import { CORPORA_OF, readGold, wholeWordScores } from './support/whole-words.ts';

export async function run(folder: string, args: string[]): Promise<void> {
  const split = args.includes('dev') ? 'dev' : 'test';
  for (const standard of ['juman', 'unidic'] as const) {
    const model = await loadModel(starterFor(standard)!);
    for (const corpus of CORPORA_OF[standard]) {
      const gold = readGold(folder, corpus, split);
      const analyses = gold.map(({ text }) => model.tag(text));
      console.log(`Kireme, ${corpus} ${split}: ${wholeWordScores(standard, gold, analyses)}`);
    }
  }
}
