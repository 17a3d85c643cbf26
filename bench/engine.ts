// npm run bench -- CORPORA engine [memory]
// Whole words against MeCab, and the library's speed; or peak memory on large and awkward input. Run it on an idle machine.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../src/package.ts';
import { MECAB_DICTIONARIES, timeKireme, timeProcess, type Timing, workFolder } from './measure.ts';

const best = (runs: number, time: () => Timing): Timing =>
  Array.from({ length: runs }, time).sort((a, b) => a.seconds - b.seconds)[0];

function show(label: string, { seconds, megabytes }: Timing, mecab?: number): void {
  const ratio = mecab ? `${(seconds / mecab).toFixed(2)} × MeCab` : '';
  console.log(
    `${label.padEnd(58)} ${seconds.toFixed(2).padStart(6)} s ${megabytes.toFixed(0).padStart(4)} MB ${ratio}`,
  );
}

/** In a process of its own and through the built library, so that nothing is warm and nothing else is loaded. */
const LIBRARY = `
  const [library, file, corpus, call] = process.argv.slice(1);
  const { readFileSync } = await import('node:fs');
  const { loadModel } = await import((await import('node:url')).pathToFileURL(library));
  const model = await loadModel(readFileSync(file));
  const lines = readFileSync(corpus, 'utf8').split('\\n');
  const start = performance.now();
  if (call === 'cutAll') model.cutAll(lines);
  else for (const line of lines) model[call](line);
  console.log(lines.reduce((sum, line) => sum + line.length, 0) / (performance.now() - start) / 1000);`;

function speed(wiki: string): void {
  const mecab = best(2, () => timeProcess(['mecab', '-d', MECAB_DICTIONARIES.juman, wiki]));
  show('MeCab, JUMAN dictionary', mecab);
  for (const flags of [
    '--format mecab --threads 2',
    '--format mecab --threads 1',
    '--format knp --threads 2',
    '--format conllu --threads 2',
    '--format mecab --threads 2 --standard unidic',
    '--format conllu --threads 2 --standard unidic',
    '--format words --threads 2',
    '--format words --threads 1',
  ]) {
    const time = () => timeKireme(['segment', wiki, ...flags.split(' ')]);
    show(flags, best(2, time), mecab.seconds);
  }
  for (const flags of ['--format words', '--format mecab', '--format conllu --standard unidic']) {
    const time = () => timeKireme(['segment', ...flags.split(' ')], { input: '子猫が鳴いた。\n' });
    show(`one sentence, ${flags}`, best(5, time));
  }
  for (const call of ['cutAll', 'segment', 'tag']) {
    const files = [packagePath('dist', 'index.js'), packagePath('models', 'juman.kmodel'), wiki];
    const command = [process.execPath, '--input-type=module', '-e', LIBRARY, ...files, call];
    const rate = Number(timeProcess(command, { keep: true }).stdout);
    console.log(`library, ${call}: ${rate.toFixed(2)} million characters a second`);
  }
}

function memory(wiki: string): void {
  const text = readFileSync(wiki, 'utf8').replace(/[^\p{sc=Han}\p{sc=Hira}\p{sc=Kana}、。]/gu, '');
  const file = (name: string, content: string) => {
    writeFileSync(join(workFolder, name), content);
    return join(workFolder, name);
  };
  const [huge, long] = [2_490_000, 99_000].map((length) =>
    file(`${length}.txt`, text.slice(0, length).toWellFormed()),
  );
  const cases: [string, string, string][] = [
    ['wiki-kyoto', wiki, '--format conllu --standard unidic'],
    ['the longest line', huge, '--format conllu --standard unidic'],
    ['the longest line', huge, '--format jsonl'],
    ['the longest word', file('word.txt', 'a'.repeat(2_490_000)), '--format conllu --standard unidic'],
    ['the longest line', huge, '--format bccwj-xml --standard unidic'],
    ['the longest line with fields', long, '--format jsonl --tags --standard unidic'],
  ];
  for (const [label, path, flags] of cases)
    show(`${label}, ${flags}`, timeKireme(['segment', path, ...flags.split(' ')]));
}

export function run(folder: string, args: string[]): void {
  (args.includes('memory') ? memory : speed)(join(folder, 'wiki-kyoto.txt'));
}
