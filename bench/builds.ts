// npm run bench -- CORPORA builds OLDER [times [ROUNDS [PRESET]] | imports [ROUNDS] | accuracy [PRESET...] | transfers BACKEND [SENTENCES]]
// Compares this build with an older one, whose folder is OLDER. The two take turns, by their command lines.
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packagePath } from '../src/package.ts';
import { timeProcess, workFolder } from './measure.ts';
import { splitPath } from './support/corpora.ts';

type Build = { name: string; kireme: (...args: string[]) => ReturnType<typeof timeProcess> };

const buildAt = (name: string, folder: string): Build => ({
  name,
  kireme: (...args) =>
    timeProcess([process.execPath, join(folder, 'dist', 'cli.js'), ...args], { keep: true }),
});

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];
const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

/** Each build makes its own project, as their formats may differ. */
function projectOf({ name, kireme }: Build, label: string, splits: Record<string, string>): string {
  const project = join(workFolder, `${name}-${label}.kireme`);
  kireme('init', project);
  for (const [split, path] of Object.entries(splits))
    kireme('import', project, path, '--format', 'words', '--as', 'gold', '--split', split);
  return project;
}

const splitsOf = (corpora: string, corpus: string) => ({
  train: splitPath(corpora, corpus, 'train'),
  dev: splitPath(corpora, corpus.split('-')[0], 'dev'),
});

/** Prints the median seconds of each build, and their ratio. */
function race(label: string, rounds: string, time: (build: number) => number): void {
  const seconds: number[][] = [[], []];
  for (let round = 0; round < Number(rounds); round++)
    for (const i of round % 2 ? [1, 0] : [0, 1]) seconds[i].push(time(i));
  const [before, after] = seconds.map(median);
  console.log(
    `${label.padEnd(52)} ${before.toFixed(2)} s, now ${after.toFixed(2)} s: ${(after / before).toFixed(2)}`,
  );
}

function times(builds: Build[], corpora: string, [rounds = '5', only]: string[]): void {
  for (const [preset, corpus, options] of [
    ['fast', 'kwdlc', '--from scratch'],
    ['fast', 'kwdlc-300', '--from scratch'],
    ['fast', 'knbc', '--from starter'],
    ['paper', 'knbc', '--from scratch --epochs 30'],
    ['lstm', 'kwdlc-1200', '--from scratch --epochs 4'],
  ]) {
    if (only && only !== preset) continue;
    const label = `${preset}, ${corpus} ${options}`;
    const projects = builds.map((build) => projectOf(build, label, splitsOf(corpora, corpus)));
    const flags = ['--activate', '--preset', preset, ...options.split(' ')];
    race(label, rounds, (i) => builds[i].kireme('train', projects[i], ...flags).seconds);
  }
  if (only && only !== 'fast') return;
  const text = join(corpora, 'wiki-kyoto.txt');
  race('segment wiki-kyoto.txt', rounds, (i) => builds[i].kireme('segment', text).seconds);
}

function imports(builds: Build[], corpora: string, [rounds = '5']: string[]): void {
  let made = 0;
  for (const corpus of ['knbc', 'kwdlc', 'wac', 'wiki-kyoto.txt'])
    race(`import ${corpus}`, rounds, (i) => {
      const project = projectOf(builds[i], `import-${made++}`, {});
      return builds[i].kireme('import', project, join(corpora, corpus)).seconds;
    });
}

function accuracy(builds: Build[], corpora: string, presets: string[]): void {
  const runs: Record<string, [corpus: string, options: string][]> = {
    fast: [
      ...['kwdlc', 'kwdlc-300', 'knbc', 'gsd'].map((corpus): [string, string] => [corpus, '--from scratch']),
      ['gsd', '--from starter'],
    ],
    accurate: [['knbc', '--from scratch']],
    tiny: [['knbc', '--from scratch']],
    paper: [['knbc', '--from scratch']],
    lstm: [['kwdlc-1200', '--from scratch --epochs 8']],
  };
  for (const preset of presets.length ? presets : Object.keys(runs)) {
    for (const [corpus, options] of runs[preset]) {
      const label = `${preset}, ${corpus} ${options}`;
      const cells = builds.map((build) => {
        const test = splitPath(corpora, corpus.split('-')[0], 'test');
        const project = projectOf(build, label, { ...splitsOf(corpora, corpus), test });
        const scores = ['1', '2', '3'].map((seed) => {
          build.kireme(
            'train',
            project,
            '--activate',
            '--preset',
            preset,
            '--seed',
            seed,
            ...options.split(' '),
          );
          return JSON.parse(build.kireme('evaluate', project, '--split', 'test', '--json').stdout)
            .f1 as number;
        });
        return `${build.name} ${mean(scores).toFixed(2)} (${scores.map((f1) => f1.toFixed(2)).join(' ')})`;
      });
      console.log(`${label.padEnd(44)} ${cells.join('  ')}`);
    }
  }
}

/** The totals of one epoch, with no dev. The weights' first upload and last reading are among them. */
function transfers(
  builds: Build[],
  corpora: string,
  [backend = 'native', sentences = '2000']: string[],
): void {
  const lines = readFileSync(splitPath(corpora, 'kwdlc', 'train'), 'utf8')
    .split('\n')
    .slice(0, Number(sentences));
  const [gold, raw, totals] = ['gold.txt', 'raw.txt', 'totals.json'].map((name) => join(workFolder, name));
  writeFileSync(gold, lines.join('\n'));
  writeFileSync(raw, lines.join('\n').replaceAll(' ', ''));
  const projects = builds.map((build) => projectOf(build, 'transfers', { train: gold }));
  process.env.TRANSFERS_FILE = totals;
  process.env.NODE_OPTIONS = `--import ${pathToFileURL(packagePath('bench', 'support', 'transfers.js')).href}`;
  const rows: Record<string, unknown> = {};
  for (const what of ['paper', 'lstm', 'pretraining']) {
    builds.forEach(({ name, kireme }, i) => {
      const command =
        what === 'pretraining'
          ? ['pretrain', raw, '--out', join(workFolder, `${name}.klm`)]
          : ['train', projects[i], '--from', 'scratch', '--preset', what];
      const size = what === 'paper' ? [] : ['--layers', '1', '--width', '32'];
      const { seconds } = kireme(...command, ...size, '--epochs', '1', '--backend', backend);
      rows[`${what}, ${name}`] = {
        ...JSON.parse(readFileSync(totals, 'utf8')),
        seconds: +seconds.toFixed(1),
      };
    });
  }
  console.table(rows);
}

export function run(corpora: string, [older, part = 'times', ...args]: string[]): void {
  const measure = { times, imports, accuracy, transfers }[part];
  if (!older || !measure)
    throw new Error("Name an older build's folder, and then times, imports, accuracy or transfers.");
  measure([buildAt('before', resolve(older)), buildAt('after', packagePath())], corpora, args);
}
