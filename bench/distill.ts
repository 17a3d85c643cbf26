// npm run bench -- CORPORA distill [improve] [tiny] [paper] [memory]
// The first two unless some are named. Run it on an idle machine.
import { appendFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readLines } from '../src/formats/bytes/lines.ts';
import { loadModel } from '../src/model/index.ts';
import { starterFor } from '../src/studio/models/starter.ts';
import { seededRandom, shuffle } from '../src/text/random.ts';
import { scoreTags } from '../src/text/score.ts';
import { printTiming, timeKireme, type Timing, workFolder, yardstick } from './measure.ts';
import { f1Of, readSplit, splitPath } from './support/corpora.ts';

interface Bench {
  folder: string;
  wiki: string;
  show: (label: string, timing: Timing) => void;
}

const work = (name: string) => join(workFolder, name);
const read = (path: string) => loadModel(readFileSync(path));

async function describe({ folder, wiki, show }: Bench, name: string, path: string): Promise<number> {
  const model = await read(path);
  const [dev, test] = (['dev', 'test'] as const).map((split) =>
    f1Of(model, readSplit(folder, 'kwdlc', split)),
  );
  const megabytes = (statSync(path).size / 1e6).toFixed(2);
  console.log(`${name}: ${megabytes} MB, KWDLC dev ${dev.toFixed(2)}, test ${test.toFixed(2)}`);
  const timings = [1, 2].map(() => timeKireme(['segment', wiki, '--model', path]));
  show(`segment, ${name}`, timings.sort((a, b) => a.seconds - b.seconds)[0]);
  return test;
}

/** 1,200 sentences of KWDLC as gold, with its dev and test. The standard is one that has no starter. */
function smallProject(folder: string, name: string): string {
  const project = work(name);
  timeKireme(['init', project, '--standard', 'custom']);
  for (const split of ['train', 'dev', 'test'] as const) {
    const path = splitPath(folder, split === 'train' ? 'kwdlc-1200' : 'kwdlc', split);
    timeKireme(['import', project, path, '--format', 'words', '--split', split]);
  }
  return project;
}

async function improve(bench: Bench): Promise<void> {
  const project = smallProject(bench.folder, 'improve.kireme');
  const [alone, improved] = [work('alone.kmodel'), work('improved.kmodel')];
  timeKireme(['train', project, '--out', alone]);
  bench.show('improve', timeKireme(['improve', project, '--text', bench.wiki, '--out', improved]));
  const before = await describe(bench, '1,200 sentences alone', alone);
  const after = await describe(bench, 'with wiki-kyoto', improved);
  console.log(`${((100 * (after - before)) / (100 - before)).toFixed(1)}% fewer errors on test`);
}

async function tiny(bench: Bench): Promise<void> {
  const out = work('tiny.kmodel');
  bench.show('distill', timeKireme(['distill', '--teacher', 'starter', '--text', bench.wiki, '--out', out]));
  await describe(bench, 'tiny', out);
}

/** Tagami's Table 2: sentences, and agreement with the teacher on cuts, with the POS, and with all tags. */
const PUBLISHED = [
  [273, 69.76, 58.76, 60.08],
  [570, 76.93, 67.48, 66.56],
  [767, 78.01, 69.86, 68.68],
  [1018, 82.85, 74.13, 71.86],
  [1253, 84.76, 76.71, 73.94],
];
const HELD_OUT = 1000;

async function paper({ wiki }: Bench): Promise<void> {
  const lines = shuffle([...new Set(readLines(wiki))], seededRandom(1));
  const texts = lines.splice(0, HELD_OUT);
  const teacher = await loadModel(starterFor('juman')!);
  const taught = teacher.cutAll(texts).map((gaps, i) => ({ text: texts[i], gaps }));
  const [text, out] = [work('text.txt'), work('student.kmodel')];
  const flags = [
    '--teacher',
    'starter',
    '--text',
    text,
    '--out',
    out,
    '--preset',
    'lstm',
    '--layers',
    '1',
    '--tags',
  ];
  console.log('F1 against the teacher: words, with the POS, with all tags');
  for (const [size, ...published] of PUBLISHED) {
    writeFileSync(text, lines.slice(0, size).join('\n'));
    console.log(size, 'published', published.join(' '));
    for (const labels of ['soft', 'hard']) {
      timeKireme(['distill', ...flags, ...(labels === 'hard' ? ['--hard'] : [])]);
      const student = await read(out);
      const { pos, all } = scoreTags(
        texts.map((text) => ({ gold: teacher.tag(text), system: student.tag(text) })),
      )!;
      console.log(size, labels, [f1Of(student, taught), pos, all].map((f1) => f1.toFixed(2)).join(' '));
    }
  }
}

/** Each copy's lines are numbered, since equal sentences would count once. */
async function memory({ folder, wiki, show }: Bench): Promise<void> {
  const [text, lines] = [work('ten-times.txt'), [...readLines(wiki)]];
  for (let copy = 0; copy < 10; copy++)
    appendFileSync(text, lines.map((line) => `${copy}${line}\n`).join(''));
  show(
    'distill, ten times wiki-kyoto',
    timeKireme(['distill', '--teacher', 'starter', '--text', text, '--out', work('ten.kmodel')]),
  );
  show(
    'improve, ten times wiki-kyoto',
    timeKireme(['improve', smallProject(folder, 'ten.kireme'), '--text', text]),
  );
}

export async function run(folder: string, args: string[]): Promise<void> {
  let unit: number | undefined;
  const bench: Bench = {
    folder,
    wiki: join(folder, 'wiki-kyoto.txt'),
    show: (label, timing) => printTiming(label, timing, (unit ??= yardstick(folder))),
  };
  for (const [name, part] of Object.entries({ improve, tiny, paper, memory })) {
    if ((args.length ? args : ['improve', 'tiny']).includes(name)) await part(bench);
  }
}
