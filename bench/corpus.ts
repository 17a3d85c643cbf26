// Import, ranking and export through a project: npm run bench -- CORPORA corpus [ten]
import { appendFileSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { printTiming, timeKireme, workFolder, yardstick } from './measure.ts';

const at = (name: string) => join(workFolder, name);

function newProject(name: string): string {
  timeKireme(['init', at(`${name}.kireme`)]);
  return at(`${name}.kireme`);
}

/** The key spells a space inside a word U+3000, and has no word for a space between words. */
const keyLine = (words: string[]) =>
  words
    .filter((word) => word !== ' ')
    .map((word) => word.replaceAll(' ', '\u3000'))
    .join(' ');
const linesOf = (path: string) => readFileSync(path, 'utf8').split('\n').filter(Boolean);

function checkCorpus(corpora: string, corpus: string, unit: number): void {
  const project = newProject(corpus);
  printTiming(`import ${corpus}`, timeKireme(['import', project, join(corpora, corpus)]), unit);
  printTiming(
    `export ${corpus}, source layout`,
    timeKireme(['export', project, '--layout', 'source', '--out', at(corpus)]),
    unit,
  );
  timeKireme(['export', project, '--format', 'jsonl', '--out', at(`${corpus}-jsonl`)]);
  const sameWords = (corpus === 'gsd' ? ['dev', 'test'] : ['train', 'dev', 'test']).every((split) => {
    const ours = linesOf(at(`${corpus}-jsonl/${split}.jsonl`)).map((line) => keyLine(JSON.parse(line).words));
    return (
      ours.sort().join('\n') ===
      linesOf(join(corpora, 'words', `${corpus}.${split}.txt`))
        .sort()
        .join('\n')
    );
  });
  const files = readdirSync(at(corpus), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !['manifest.json', 'changes.tsv'].includes(entry.name))
    .map((entry) => join(entry.parentPath, entry.name));
  const same = files.filter((file) =>
    readFileSync(file).equals(readFileSync(file.replace(workFolder, corpora))),
  );
  console.log(
    `${corpus}: words ${sameWords ? 'equal' : 'DIFFER FROM'} the key; ${same.length} of ${files.length} files byte for byte as they came`,
  );
  if (!sameWords || same.length < files.length) process.exitCode = 1;
}

function timePool(name: string, file: string, unit: number): void {
  const project = newProject(name);
  printTiming(`import ${name}`, timeKireme(['import', project, file]), unit);
  printTiming(`import ${name} again`, timeKireme(['import', project, file]), unit);
  printTiming(`rank ${name}`, timeKireme(['rank', project]), unit);
  printTiming(
    `export ${name} as raw`,
    timeKireme(['export', project, '--format', 'raw', '--out', at('pool')]),
    unit,
  );
  for (const path of [at('pool'), project]) rmSync(path, { recursive: true });
}

export async function run(corpora: string, [size]: string[]) {
  const unit = yardstick(corpora);
  const wiki = join(corpora, 'wiki-kyoto.txt');
  if (size === 'ten') {
    for (let copy = 0; copy < 10; copy++) appendFileSync(at('ten.txt'), readFileSync(wiki));
    return timePool('wiki-kyoto ten times', at('ten.txt'), unit);
  }
  for (const corpus of ['knbc', 'kwdlc', 'wac', 'gsd']) checkCorpus(corpora, corpus, unit);
  timePool('wiki-kyoto', wiki, unit);
}
