// The estimate of the errors left, against the truth: npm run bench -- CORPORA remaining [train] [status]
// The text is each corpus's dev and test, or with `train` as many sentences of its train, which a starter may have learnt.
// With `status`, three of the draws also go through a project and `kireme status`.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadModel } from '../src/model/index.ts';
import { ON_LEARNT_TEXT } from '../src/studio/finish/remaining.ts';
import { starterFor } from '../src/studio/models/starter.ts';
import { MarginCounts } from '../src/text/calibration-fit.ts';
import { ErrorSample } from '../src/text/error-sample.ts';
import { type ErrorsLeft, errorsLeft } from '../src/text/errors-left.ts';
import { type Segmented, wordsOf } from '../src/text/gaps.ts';
import { seededRandom, shuffle } from '../src/text/random.ts';
import { timeKireme, workFolder } from './measure.ts';
import { readSplit } from './support/corpora.ts';

const [GOLD, DRAWS] = [150, 50];

function throughStatus(standard: string, gold: Segmented[], rest: Segmented[]): ErrorsLeft {
  const [project, words, raw] = ['left.kireme', 'gold.txt', 'raw.jsonl'].map((name) =>
    join(workFolder, name),
  );
  rmSync(project, { force: true });
  writeFileSync(words, gold.map((sentence) => `${wordsOf(sentence).join(' ')}\n`).join(''));
  writeFileSync(
    raw,
    rest.map(({ text }, id) => `${JSON.stringify({ id: `${id}`, text, words: [text] })}\n`).join(''),
  );
  timeKireme(['init', project, '--standard', standard]);
  timeKireme(['import', project, words, '--format', 'words', '--as', 'gold']);
  timeKireme(['import', project, raw, '--as', 'raw']);
  const { stdout } = timeKireme(['status', project, '--json'], { keep: true });
  return (JSON.parse(stdout) as { remaining: ErrorsLeft }).remaining;
}

export async function run(folder: string, args: string[]): Promise<void> {
  console.log(`From ${GOLD} random gold sentences, in ${DRAWS} draws`);
  for (const standard of ['juman', 'unidic'] as const) {
    const model = await loadModel(starterFor(standard)!);
    for (const corpus of ['knbc', 'kwdlc', 'wac', 'gsd']) {
      let all = [...readSplit(folder, corpus, 'dev'), ...readSplit(folder, corpus, 'test')];
      if (args.includes('train'))
        all = shuffle(readSplit(folder, corpus, 'train'), seededRandom(1)).slice(0, all.length);
      const analyses = new Map(all.map(({ text }) => [text, model.analyse(text)]));
      const isLearnt = 2 * all.filter(({ text }) => model.hasSeen(text)).length > all.length;
      const prior = isLearnt ? ON_LEARNT_TEXT : model.info.calibration;
      const draws = Array.from({ length: DRAWS }, (_, draw) => {
        const rest = shuffle([...all], seededRandom(draw + 1));
        const gold = rest.splice(0, GOLD);
        const counts = new MarginCounts();
        for (const { text, gaps } of rest) counts.add(analyses.get(text)!, gaps);
        const { fit } = new ErrorSample(gold, (text) => analyses.get(text)!, prior);
        const status = args.includes('status') && draw < 3 ? throughStatus(standard, gold, rest) : undefined;
        return { ...errorsLeft(fit, counts), truth: counts.totalErrors, status };
      });
      type Draw = (typeof draws)[number];
      const mean = (value: (draw: Draw) => number, of = draws) =>
        of.reduce((sum, draw) => sum + value(draw), 0) / of.length;
      const share = (holds: (draw: Draw) => boolean) => `${(100 * mean((draw) => +holds(draw))).toFixed(0)}%`;
      const ratio = ({ errors, truth }: Draw) => errors / truth;
      const first = draws.slice(0, 3);
      const figures = [
        `${mean(({ truth }) => truth).toFixed(0)} errors`,
        `estimate ÷ truth ${mean(ratio).toFixed(2)}, in the first three ${mean(ratio, first).toFixed(2)}`,
        ...(first[0].status
          ? [`by status ${mean(({ status, truth }) => status!.errors / truth, first).toFixed(2)}`]
          : []),
        `within 30% in ${share((draw) => Math.abs(ratio(draw) - 1) <= 0.3)}`,
        `interval holds in ${share(({ low, high, truth }) => low <= truth && truth <= high)}`,
        `from ${mean(({ low, errors }) => low / errors).toFixed(2)} to ${mean(({ high, errors }) => high / errors).toFixed(2)} times the estimate`,
      ];
      console.log(`${standard} starter, ${corpus}: ${figures.join('; ')}`);
    }
  }
}
