import { KiremeError } from '../../../text/message.ts';
import type { Backend, TrainingRequest } from '../../types.ts';
import type { PreparedText } from '../../semi-supervised/text-file.ts';

/** What `lstm` takes from a language model: all of it, its frozen states, those and its embeddings, or only these. */
export const TRANSFERS = ['fine-tune', 'features', 'joined', 'embeddings'] as const;
export type Transfer = (typeof TRANSFERS)[number];

export const DEFAULT_WIDTH = 128;
/** The paper's. */
export const WIDEST_LAYER = 1024;

export interface LstmSize {
  /** One or two. */
  layers?: number;
  /** Units in each direction of a layer: a multiple of 16. */
  width?: number;
}

/** The options of the `lstm` preset. The size is that of the layers that learn. */
export interface LstmOptions extends LstmSize {
  /** `fine-tune` unless given. */
  transfer?: Transfer;
  /** Leaves out the linear path of n-grams and words, which the paper does not have. */
  charactersOnly?: boolean;
}

/** The frozen settings are there for comparison, and stay as the paper has them. */
export const readsWords = ({ transfer = 'fine-tune', charactersOnly }: LstmOptions): boolean =>
  transfer === 'fine-tune' && !charactersOnly;

export interface PretrainingSettings extends LstmSize {
  epochs?: number;
  seed?: number;
  backend?: Backend | 'auto';
}

export interface PretrainingRequest extends PretrainingSettings {
  text: PreparedText;
  /** The file to resume from if it is there, and to save progress in. */
  checkpoint: string;
}

export interface Pretrained {
  /** The language model's file. */
  bytes: Uint8Array;
  backend: Backend;
  layers: number;
  width: number;
  epochs: number;
  /** For each character of the held-out text, over both directions. */
  perplexity: number;
  /** The share of the run that a checkpoint had already done. */
  resumedAt: number;
}

export function checkWidth(width = DEFAULT_WIDTH): void {
  if (width % 16 === 0) return;
  const near = Math.round(width / 16) * 16;
  throw new KiremeError({
    en: `A layer's width must be a multiple of 16. Try ${near}.`,
    ja: `層の幅は 16 の倍数にしてください。たとえば ${near} です。`,
  });
}

/** Refuses options that the run would otherwise ignore. */
export function checkLstmOptions({
  preset,
  from,
  languageModel,
  transfer,
  layers,
  width,
  charactersOnly,
}: TrainingRequest): void {
  if ((languageModel ?? transfer ?? layers ?? width) === undefined && !charactersOnly) return;
  if (preset !== 'lstm') {
    throw new KiremeError({
      en: `The ${preset} preset takes none of lstm's settings, such as a language model, layers or width. Leave them out, or choose the lstm preset.`,
      ja: `プリセット ${preset} には、言語モデル、層の数や幅といった lstm の設定を指定できません。指定を外すか、プリセット lstm を選んでください。`,
    });
  }
  if (from) {
    throw new KiremeError({
      en: 'A model that is trained further keeps its own network. Leave out the settings of lstm, such as a language model, layers or width, or train from scratch.',
      ja: '追加学習では元のモデルのネットワークをそのまま使います。言語モデル、層の数や幅といった lstm の設定を外すか、ゼロから学習してください。',
    });
  }
  if (transfer && !languageModel) {
    throw new KiremeError({
      en: 'There is no language model to transfer from. Make one with kireme pretrain, and name it with --language-model.',
      ja: '転移元の言語モデルがありません。kireme pretrain で作り、--language-model で指定してください。',
    });
  }
  checkWidth(width);
}
