// npm run bench -- CORPORA vocabulary [words | mecab | speed] [dev]
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadModel } from '../src/model/index.ts';
import type { NewWord } from '../src/studio/vocabulary/new-words.ts';
import { wordsOf } from '../src/text/gaps.ts';
import {
  MECAB_DICTIONARIES,
  printTiming,
  timeKireme,
  timeProcess,
  workFolder,
  yardstick,
} from './measure.ts';
import { f1Of, JUMAN_CSV, readSplit, splitPath } from './support/corpora.ts';

const MECAB_INDEXER = process.env.MECAB_INDEXER ?? '/usr/lib/mecab/mecab-dict-index';

const kireme = (...args: string[]) => timeKireme(args, { keep: true }).stdout;

function projectOf(name: string, path: string, ...options: string[]): string {
  const project = join(workFolder, `${name}.kireme`);
  kireme('init', project);
  kireme('import', project, path, ...options);
  return project;
}

function rawFile(folder: string, split: 'train' | 'dev' | 'test'): string {
  const path = join(workFolder, `${split}.txt`);
  writeFileSync(
    path,
    readSplit(folder, 'wac', split)
      .map(({ text }) => `${text}\n`)
      .join(''),
  );
  return path;
}

/** A model of KWDLC alone looks for new words in WAC's train text, and WAC's gold judges them. */
async function words(folder: string, split: 'dev' | 'test'): Promise<void> {
  const file = join(workFolder, 'kwdlc.kmodel');
  const kwdlc = projectOf('kwdlc', splitPath(folder, 'kwdlc', 'train'), '--as', 'gold', '--split', 'train');
  kireme('train', kwdlc, '--from', 'scratch', '--dictionary', JUMAN_CSV, '--out', file);
  const pool = projectOf('pool', rawFile(folder, 'train'), '--sentences', 'lines', '--split', 'train');
  kireme('model', 'import', pool, file);
  kireme('use', pool, '1');
  const gold = new Set(readSplit(folder, 'wac', 'train').flatMap(wordsOf));
  const listed = (...options: string[]) =>
    (JSON.parse(kireme('vocabulary', pool, '--json', ...options)) as NewWord[]).map(({ word }) => word);
  const [first, apart] = [listed('--top', '100'), listed('--top', '200', '--cut-apart')];
  const right = apart.filter((word) => gold.has(word));
  console.log(
    `Of the first ${first.length}, ${first.filter((word) => gold.has(word)).length} are words in gold.`,
  );
  console.log(`Of the first ${apart.length} that are cut apart, ${right.length} are.`);
  const model = await loadModel(readFileSync(file));
  for (const [name, accepted] of Object.entries({
    none: [],
    'the right ones': right,
    'all of them': apart,
  })) {
    model.setWords(accepted);
    console.log(`Accepting ${name}: ${f1Of(model, readSplit(folder, 'wac', split)).toFixed(2)} on ${split}`);
  }
}

function mecab(folder: string, split: 'dev' | 'test'): void {
  const [csv, compiled, output] = ['user.csv', 'user.dic', 'output.txt'].map((name) =>
    join(workFolder, name),
  );
  const project = projectOf('wac', join(folder, 'wac'));
  console.log(
    kireme(
      'dictionary',
      'export',
      project,
      '--format',
      'mecab',
      '--for',
      JUMAN_CSV,
      '--with-gold',
      '--out',
      csv,
    ),
  );
  timeProcess([
    MECAB_INDEXER,
    '-d',
    MECAB_DICTIONARIES.juman,
    '-u',
    compiled,
    '-f',
    'utf-8',
    '-t',
    'utf-8',
    csv,
  ]);
  for (const options of [[], ['-u', compiled]]) {
    const command = ['mecab', '-Owakati', '-d', MECAB_DICTIONARIES.juman, ...options, rawFile(folder, split)];
    writeFileSync(output, timeProcess(command, { keep: true }).stdout);
    const { f1 } = JSON.parse(kireme('score', splitPath(folder, 'wac', split), output, '--json'));
    console.log(`MeCab ${options.length ? 'with' : 'without'} it: ${f1.toFixed(2)} on ${split}`);
  }
}

function speed(folder: string): void {
  const text = join(folder, 'wiki-kyoto.txt');
  const project = projectOf('wiki', text);
  const unit = yardstick(folder);
  for (const options of [['--top', '500'], ['--lemmas']])
    printTiming(`vocabulary ${options.join(' ')}`, timeKireme(['vocabulary', project, ...options]), unit);
}

export async function run(folder: string, args: string[]): Promise<void> {
  const parts = Object.entries({ words, mecab, speed });
  const chosen = parts.filter(([name]) => args.includes(name));
  for (const [, measure] of chosen.length ? chosen : parts)
    await measure(folder, args.includes('dev') ? 'dev' : 'test');
}
