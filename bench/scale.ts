// Every command, route, job and screen, by the size of the project: npm run bench -- CORPORA scale [SIZE...] [all]
import { timeCommands, timeLearnerCommands } from './scale/commands.ts';
import { untimed } from './scale/inventory.ts';
import { timeLearnerRoutes, timeRoutes } from './scale/routes.ts';
import { timeScreens } from './scale/screens.ts';
import { printTable, Timings } from './scale/timings.ts';
import { prepare } from './scale/workload.ts';

const SIZES = [1000, 40_000, 424_287];
/** Forecasts need this much. It is also the one size at which the long learners run. */
const SMALLEST = 1000;
/** Of each kind, unless `all` is asked for. */
const ROWS = 8;

async function timeSize(corpora: string, size: number): Promise<Timings> {
  console.error(`Timing ${size} sentences.`);
  const [workload, timings] = [prepare(corpora, size, `size-${size}`), new Timings()];
  try {
    await timeCommands(workload, timings);
    await timeScreens(workload, timings);
    await timeRoutes(workload, timings);
  } finally {
    await workload.studio.stop();
  }
  return timings;
}

async function timeLearners(corpora: string): Promise<Timings> {
  console.error('Timing the long learners.');
  const [workload, timings] = [prepare(corpora, SMALLEST, 'learners'), new Timings()];
  try {
    await timeLearnerCommands(workload, timings);
    await timeLearnerRoutes(workload, timings);
  } finally {
    await workload.studio.stop();
  }
  return timings;
}

export async function run(corpora: string, args: string[]): Promise<void> {
  const asked = args.filter((arg) => arg !== 'all').map(Number);
  if (!asked.every((size) => size >= SMALLEST))
    throw new Error(`Give sizes of at least ${SMALLEST}, or "all".`);
  const sizes = asked.length ? asked : SIZES;
  const columns = new Map<string, Timings>();
  for (const size of sizes) columns.set(size.toLocaleString('en'), await timeSize(corpora, size));
  const learners = await timeLearners(corpora);

  console.log('\nMilliseconds for the first use of each, by the sentences in the project:\n');
  printTable(columns, args.includes('all') ? Infinity : ROWS);
  console.log(
    '\nThe long learners, bounded as shown, and the trial of the back ends run at one size only:\n',
  );
  printTable(new Map([[SMALLEST.toLocaleString('en'), learners]]), Infinity);

  const missing = await untimed([...columns.values(), learners]);
  if (missing.length) throw new Error(`These are not timed: ${missing.join(', ')}. Add them in bench/scale.`);
}
