// Reads the four annotated corpora, checks their words against the answer key, and writes each back. Then it times workbooks.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readIds } from '../src/formats/recognition/ids.ts';
import { problemError, readLines } from '../src/formats/bytes/lines.ts';
import { readSentences } from '../src/formats/reading/read.ts';
import { survey } from '../src/formats/recognition/survey.ts';
import type { CorpusSentence, FormatName, SourceFile } from '../src/formats/types.ts';
import { writeCorpus, writeFiles } from '../src/formats/writing/write.ts';
import { SPLITS } from '../src/text/corpus.ts';
import { wordsOf } from '../src/text/gaps.ts';
import { workbook, workbookOf } from '../test/formats/workbooks.ts';
import { printTiming, timeKireme, workFolder, yardstick } from './measure.ts';

const CORPORA = ['knbc', 'kwdlc', 'wac', 'gsd'];

const sentencesOf = (file: SourceFile) =>
  readSentences(file, (problem) => {
    throw problemError(problem);
  });

function read(path: string) {
  const { files, problems, ids } = survey([path]);
  if (problems.length) throw problemError(problems[0]);
  return {
    ids,
    files: files.map((file) => ({
      ...file,
      format: file.format as FormatName,
      sentences: [...sentencesOf(file)],
    })),
  };
}

function timed<T>(work: () => T): [T, string] {
  const start = performance.now();
  const result = work();
  return [result, ((performance.now() - start) / 1000).toFixed(2)];
}

/** The key has no words that are spaces, and spells a space inside a word as U+3000. */
const keyLine = ({ text, gaps = '' }: CorpusSentence) =>
  wordsOf({ text, gaps })
    .filter((word) => word !== ' ')
    .map((word) => word.replaceAll(' ', '\u3000'))
    .join(' ');

const sameItems = (a: (string | undefined)[], b: (string | undefined)[]) =>
  JSON.stringify(a.toSorted()) === JSON.stringify(b.toSorted());

function check(corporaFolder: string, corpus: string) {
  const [{ files, ids }, readSeconds] = timed(() => read(join(corporaFolder, corpus)));
  const splits = ids ? readIds(ids) : undefined;
  const sentences = files.flatMap((file) =>
    file.sentences.map((sentence) => ({
      ...sentence,
      split: file.splitInName ?? splits?.get(sentence.document ?? ''),
    })),
  );
  const sameWords = SPLITS.every((split) => {
    // GSD's train split is in the key only.
    if (corpus === 'gsd' && split === 'train') return true;
    const key = readFileSync(join(corporaFolder, 'words', `${corpus}.${split}.txt`), 'utf8');
    return sameItems(
      sentences.filter((sentence) => sentence.split === split).map(keyLine),
      key.split('\n').slice(0, -1),
    );
  });
  const exported = join(workFolder, corpus, 'export');
  const [{ losses }, writeSeconds] = timed(() =>
    writeCorpus(sentences, { format: files[0].format, folder: exported, name: 'all' }),
  );
  const linesOf = (all: CorpusSentence[]) => all.map(({ original }) => original?.lines);
  const sameLines =
    !losses.length &&
    sameItems(linesOf(read(exported).files.flatMap((file) => file.sentences)), linesOf(sentences));
  const released = join(workFolder, corpus, 'source');
  writeFiles(files, released);
  const sameBytes = files.every(({ path, name }) =>
    readFileSync(path).equals(readFileSync(join(released, name))),
  );
  return {
    corpus,
    files: files.length,
    sentences: sentences.length,
    sameWords,
    sameLines,
    sameBytes,
    readSeconds,
    writeSeconds,
  };
}

const WORKBOOK_ROWS = 100_000;

/** Imports a workbook of 100,000 rows, and has two that are too large refused. */
function timeWorkbooks(corporaFolder: string): void {
  const unit = yardstick(corporaFolder);
  const [project, path] = ['workbook.kireme', 'rows.xlsx'].map((name) => join(workFolder, name));
  const rows = [['id', 'genre', 'text']];
  for (const line of readLines(join(corporaFolder, 'wiki-kyoto.txt')))
    if (rows.push([`R${rows.length}`, 'ABC'[rows.length % 3], line]) > WORKBOOK_ROWS) break;
  writeFileSync(path, workbook(rows));
  timeKireme(['init', project]);
  printTiming('import a workbook of 100,000 rows', timeKireme(['import', project, path]), unit);
  printTiming('import it again', timeKireme(['import', project, path]), unit);
  printTiming(
    'export it as it came',
    timeKireme(['export', project, '--layout', 'source', '--out', join(workFolder, 'rows')]),
    unit,
  );
  printTiming('segment it', timeKireme(['segment', path, '--out', join(workFolder, 'cut.xlsx')]), unit);
  const text = (megabytes: number) => `<t>${'a'.repeat(megabytes * 2 ** 20)}</t>`;
  const oversized = {
    'a shared string of 400 MB': () => workbookOf('', `<si>${text(400)}</si>`),
    'a cell of 150 MB': () => workbookOf(`<row><c t="inlineStr"><is>${text(150)}</is></c></row>`),
  };
  for (const [name, make] of Object.entries(oversized)) {
    writeFileSync(path, make());
    const timing = timeKireme(['import', project, path, '--dry-run', '--json'], { keep: true });
    if (!/more than/.test(timing.stdout)) process.exitCode = 1;
    printTiming(`refuse ${name}`, timing, unit);
  }
}

/** With the argument `workbook`, only that is measured. */
export async function run(corporaFolder: string, args: string[]): Promise<void> {
  if (args[0] === 'workbook') return timeWorkbooks(corporaFolder);
  const rows = (args.length ? args : CORPORA).map((corpus) => check(corporaFolder, corpus));
  console.table(rows);
  if (!rows.every((row) => row.sameWords && row.sameLines && row.sameBytes)) process.exitCode = 1;
  const [count, seconds] = timed(() => {
    let sentences = 0;
    for (const { text } of sentencesOf(survey([join(corporaFolder, 'wiki-kyoto.txt')]).files[0]))
      if (text) sentences++;
    return sentences;
  });
  console.log(`wiki-kyoto.txt: ${count} sentences read in ${seconds} s`);
  timeWorkbooks(corporaFolder);
}
