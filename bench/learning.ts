// How much annotation each queue needs: npm run bench -- CORPORA learning [kwdlc|wac] [dev|test] [SEEDS] [word]
import { join } from 'node:path';
import { timeKireme, workFolder } from './measure.ts';

const DICTIONARY = process.env.JUMAN_CSV ?? '/usr/share/mecab/dic/juman';
const PLANS = [
  { strategy: 'random', budget: 100_000, rounds: 1 },
  { strategy: 'word', budget: 14_000, rounds: 16 },
  { strategy: 'sentence', budget: 50_000, rounds: 10 },
];

type Point = { gaps: number; items: number; f1: number };

export async function run(corpora: string, [corpus = 'kwdlc', split = 'test', seeds = '3', only]: string[]) {
  const project = join(workFolder, 'learning.kireme');
  timeKireme(['init', project]);
  timeKireme(['import', project, join(corpora, corpus)]);
  let goal = Infinity;
  for (const plan of PLANS) {
    if (only && ![only, 'random'].includes(plan.strategy)) continue;
    const flags = Object.entries({ ...plan, split, from: 'scratch', dictionary: DICTIONARY }).flatMap(
      ([name, value]) => [`--${name}`, `${value}`],
    );
    const curves = Array.from({ length: +seeds }, (_, i) => {
      const { stdout } = timeKireme(['simulate', project, ...flags, '--seed', `${i + 1}`, '--json'], {
        keep: true,
      });
      return (JSON.parse(stdout) as { curve: Point[] }).curve;
    });
    curves[0].forEach((_, round) => {
      const mean = (key: keyof Point) =>
        curves.reduce((sum, curve) => sum + curve[round][key], 0) / curves.length;
      if (plan.strategy === 'random') goal = mean('f1');
      const reached = plan.strategy !== 'random' && mean('f1') >= goal ? '  matches random' : '';
      console.log(
        `${corpus} ${plan.strategy}: ${mean('gaps').toFixed(0)} gaps, ${mean('items').toFixed(0)} items, ${split} F1 ${mean('f1').toFixed(2)}${reached}`,
      );
    });
  }
}
