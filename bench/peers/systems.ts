// The other analysers. Each reads text and writes a line for each word, with EOS after a sentence.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { splitFeatures, unquoteFeature } from '../../src/formats/common/features.ts';
import { fieldsOfFeatures, JUMAN } from '../../src/formats/corpora/mecab/features.ts';
import type { WordFields } from '../../src/model/types.ts';
import type { TaggedSentence } from '../../src/text/corpus.ts';
import { slicer } from '../../src/text/gaps.ts';
import { quoteFeature } from '../../src/text/line-template.ts';
import { MECAB_DICTIONARIES } from '../measure.ts';
import { JUMAN_CSV, STARTER_CORPORA } from '../support/corpora.ts';
import { widened } from '../support/full-width.ts';
import { readTagged } from '../support/tagged.ts';

export interface Peer {
  name: string;
  standard: 'juman' | 'unidic';
  command: string[];
  /** Writes the words alone. */
  wordsCommand?: string[];
  /** Reads the columns that follow the surface. */
  fieldsOf(columns: string[], surface: string): WordFields;
  /** It is scored on text in full width, since it knows no other digits or letters. */
  needsFullWidth?: boolean;
  /** It is timed on no more lines than these. */
  mostLines?: number;
}

const featuresIn = (column: string) => splitFeatures(column).map(unquoteFeature);
const jumanFields: Peer['fieldsOf'] = ([row], surface) => fieldsOfFeatures(featuresIn(row), surface, JUMAN);
const unidicFields: Peer['fieldsOf'] = ([row], surface) => fieldsOfFeatures(featuresIn(row), surface);
const pythonFields: Peer['fieldsOf'] = ([pos, lemma, upos, bunsetsu]) => ({
  pos: pos.replaceAll('-*', ''),
  lemma,
  upos,
  bunsetsu,
});

type Row = [surface: string, features: string];

function goldRows({ text, attributes }: TaggedSentence): Row[] {
  const slice = slicer(text);
  return attributes.map((word) => {
    const [pos, subPos] = word.pos?.split('-') ?? [];
    const values = [pos, subPos, word.conjugationType, word.conjugationForm, word.lemma, word.reading, ''];
    return [slice(word), values.map((value) => quoteFeature(value || '*')).join()];
  });
}

/** The JUMAN dictionary, less the entries with broken bytes. */
const dictionaryEntries = (): string[][] =>
  readdirSync(JUMAN_CSV)
    .filter((name) => name.endsWith('.csv'))
    .flatMap((name) => readFileSync(join(JUMAN_CSV, name), 'utf8').split('\n'))
    .filter((line) => line && !line.includes('\uFFFD'))
    .map((line) => splitFeatures(line));

const asVaporetto = (row: Row) => row.map((part) => part.replace(/[ /\\]/g, '\\$&')).join('/');

/** Trains Vaporetto and Jagger on what the JUMAN starter learns from, and compiles Vibrato's dictionary. */
function train(folder: string, corpora: string): void {
  const write = (name: string, lines: string[]) => writeFileSync(join(folder, name), `${lines.join('\n')}\n`);
  const run = (program: string, ...args: string[]) =>
    execFileSync(join(folder, program), args, { cwd: folder, input: '', maxBuffer: 2 ** 30, stdio: 'pipe' });
  const gold = STARTER_CORPORA.flatMap((corpus) => readTagged(corpora, corpus, 'train')).map(goldRows);
  const entries = dictionaryEntries();
  write('entries.csv', entries.map(String));
  run('target/release/peers', 'compile-vibrato', 'entries.csv', JUMAN_CSV, 'vibrato.dic');

  // The other two know nothing of costs, and take the first entry that fits.
  entries.sort((a, b) => Number(a[3]) - Number(b[3]));
  const rowOf = (entry: string[]) => [...entry.slice(4, 10), '*'].join();
  write(
    'entries.csv',
    entries.map((entry) => [...entry.slice(0, 4), rowOf(entry)].join()),
  );
  write(
    'gold.txt',
    gold.flatMap((rows) => [...rows.map(([word, row]) => `${widened(word)}\t${row}`), 'EOS']),
  );
  writeFileSync(join(folder, 'patterns'), run('train_jagger', 'entries.csv', 'gold.txt'));
  // Its first run compiles the patterns.
  run('jagger', '-m', 'patterns');

  const cheapest = new Map(entries.toReversed().map((entry) => [unquoteFeature(entry[0]), rowOf(entry)]));
  write('entries.txt', [...cheapest].map(asVaporetto));
  write(
    'gold.txt',
    gold.map((rows) => rows.map(asVaporetto).join(' ')),
  );
  run('target/release/peers', 'train-vaporetto', 'gold.txt', 'entries.txt', 'vaporetto.part');
  renameSync(join(folder, 'vaporetto.part'), join(folder, 'vaporetto.model'));
}

/** @param folder Where setup.sh built them. Their models are kept there too. */
export function peersIn(folder: string, corpora: string): Peer[] {
  if (!existsSync(join(folder, 'vaporetto.model'))) train(folder, corpora);
  const rust = (name: string, model: string) => [
    join(folder, 'target/release/peers'),
    name,
    join(folder, model),
  ];
  const python = (name: string) => [
    join(folder, 'venv/bin/python'),
    join(import.meta.dirname, 'analyse.py'),
    name,
  ];
  const mecab = ['mecab', '-d', MECAB_DICTIONARIES.juman];
  const vaporetto = rust('vaporetto', 'vaporetto.model');
  const jagger = [join(folder, 'jagger'), '-m', join(folder, 'patterns'), '-f'];
  const juman = { standard: 'juman', fieldsOf: jumanFields } as const;
  return [
    { ...juman, name: 'MeCab, JUMAN dictionary', command: mecab, wordsCommand: [...mecab, '-Owakati'] },
    { ...juman, name: 'Vibrato', command: rust('vibrato', 'vibrato.dic') },
    { ...juman, name: 'Vaporetto', command: vaporetto, wordsCommand: [...vaporetto, '--no-tags'] },
    { ...juman, name: 'Jagger', command: jagger, wordsCommand: [...jagger, '-w'], needsFullWidth: true },
    {
      standard: 'unidic',
      name: 'MeCab, UniDic',
      command: ['mecab', '-d', MECAB_DICTIONARIES.unidic],
      fieldsOf: unidicFields,
    },
    { standard: 'unidic', name: 'SudachiPy', command: python('sudachi'), fieldsOf: pythonFields },
    { standard: 'unidic', name: 'GiNZA', command: python('ginza'), fieldsOf: pythonFields, mostLines: 1000 },
  ];
}
