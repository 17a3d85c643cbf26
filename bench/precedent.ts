// npm run bench -- CORPORA precedent [SENTENCES]: the lead's Precedent while an annotator searches as slowly as can be.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { readLines } from '../src/formats/bytes/lines.ts';
import { parseCutting } from '../src/text/cutting.ts';
import { Studio } from '../test/e2e/studio.ts';
import { workFolder } from './measure.ts';
import { untilIdle } from './support/jobs.ts';
import { printLatencies } from './support/latency.ts';

const PAUSE_MS = 20;

/** What the annotator asks for, six at once. */
const LOADS: Record<string, [route: string, input: (i: number) => object]> = {
  'six slow expressions': [
    'search/find',
    (i) => ({ query: { text: `^(.+)+${'★'.repeat(i + 1)}$`, mode: 'regex' } }),
  ],
  'six searches of all gold': [
    'search/find',
    (i) => ({ query: { text: `.{${i + 1}}`, mode: 'regex', within: 'gold' } }),
  ],
  'six previews of 5,000 hits': [
    'search/preview',
    (i) => ({ query: { text: 'のはをにがと'[i] }, fix: parseCutting(`|${'のはをにがと'[i]}|`) }),
  ],
};

export async function run(corpora: string, [size = 'Infinity']: string[]): Promise<void> {
  const studio = new Studio(workFolder);
  const pool = join(workFolder, 'pool.txt');
  writeFileSync(pool, [...readLines(join(corpora, 'wiki-kyoto.txt'))].slice(0, +size).join('\n'));
  studio.init();
  studio.cli('import', studio.project, pool, '--format', 'raw', '--sentences', 'lines');
  studio.cli('import', studio.project, join(corpora, 'kwdlc', 'knp'), '--as', 'gold');
  await studio.serve(studio.project);
  try {
    await studio.call('team/add', { name: 'A' });
    const annotator = Object.assign(new Studio(workFolder), await studio.call('team/invite', { name: 'A' }));
    await untilIdle(studio);
    const { hits } = await studio.call('search/find', {
      query: { text: 'して', within: 'suggested' },
      count: 100,
    });
    const items = await Promise.all(hits.map(({ sentence }) => studio.call('sentence/get', { sentence })));
    // It is answered once the editor's thread has loaded all that it holds.
    await studio.call('tags/use');

    async function measure(label: string, load: Promise<unknown>): Promise<void> {
      const [times, finished] = [[] as number[], load.then(() => true)];
      do {
        const [{ id, shown }, start] = [items[times.length % items.length], performance.now()];
        await studio.call('search/precedent', {
          sentence: id,
          gaps: shown,
          gap: (7 * times.length) % shown.length,
        });
        times.push(performance.now() - start);
      } while (!(await Promise.race([finished, setTimeout(PAUSE_MS, false)])));
      printLatencies(label, times);
    }
    await measure('nobody searching', setTimeout(3000));
    for (const [label, [route, input]] of Object.entries(LOADS))
      await measure(label, Promise.all(Array.from({ length: 6 }, (_, i) => annotator.call(route, input(i)))));
  } finally {
    await studio.stop();
  }
}
