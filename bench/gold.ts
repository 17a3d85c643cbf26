// npm run bench -- CORPORA gold [RUNS [SEED [shrink]]]. It makes its own text.
import { Driver } from '../test/gold/run.ts';
import { workFolder } from './measure.ts';

export async function run(_corpora: string, [runs = '100', seed = '1', shrink]: string[]): Promise<void> {
  process.env.KIREME_HOME = workFolder;
  const driver = await Driver.in(workFolder);
  await driver.explore({ runs: +runs, steps: 200, seed: +seed, shrink: shrink === 'shrink' });
  console.table(driver.tally);
  console.log(
    `In ${runs} runs, gold in Search, the counts, training and the export was the model's after every step.`,
  );
}
