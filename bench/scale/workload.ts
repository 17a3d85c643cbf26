import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readLines } from '../../src/formats/bytes/lines.ts';
import { Studio } from '../../test/e2e/studio.ts';
import { workFolder } from '../measure.ts';

/** The files that a project of one size is made from, in a folder of its own. */
export interface Workload {
  studio: Studio;
  size: number;
  /** A folder of KNP files, with their tags. */
  gold: string;
  pool: string;
  /** Files of raw sentences that the project lacks. */
  more: { few: string; many: string };
}

const GOLD_SHARE = 0.8;
const MORE = { few: 100, many: 40_000 };

/** Four sentences in five are gold, up to all of KWDLC, and the rest are from wiki-kyoto. */
export function prepare(corpora: string, size: number, name: string): Workload {
  const studio = new Studio(join(workFolder, name));
  mkdirSync(studio.folder);
  const source = join(corpora, 'kwdlc', 'knp');
  let gold = 0;
  for (const file of readdirSync(source, { recursive: true, encoding: 'utf8' }).sort()) {
    if (gold >= GOLD_SHARE * size || !file.endsWith('.knp')) continue;
    const content = readFileSync(join(source, file), 'utf8');
    studio.write(join('gold', file), content);
    gold += content.match(/^EOS$/gm)!.length;
  }
  const lines = [...readLines(join(corpora, 'wiki-kyoto.txt'))].filter(Boolean);
  const write = (name: string, count: number, prefix = '') =>
    studio.write(
      name,
      lines
        .slice(0, count)
        .map((line) => `${prefix}${line}\n`)
        .join(''),
    );
  return {
    studio,
    size,
    gold: join(studio.folder, 'gold'),
    pool: write('pool.txt', size - gold),
    more: { few: write('few.txt', MORE.few, 'また、'), many: write('many.txt', MORE.many, 'なお、') },
  };
}
