import { Command, InvalidArgumentError } from 'commander';
import { expandHome } from '../../home.ts';
import type { Curves } from '../../studio/simulate/chart.ts';
import type { SimulationOptions, SimulationPoint, Strategy } from '../../studio/simulate/simulate.ts';
import { RUN_OPTIONS } from '../../training/presets.ts';
import { choice, jsonOption, numberIn, overwriteOption } from '../options.ts';
import { count, note, print } from '../output.ts';
import { asLead } from '../project.ts';
import { dictionaryOption, presetOption, withOptions } from '../training.ts';

const STRATEGIES: Strategy[] = ['random', 'sentence', 'word'];
type Flags = SimulationOptions & {
  strategy?: Strategy;
  dictionary?: string[];
  chart?: string;
  overwrite?: boolean;
  json?: boolean;
};

function svgPath(path: string): string {
  if (!path.endsWith('.svg')) throw new InvalidArgumentError('Name a file that ends in .svg.');
  return expandHome(path);
}

export const simulateCommand = withOptions(new Command('simulate'), { seed: RUN_OPTIONS.seed })
  .description("replay annotation against the project's gold, and draw F1 against the gaps decided")
  .argument('<project>')
  .addOption(choice('--strategy <name>', 'what is asked; all three unless given', STRATEGIES))
  .requiredOption('--budget <gaps>', 'how many gaps to decide', numberIn(10, 1e9))
  .option('--rounds <n>', 'how many times to retrain', numberIn(1, 1000))
  .option('--from <model>', 'starter, scratch or a model file, as for train')
  .addOption(dictionaryOption())
  .addOption(presetOption())
  .addOption(choice('--split <name>', 'the split to score on; test unless given or empty', ['dev', 'test']))
  .option('--chart <file>', 'also draw the curves to an SVG file', svgPath)
  .addOption(overwriteOption())
  .addOption(jsonOption())
  .action((path: string, flags: Flags) =>
    asLead(path, async (project) => {
      const { Simulation } = await import('../../studio/simulate/simulate.ts');
      const { drawSvg, drawText } = await import('../../studio/simulate/chart.ts');
      const { checkDestination, saveFile } = await import('../../destination.ts');
      const chart = flags.chart && { out: flags.chart, overwrite: flags.overwrite };
      if (chart) checkDestination(chart);
      const simulation = await Simulation.prepare(project, { ...flags, dictionaries: flags.dictionary });
      simulation.notes.forEach(note);
      const describe = (strategy: Strategy, { gaps, items, f1, ...pool }: SimulationPoint) =>
        `${strategy}: ${f1 === null ? '' : `${simulation.split} F1 ${f1.toFixed(2)}, `}filled pool F1 ${pool.filledF1.toFixed(2)} after ${count(gaps, 'gap')} in ${count(items, 'question')} (${pool.questionsPerSentence.toFixed(2)} a sentence)`;
      const curves: Curves = [];
      for (const strategy of flags.strategy ? [flags.strategy] : STRATEGIES) {
        const curve: SimulationPoint[] = [];
        for await (const point of simulation.run(strategy)) {
          curve.push(point);
          note(describe(strategy, point));
        }
        curves.push({ strategy, curve });
      }
      if (chart) saveFile(chart, drawSvg(curves));
      print({ split: simulation.split, ...(flags.strategy ? curves[0] : { curves }) }, flags, () => [
        ...drawText(curves),
        ...curves.map(({ strategy, curve }) => describe(strategy, curve.at(-1)!)),
      ]);
    }),
  );
