// npm run bench -- CORPORA kills [COUNT]. It makes its own text.
import { killRepeatedly } from '../test/support/kills.ts';
import { workFolder } from './measure.ts';

export async function run(_corpora: string, [count = '200']: string[]) {
  process.env.KIREME_HOME = workFolder;
  const outcomes: Record<string, number[]> = await killRepeatedly(workFolder, +count, 2);
  for (const [kind, [before, after]] of Object.entries(outcomes))
    console.log(`${kind}: ${before} kills before its commit, ${after} after`);
  console.log(
    `After each of ${count} kills the project was sound, with every acknowledged edit and no half-done action.`,
  );
}
