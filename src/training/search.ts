import { decodeModel } from '../model/file.ts';
import { loadModel } from '../model/index.ts';
import { KiremeError, type Message } from '../text/message.ts';
import type { RunContext } from './core/loop.ts';
import { checkOptions, descriptorOf, type Option, THETA } from './presets.ts';
import type { Trained, TrainRequest } from './request.ts';
import { devF1Of, trainSegmenter } from './segmenter.ts';
import type { Report } from './types.ts';

/** Values for θ and for options. */
type Trial = Record<string, number>;

/** θ's grid, and then every combination of the options' grids. A value that is given or fixed is not searched. */
function gridsOf({ search, preset, options, theta, from }: TrainRequest): Trial[][] {
  const fixed = checkOptions(preset, { ...options, theta }, from && decodeModel(from));
  const groups: Record<string, Option>[] = [
    search === 'widths' ? {} : { theta: THETA },
    search === 'theta' ? {} : descriptorOf(preset).options,
  ];
  const grids = groups
    .map((group) =>
      Object.entries(group).reduce<Trial[]>(
        (trials, [name, option]) => {
          const grid = fixed[name] === undefined && 'grid' in option && option.grid;
          return grid
            ? trials.flatMap((trial) => grid.map((value) => ({ ...trial, [name]: value })))
            : trials;
        },
        [{}],
      ),
    )
    .filter(({ length }) => length > 1);
  if (grids.length) return grids;
  throw new KiremeError({
    en: 'There is nothing to search. θ can be searched unless it is given or the network does not use it, and the widths only in a preset that has them, from scratch, when they are not given.',
    ja: '探索するものがありません。θ は、値を指定しておらず、ネットワークが θ を使うときに探索できます。次元数は、それを持つプリセットをゼロから学習し、値を指定していないときに探索できます。',
  });
}

function describe({ theta, options = {} }: Trained, f1: number): Message {
  const widths = Object.values(options).filter(Number.isFinite).join(' + ');
  return {
    en: `θ = ${theta.toFixed(2)}${widths && `, widths ${widths}`}: dev F1 ${f1.toFixed(2)}`,
    ja: `θ = ${theta.toFixed(2)}${widths && `、次元数 ${widths}`}: dev の F1 は ${f1.toFixed(2)}`,
  };
}

/** Trains once for each value. To a listener the trials are one long run, with a note after each. */
export async function search(request: TrainRequest, { report, checkpoints }: RunContext): Promise<Trained> {
  const grids = gridsOf(request);
  const trials = grids.flat().length;
  let [done, epochs] = [0, 0];
  const relay: Report = (event) => {
    if (event.type === 'point') return report({ ...event, epoch: done * epochs + event.epoch });
    if (done) return;
    if (event.type === 'note') return report(event);
    epochs = event.epochs;
    report({ ...event, epochs: trials * epochs, trials });
  };
  let best: { trial: Trial; model: Trained; f1: number } | undefined;
  for (const grid of grids) {
    const settled = best?.trial;
    for (const values of grid) {
      const trial = { ...settled, ...values };
      const { theta = request.theta, ...options } = trial;
      const settings = { ...request, theta, options: { ...request.options, ...options } };
      const model = await trainSegmenter(settings, { report: relay, checkpoints });
      const f1 = devF1Of(await loadModel(model.bytes), request.dev);
      if (!best || f1 > best.f1) best = { trial, model, f1 };
      report({ type: 'note', text: describe(model, f1) });
      done++;
    }
  }
  const { en, ja } = describe(best!.model, best!.f1);
  report({ type: 'note', text: { en: `The search chose ${en}.`, ja: `探索で選んだ値は ${ja} です。` } });
  return best!.model;
}
