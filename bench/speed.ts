// npm run bench -- CORPORA speed [accurate]
// Whole processes, in yardsticks. Run it on an idle machine.
import { join } from 'node:path';
import { readLines } from '../src/formats/bytes/lines.ts';
import { loadModel } from '../src/model/index.ts';
import { starterFor } from '../src/studio/models/starter.ts';
import { runTrainer } from '../src/training/index.ts';
import { printTiming, timeKireme, timeMecab, type Timing, workFolder, yardstick } from './measure.ts';
import { JUMAN_CSV, readSplit, requestFor, splitPath } from './support/corpora.ts';

const better = (time: () => Timing): Timing => [time(), time()].sort((a, b) => a.seconds - b.seconds)[0];

/** Times work that starts in this process, whose memory is therefore not measured. */
async function timeHere(work: () => Promise<unknown>): Promise<Timing> {
  const start = performance.now();
  await work();
  return { seconds: (performance.now() - start) / 1000, megabytes: NaN, stdout: '' };
}

export async function run(folder: string, args: string[]): Promise<void> {
  const unit = yardstick(folder);
  const show = (label: string, timing: Timing) => printTiming(label, timing, unit);
  const wiki = join(folder, 'wiki-kyoto.txt');
  const [project, model] = ['kwdlc.kireme', 'kwdlc.kmodel'].map((name) => join(workFolder, name));
  timeKireme(['init', project]);
  for (const split of ['train', 'dev'] as const) {
    timeKireme([
      'import',
      project,
      splitPath(folder, 'kwdlc', split),
      '--format',
      'words',
      '--as',
      'gold',
      '--split',
      split,
    ]);
  }

  const scratch = ['train', project, '--from', 'scratch'];
  const withDictionary = [...scratch, '--dictionary', JUMAN_CSV];
  show(
    'train, fast, KWDLC',
    better(() => timeKireme([...scratch, '--out', model])),
  );
  show('train, fast, KWDLC, JUMAN dictionary', timeKireme(withDictionary));
  if (args.includes('accurate')) {
    show('train, accurate, KWDLC, JUMAN dictionary', timeKireme([...withDictionary, '--preset', 'accurate']));
  }

  const segment = (...flags: string[]) => better(() => timeKireme(['segment', wiki, ...flags]));
  show('segment, KWDLC model, one thread', segment('--model', model, '--threads', '1'));
  show('segment, KWDLC model', segment('--model', model));
  show('segment, starter', segment());
  show('MeCab, JUMAN dictionary', timeMecab('juman', wiki));
  show(
    'segment, starter, one sentence',
    better(() => timeKireme(['segment'], { input: '子猫が鳴いた。\n' })),
  );

  const from = starterFor('juman')!;
  const starter = await loadModel(from);
  const lines = [...readLines(wiki)];
  show(
    'analyse each line, starter',
    await timeHere(async () => lines.forEach((line) => starter.analyse(line))),
  );

  const gold = readSplit(folder, 'kwdlc', 'train');
  const corrections = readSplit(folder, 'kwdlc', 'dev').slice(0, 20);
  const changed = corrections.map((_, i) => gold.length + i);
  const update = { ...requestFor([...gold, ...corrections]), kind: 'update', from, changed } as const;
  show(
    'quick update and load, starter, KWDLC + 20',
    await timeHere(async () => loadModel((await runTrainer(update)).bytes)),
  );
}
