// dictionary [WORDS]: how quickly a word is added to a large project dictionary, and then acts.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readLines } from '../src/formats/bytes/lines.ts';
import { Studio } from '../test/e2e/studio.ts';
import { timeKireme, workFolder } from './measure.ts';
import { untilIdle } from './support/jobs.ts';
import { printLatencies } from './support/latency.ts';

export async function run(corpora: string, [size = '100000']: string[]): Promise<void> {
  const lines = [...readLines(join(corpora, 'wiki-kyoto.txt'))];
  const terms = new Set<string>();
  for (const line of lines)
    for (const term of line.match(/[\p{sc=Han}\p{sc=Katakana}ー]{2,}/gu) ?? []) terms.add(term);
  const words = [...terms].slice(0, +size + 50);
  const later = words.splice(-50);
  const [project, list, text] = ['p.kireme', 'terms.txt', 'text.txt'].map((name) => join(workFolder, name));
  writeFileSync(list, words.join('\n'));
  writeFileSync(text, lines.slice(0, 10_000).join('\n'));
  timeKireme(['init', project]);
  timeKireme(['import', project, text, '--format', 'raw', '--sentences', 'lines', '--split', 'train']);
  const { seconds } = timeKireme(['dictionary', 'add', project, '--file', list]);
  console.log(`${words.length} words from a file: ${seconds.toFixed(2)} s`);

  const studio = new Studio(workFolder);
  await studio.serve(project);
  try {
    const calls = {
      'adding a word': (word: string) => studio.call('dictionary/add', { word }),
      'the next suggestion': () => studio.call('sentence/get', { sentence: 1 }),
      'the word list': () => studio.call('dictionary/list'),
    };
    await calls['the next suggestion']();
    await calls['the word list']();
    await untilIdle(studio);
    const times = Object.keys(calls).map((): number[] => []);
    for (const word of later)
      for (const [i, call] of Object.values(calls).entries()) {
        const start = performance.now();
        await call(word);
        times[i].push(performance.now() - start);
      }
    Object.keys(calls).forEach((label, i) => printLatencies(label, times[i]));
  } finally {
    await studio.stop();
  }
}
