import { decodeModel } from '../model/file.ts';
import { loadModel } from '../model/index.ts';
import { KiremeError, type Message } from '../text/message.ts';
import { f1Of, type Job } from './core/loop.ts';
import { type PaperRecipe, paperShape } from './networks/paper/recipe.ts';
import { runTraining } from './segmenter.ts';
import type { TrainedModel, TrainingRequest } from './types.ts';

type Trial = Pick<TrainingRequest, 'theta' | 'characterWidth' | 'typeWidth'>;

/** The paper's grids. */
const THETAS = [0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3];
const CHARACTER_WIDTHS = [10, 20, 30, 50, 100];
const TYPE_WIDTHS = [5, 10, 15, 20];

/** The grids to go through in turn. A value that the request gives, or that its model cannot change, is left out. */
function gridsOf(request: TrainingRequest, shape?: PaperRecipe['shape']): Trial[][] {
  const { search, theta, characterWidth, typeWidth } = request;
  const grids: Trial[][] = [];
  if (search !== 'widths' && theta === undefined && (!shape || shape.variant === 'scaling')) {
    grids.push(THETAS.map((theta) => ({ theta })));
  }
  if (search !== 'theta' && shape && !request.from) {
    const characters = characterWidth ? [characterWidth] : CHARACTER_WIDTHS;
    const types = typeWidth || !shape.typeWidth ? [typeWidth] : TYPE_WIDTHS;
    const pairs = characters.flatMap((characterWidth) =>
      types.map((typeWidth) => ({ characterWidth, typeWidth })),
    );
    if (pairs.length > 1) grids.push(pairs);
  }
  if (grids.length) return grids;
  throw new KiremeError({
    en: 'There is nothing to search. θ can be searched unless it is given, and the widths only when the paper preset trains from scratch and they are not given.',
    ja: '探索するものがありません。θ は値を指定していないときに、次元数はプリセット paper をゼロから学習していて値を指定していないときに探索できます。',
  });
}

function describe({ theta, characterWidth, typeWidth }: TrainedModel, f1: number): Message {
  const widths = [characterWidth, typeWidth].filter(Boolean).join(' + ');
  return {
    en: `θ = ${theta.toFixed(2)}${widths && `, widths ${widths}`}: dev F1 ${f1.toFixed(2)}`,
    ja: `θ = ${theta.toFixed(2)}${widths && `、次元数 ${widths}`}: dev の F1 は ${f1.toFixed(2)}`,
  };
}

/** The paper's network for this request, if it is one. */
function shapeOf(request: TrainingRequest): PaperRecipe['shape'] | undefined {
  const network = request.from && decodeModel(request.from).network;
  if (request.preset === 'paper') {
    return paperShape(request, network?.kind === 'paper' ? (network as PaperRecipe['shape']) : undefined);
  }
  if ((request.variant ?? request.characterWidth ?? request.typeWidth) === undefined) return undefined;
  throw new KiremeError({
    en: `The ${request.preset} preset has no variants or embedding widths. Leave them out, or choose the paper preset.`,
    ja: `プリセット ${request.preset} にはバリアントや埋め込みの次元数がありません。指定を外すか、プリセット paper を選んでください。`,
  });
}

/**
 * Trains once, or with `search` once for each value: θ first, and then the widths at the best θ.
 * To a listener the trials are one long run, with a note after each.
 */
export async function trainOrSearch(request: TrainingRequest, report: Job['report']): Promise<TrainedModel> {
  const shape = shapeOf(request);
  const named = shape && {
    variant: shape.variant,
    characterWidth: shape.characterWidth,
    typeWidth: shape.typeWidth || undefined,
  };
  if (!request.search) return { ...(await runTraining(request, report)), ...named };
  const grids = gridsOf(request, shape);
  if (!request.dev.length) {
    throw new KiremeError({
      en: 'A search compares models on the dev split, which has no complete gold yet. Annotate or import some dev sentences, or train without a search.',
      ja: '探索では dev でモデルを比べますが、dev にはまだ正解のそろった文がありません。dev の文を確定するか取り込むか、探索なしで学習してください。',
    });
  }

  const trials = grids.flat().length;
  let done = 0;
  let epochs = 0;
  const relay: Job['report'] = (event) => {
    if (event.type === 'point') return report({ ...event, epoch: done * epochs + event.epoch });
    if (done) return;
    if (event.type === 'note') return report(event);
    epochs = event.epochs;
    report({ ...event, epochs: trials * epochs, trials });
  };
  let best: { trial: Trial; model: TrainedModel; f1: number } | undefined;
  for (const grid of grids) {
    const settled = best?.trial;
    for (const values of grid) {
      const trial = { ...settled, ...values };
      const model = { ...named, ...trial, ...(await runTraining({ ...request, ...trial }, relay)) };
      const f1 = f1Of(await loadModel(model.bytes), request.dev)!;
      if (!best || f1 > best.f1) best = { trial, model, f1 };
      report({ type: 'note', text: describe(model, f1) });
      done++;
    }
  }
  const { en, ja } = describe(best!.model, best!.f1);
  report({ type: 'note', text: { en: `The search chose ${en}.`, ja: `探索で選んだ値は ${ja} です。` } });
  return best!.model;
}
