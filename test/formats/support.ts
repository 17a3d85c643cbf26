import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readSentences } from '../../src/formats/reading/read.ts';
import { survey } from '../../src/formats/recognition/survey.ts';
import { writeCorpus, writeFile } from '../../src/formats/writing/write.ts';
import { fromWords, wordsOf } from '../../src/text/gaps.ts';
import { scratch } from '../support/scratch.ts';

/** A sentence from its words, as in `cut('猫|だ')`. */
export const cut = (words, more = {}) => ({
  ...fromWords(typeof words === 'string' ? words.split('|') : words),
  ...more,
});

export const shown = (sentence) =>
  sentence.gaps === undefined ? sentence.text : wordsOf(sentence).join('|');

/** Everything that an import of `path` would find. */
export function readPath(path, options = {}) {
  const found = survey([path], options);
  const problems = [...found.problems];
  const sentences = found.files.flatMap((file) => [
    ...readSentences(file, (problem) => problems.push(problem)),
  ]);
  return { ...found, problems, sentences, words: sentences.map(shown), format: found.files[0]?.format };
}

export const read = (content, options = {}, name = 'input.txt') =>
  readPath(join(scratch({ [name]: content }), name), options);

/** Writes one UTF-8 file. */
export function write(sentences, format, more = {}) {
  const folder = scratch();
  const result = writeFile(sentences, { format, folder, name: 'out', encoding: 'utf-8', ...more });
  const path = join(folder, 'out');
  return {
    ...result,
    path,
    text: readFileSync(path, 'utf8'),
    said: result.losses.map(({ text }) => text.en).join('\n'),
  };
}

/** Writes a split in the format's own layout. */
export function exported(sentences, format, more = {}) {
  const folder = scratch();
  return { ...writeCorpus(sentences, { format, folder, name: 'train', ...more }), folder };
}

/** The sentence with other cuts. */
export const recut = (sentence, words) => ({ ...sentence, gaps: cut(words).gaps });

export const lines = (...rows) => `${rows.join('\n').replaceAll('⇥', '\t')}\n`;
