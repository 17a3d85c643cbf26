// npm run bench -- CORPORA kills [COUNT]. It makes its own text.
import { availableParallelism } from 'node:os';
import { killRepeatedly } from '../test/support/kills.ts';
import { workFolder } from './measure.ts';

export async function run(_corpora: string, [count = '1000']: string[]) {
  process.env.KIREME_HOME = workFolder;
  const { byWork, byMishap, repeated } = await killRepeatedly(workFolder, +count, 2, availableParallelism());
  for (const [name, [before, after]] of Object.entries<number[]>({ ...byWork, ...byMishap }))
    console.log(`${name}: ${before} kills before the commit under way, ${after} after`);
  console.log(
    `${repeated} more came after a command had closed the project, or overwrote it during a checkpoint, and were not counted.`,
  );
  console.log(
    `After each of ${count} faults the project was sound, with every acknowledged edit and no half-done action, and a copy that replaced it was unchanged.`,
  );
}
