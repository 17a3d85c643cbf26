// What an export gives a researcher: npm run bench -- CORPORA release [fields|readers|speed]...
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { attributesOf } from '../src/formats/corpora/attributes.ts';
import { readSentences } from '../src/formats/reading/read.ts';
import { survey } from '../src/formats/recognition/survey.ts';
import type { CorpusSentence } from '../src/formats/types.ts';
import { readIds } from '../src/formats/recognition/ids.ts';
import { writeFile } from '../src/formats/writing/write.ts';
import { packagePath } from '../src/package.ts';
import { seededRandom } from '../src/text/random.ts';
import { FieldScorer, wordsWith } from '../src/text/score-fields.ts';
import { corrected, foretoldFindings, newFindings } from '../test/formats/correct.ts';
import { printTiming, timeKireme, timeProcess, workFolder, yardstick } from './measure.ts';

const at = (name: string) => join(workFolder, name);

const sentencesIn = (path: string): CorpusSentence[] =>
  survey([path]).files.flatMap((file) => [...readSentences(file)]);

function newProject(name: string, ...imported: string[]): string {
  const project = at(`${name}.kireme`);
  timeKireme(['init', project]);
  timeKireme(['import', project, ...imported]);
  return project;
}

function written(name: string, sentences: CorpusSentence[], format: 'jsonl' | 'conllu'): string {
  writeFile(sentences, { format, encoding: 'utf-8', folder: workFolder, name });
  return at(name);
}

let cutsOnly: { project: string; gold: CorpusSentence[] } | undefined;

/** A project with the gold cuts of KWDLC's test split, and nothing else of it. */
function kwdlcCuts(corpora: string) {
  if (cutsOnly) return cutsOnly;
  const splits = readIds(join(corpora, 'kwdlc', 'id'));
  const gold = sentencesIn(join(corpora, 'kwdlc')).filter(({ document }) => splits.get(document!) === 'test');
  const cuts = gold.map(({ text, gaps }) => ({ text, gaps }));
  const project = newProject('cuts', written('cuts.jsonl', cuts, 'jsonl'), '--as', 'gold', '--split', 'test');
  return (cutsOnly = { project, gold });
}

function scoreFilledFields(corpora: string): void {
  const { project, gold } = kwdlcCuts(corpora);
  timeKireme(['export', project, '--format', 'knp', '--fill', 'fields', '--out', at('fields')]);
  const scorer = new FieldScorer();
  for (const [i, filled] of sentencesIn(at('fields/test.knp')).entries()) {
    const { text, gaps = '' } = gold[i];
    const words = wordsWith(filled.gaps!, attributesOf(filled, { supplied: true }));
    scorer.add({ text, gaps, attributes: attributesOf(gold[i]) }, words);
  }
  console.log(`KWDLC test's gold cuts with --fill fields, ${gold.length} sentences, F1:`);
  for (const [measure, { f1 }] of Object.entries(scorer.score()))
    console.log(`  ${measure}: ${f1.toFixed(2)}`);
}

/** The reader's findings for each path. A warning fails it. */
function readWith<Found>(reader: string, paths: string[]): Found[][] {
  const command = [
    process.env.KIREME_PYTHON ?? 'python3',
    packagePath('test', 'formats', 'readers.py'),
    reader,
  ];
  return JSON.parse(timeProcess([...command, ...paths], { keep: true }).stdout) as Found[][];
}

function checkReaders(corpora: string): void {
  const { project, gold } = kwdlcCuts(corpora);
  for (const [format, file, ...readers] of [
    ['knp', 'test.knp', 'rhoknp', 'pyknp'],
    ['knbc', 'test', 'nltk'],
    ['kytea', 'test.model-fields.full', 'kytea'],
  ]) {
    timeKireme(['export', project, '--format', format, '--fill', 'fields', '--out', at(format)]);
    for (const reader of readers) {
      const [{ length }] = readWith(reader, [join(at(format), file)]);
      console.log(`${reader} read ${length} of ${gold.length} sentences`);
      if (length !== gold.length) process.exitCode = 1;
    }
  }
  const [treebank, random] = [join(corpora, 'gsd', 'ja_gsd-ud-test.conllu'), seededRandom(1)];
  const changed = sentencesIn(treebank).map((sentence) => corrected(sentence, random));
  const [before, after] = readWith<string>('ud', [treebank, written('corrected.conllu', changed, 'conllu')]);
  const added = newFindings(before, after);
  const unforetold = newFindings(foretoldFindings(changed), added);
  console.log(
    `UD's validator on GSD test: ${before.length} findings, and ${added.length} new after random corrections`,
  );
  const tests = added.map((finding) => finding.split(' ')[1]);
  for (const test of new Set(tests))
    console.log(`  ${test}: ${tests.filter((other) => other === test).length}`);
  console.log(`  not named in the losses: ${unforetold.join(', ') || 'none'}`);
  if (unforetold.length) process.exitCode = 1;
}

function timeFilling(corpora: string): void {
  const unit = yardstick(corpora);
  const project = newProject('wiki', join(corpora, 'wiki-kyoto.txt'), '--sentences', 'lines');
  const args = ['export', project, '--format', 'knp', '--fill', 'model', '--out', at('filled')];
  printTiming('export wiki-kyoto to knp with --fill model', timeKireme(args), unit);
  rmSync(at('filled'), { recursive: true });
}

const PARTS = { fields: scoreFilledFields, readers: checkReaders, speed: timeFilling };

export function run(corpora: string, parts: string[]): void {
  for (const [name, measure] of Object.entries(PARTS))
    if (!parts.length || parts.includes(name)) measure(corpora);
}
