// npm run bench -- CORPORA tags [dev]
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readLines } from '../src/formats/bytes/lines.ts';
import { decodeModel, encodeModel } from '../src/model/file.ts';
import { loadModel } from '../src/model/index.ts';
import { starterFor } from '../src/studio/models/starter.ts';
import type { WordAttributes } from '../src/text/corpus.ts';
import { scoreTags } from '../src/text/score.ts';
import { MECAB_DICTIONARIES, timeKireme, timeProcess, workFolder } from './measure.ts';
import { f1Of, readSplit } from './support/corpora.ts';
import { readTagged } from './support/tagged.ts';

const CORPORA = { kwdlc: 'juman', wac: 'juman', knbc: 'juman', gsd: 'unidic' } as const;
const TIMED_LINES = 50_000;

/** GSD's XPOS ends in the conjugation type, and it has no conjugation form. */
const asXpos = ({ start, end, pos, conjugationType }: WordAttributes): WordAttributes => ({
  start,
  end,
  pos: conjugationType ? `${pos}-${conjugationType}` : pos,
});

function speed(folder: string): void {
  const [text, bare] = ['text.txt', 'bare.kmodel'].map((name) => join(workFolder, name));
  writeFileSync(text, `${[...readLines(join(folder, 'wiki-kyoto.txt'))].slice(0, TIMED_LINES).join('\n')}\n`);
  const file = decodeModel(starterFor('juman')!);
  const sections = Object.entries(file.sections).filter(([name]) => !name.startsWith('rows.'));
  writeFileSync(bare, encodeModel({ ...file, sections: Object.fromEntries(sections) }));
  const runs = {
    'words, the starter': () => timeKireme(['segment', text]),
    'words, the starter without its tagger': () => timeKireme(['segment', text, '--model', bare]),
    'mecab format, with tags': () => timeKireme(['segment', text, '--format', 'mecab']),
    'MeCab with the JUMAN dictionary': () => timeProcess(['mecab', '-d', MECAB_DICTIONARIES.juman, text]),
  };
  for (const [name, time] of Object.entries(runs))
    console.log(`${name}: ${Math.min(time().seconds, time().seconds).toFixed(2)} s`);
}

export async function run(folder: string, args: string[]): Promise<void> {
  const split = args.includes('dev') ? 'dev' : 'test';
  for (const [corpus, standard] of Object.entries(CORPORA)) {
    const model = await loadModel(starterFor(standard)!);
    const sentences = readTagged(folder, corpus, split);
    const tags = scoreTags(
      sentences.map(({ text, attributes }) => ({
        gold: attributes,
        system: model.tag(text).map(corpus === 'gsd' ? asXpos : (word) => word),
      })),
    )!;
    const figures = { words: f1Of(model, readSplit(folder, corpus, split)), ...tags };
    const line = Object.entries(figures).map(([name, f1]) => `${name} ${f1.toFixed(2)}`);
    console.log(`${standard} starter, ${corpus} ${split}: ${line.join(', ')}`);
  }
  speed(folder);
}
