// The word questions that it takes to finish a corpus from the starter: npm run bench -- CORPORA filling [SEEDS] [kwdlc|wac]
import { join } from 'node:path';
import type { SimulationPoint } from '../src/studio/simulate/simulate.ts';
import { timeKireme, workFolder } from './measure.ts';
import { splitPath } from './support/corpora.ts';

const TARGET = 99.5;
/** In gaps: about 0.45 and 0.4 questions a sentence. */
const BUDGETS = { kwdlc: 7400, wac: 2340 };

export async function run(corpora: string, [seeds = '3', only]: string[]): Promise<void> {
  for (const [corpus, budget] of Object.entries(BUDGETS)) {
    if (only && only !== corpus) continue;
    const project = join(workFolder, `${corpus}.kireme`);
    const pool = (['dev', 'test'] as const).map((split) => splitPath(corpora, corpus, split));
    timeKireme(['init', project]);
    timeKireme(['import', project, ...pool, '--format', 'words', '--as', 'gold', '--split', 'train']);
    const curves = Array.from({ length: +seeds }, (_, i) => {
      const flags = ['--strategy', 'word', '--budget', `${budget}`, '--seed', `${i + 1}`, '--json'];
      const { stdout } = timeKireme(['simulate', project, ...flags], { keep: true });
      return (JSON.parse(stdout) as { curve: SimulationPoint[] }).curve;
    });
    curves[0].forEach((_, round) => {
      const mean = (key: 'questionsPerSentence' | 'filledF1') =>
        curves.reduce((sum, curve) => sum + curve[round][key], 0) / curves.length;
      console.log(
        `${corpus}: ${mean('questionsPerSentence').toFixed(3)} questions a sentence, filled pool F1 ${mean('filledF1').toFixed(2)}${mean('filledF1') >= TARGET ? '  reached' : ''}`,
      );
    });
  }
}
