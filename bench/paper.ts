// npm run bench -- CORPORA paper [variants [SEED...] | backends]
import { join } from 'node:path';
import { diagnose } from '../src/training/backends/probe.ts';
import { timeKireme, workFolder } from './measure.ts';
import { splitPath } from './support/corpora.ts';

const json = (args: string[]) => {
  const { stdout, ...timing } = timeKireme([...args, '--json'], { keep: true });
  return { ...JSON.parse(stdout), ...timing };
};

function knbcProject(corpora: string): string {
  const project = join(workFolder, 'knbc.kireme');
  timeKireme(['init', project]);
  for (const split of ['train', 'dev', 'test'] as const) {
    timeKireme([
      'import',
      project,
      splitPath(corpora, 'knbc', split),
      '--format',
      'words',
      '--as',
      'gold',
      '--split',
      split,
    ]);
  }
  return project;
}

const train = (project: string, ...options: string[]) =>
  json(['train', project, '--from', 'scratch', '--activate', ...options]);

function variants(project: string, seeds: string[]): void {
  const columns = ['dev F1', 'test F1', 'unknown', 'seconds', 'MB'];
  const print = (label: string, cells: string[]) =>
    console.log(label.padEnd(18) + cells.map((cell) => cell.padStart(9)).join(''));
  print('KNBC, on wasm', columns);
  for (const variant of ['char', 'type', 'scaling']) {
    const rows = seeds.map((seed) => {
      const { dev, seconds, megabytes } = train(
        project,
        '--preset',
        'paper',
        '--variant',
        variant,
        '--seed',
        seed,
        '--backend',
        'wasm',
      );
      const { f1, unknownWordRecall } = json(['evaluate', project, '--split', 'test']);
      const row: number[] = [dev.f1, f1, unknownWordRecall, seconds, megabytes];
      print(
        `${variant}, seed ${seed}`,
        row.map((value) => value.toFixed(2)),
      );
      return row;
    });
    print(
      `${variant}, mean`,
      columns.map((_, i) => (rows.reduce((sum, row) => sum + row[i], 0) / rows.length).toFixed(2)),
    );
  }
}

/** What `auto`'s order rests on. */
async function backends(project: string): Promise<void> {
  const names = (await diagnose()).backends.filter(({ available }) => available).map(({ name }) => name);
  for (const preset of ['fast', 'accurate', 'paper']) {
    for (const name of names) {
      const { seconds, megabytes, dev } = train(
        project,
        '--preset',
        preset,
        '--backend',
        name,
        '--epochs',
        '10',
      );
      console.log(
        `10 epochs of KNBC, ${preset} on ${name}: ${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB, dev F1 ${dev.f1.toFixed(2)}`,
      );
    }
  }
}

export async function run(corporaFolder: string, [part = 'variants', ...seeds]: string[]): Promise<void> {
  const project = knbcProject(corporaFolder);
  if (part === 'variants') variants(project, seeds.length ? seeds : ['1', '2', '3']);
  else if (part === 'backends') await backends(project);
  else throw new Error('Name a part: variants [SEED...] or backends.');
}
