import type { PaperShape } from '../../../model/networks/paper/emitter.ts';
import { KiremeError } from '../../../text/message.ts';
import type { Job } from '../../core/loop.ts';
import { sizeOf } from '../../core/examples.ts';
import type { Plan } from '../../core/batcher.ts';
import type { TrainingRequest, Variant } from '../../types.ts';

/** Every setting of a run of the paper's network. */
export interface PaperRecipe extends Plan {
  shape: PaperShape & { variant: Variant };
  theta: number;
  /** Sentences in a batch. */
  batch: number;
  rate: number;
}

/** The paper's settings. It used Chainer's Adam as it comes. */
const PUBLISHED = { epochs: 100, batch: 100, rehearsal: 0, rate: 0.001 };
const FINE_TUNING = { ...PUBLISHED, epochs: 20, rate: 0.0003 };
const QUICK_UPDATE = { epochs: 40, batch: 100, rehearsal: 80, rate: 0.0005 };
/** A quick update must learn its corrections by heart, which masking hinders. */
const QUICK_THETA = 0.1;

/** The paper chose 0.25 for its corpora of up to 5,000 sentences, 0.10 for 30,000 and 0.05 for 48,000. */
function thetaFor(characters: number): number {
  const theta = 0.25 - (0.2 * Math.log(characters / 200_000)) / Math.log(10);
  return Math.round(20 * Math.max(0.05, Math.min(0.25, theta))) / 20;
}

/** The network that a request asks for, or the one that it continues. Options that contradict it are refused. */
export function paperShape(request: TrainingRequest, inherited?: PaperRecipe['shape']): PaperRecipe['shape'] {
  const { variant = inherited?.variant ?? 'scaling' } = request;
  if (variant === 'char' && request.typeWidth !== undefined) {
    throw new KiremeError({
      en: 'The char variant has no type embedding. Leave the type width out, or choose another variant.',
      ja: 'バリアント char には文字種の埋め込みがありません。文字種の次元数を外すか、ほかのバリアントを選んでください。',
    });
  }
  if (variant !== 'scaling' && (request.theta || request.search === 'theta')) {
    throw new KiremeError({
      en: `The ${variant} variant trains without UNK scaling. Leave θ out, or choose the scaling variant.`,
      ja: `バリアント ${variant} は UNK スケーリングを使いません。θ の指定を外すか、バリアント scaling を選んでください。`,
    });
  }
  const characterWidth = request.characterWidth ?? inherited?.characterWidth ?? 100;
  const typeWidth = variant === 'char' ? 0 : (request.typeWidth ?? (inherited?.typeWidth || 10));
  if (inherited && (characterWidth !== inherited.characterWidth || typeWidth !== inherited.typeWidth)) {
    const widths = `${inherited.characterWidth} + ${inherited.typeWidth}`;
    throw new KiremeError({
      en: `Fine-tuning keeps the starting model's embedding widths, ${widths}. Train from scratch to change them.`,
      ja: `追加学習では、元のモデルの埋め込みの次元数（${widths}）を変えられません。変えるにはゼロから学習してください。`,
    });
  }
  return { kind: 'paper', variant, characterWidth, typeWidth };
}

export function paperRecipe(job: Job): PaperRecipe {
  const { request, parent } = job;
  const shape = paperShape(request, parent?.network as PaperRecipe['shape'] | undefined);
  const usual = request.fresh ? QUICK_UPDATE : parent ? FINE_TUNING : PUBLISHED;
  const size = sizeOf(job.pieces);
  const theta =
    shape.variant === 'scaling' ? (request.theta ?? (request.fresh ? QUICK_THETA : thetaFor(size))) : 0;
  return { ...usual, shape, theta, epochs: request.epochs ?? usual.epochs };
}
