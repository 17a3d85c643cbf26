import { KiremeError } from '../../../text/message.ts';
import type { Descriptor, Option } from '../../core/descriptor.ts';

/** The size is that of the layers that learn. */
export type LstmValues = {
  languageModel?: Uint8Array;
  transfer?: string;
  charactersOnly?: boolean;
  layers?: number;
  width?: number;
};

export const DEFAULT_WIDTH = 128;

/** Pretraining takes these too. The widest is the paper's. */
export const SIZE_OPTIONS = {
  layers: { type: 'integer', label: { en: 'Layers', ja: '層の数' }, min: 1, max: 2 },
  width: {
    type: 'integer',
    label: { en: 'Layer width', ja: '層の幅' },
    min: 16,
    max: 1024,
    step: 16,
    default: DEFAULT_WIDTH,
  },
} satisfies Record<string, Option>;

/** The frozen settings are there for comparison, and stay as the paper has them. */
export const hasLinearPath = ({ transfer = 'fine-tune', charactersOnly }: LstmValues): boolean =>
  transfer === 'fine-tune' && !charactersOnly;

export const lstm: Descriptor = {
  network: 'lstm',
  purpose: {
    en: 'A BiLSTM, best over a language model. It is slow, and takes minutes to train.',
    ja: 'BiLSTM です。言語モデルと併せると効果的です。低速で、学習に数分かかります。',
  },
  options: {
    languageModel: {
      type: 'file',
      label: { en: 'Language model', ja: '言語モデル' },
      hint: { en: 'A file that pretraining made.', ja: '事前学習で作ったファイルです。' },
      extension: '.klm',
    },
    transfer: {
      type: 'choice',
      label: { en: 'Transfer', ja: '転移の方法' },
      choices: {
        'fine-tune': { en: 'Fine-tune the language model', ja: '言語モデルを追加学習' },
        features: { en: 'Its states, frozen', ja: '内部状態を固定して利用' },
        joined: { en: 'Its states and embeddings, frozen', ja: '内部状態と埋め込みを固定して利用' },
        embeddings: { en: 'Its embeddings, frozen', ja: '埋め込みを固定して利用' },
      },
      default: 'fine-tune',
    },
    ...SIZE_OPTIONS,
    charactersOnly: {
      type: 'flag',
      label: { en: 'Characters only, as in the paper', ja: '文字だけを使う（論文と同じ）' },
    },
  },
  constrain({ languageModel, transfer, layers, width, charactersOnly }: LstmValues, parent) {
    if (parent && (languageModel || transfer || layers || width || charactersOnly)) {
      throw new KiremeError({
        en: 'A model that is trained further keeps its own network. Leave out the settings of lstm, such as a language model, layers or width, or train from scratch.',
        ja: '追加学習では元のモデルのネットワークをそのまま使います。言語モデル、層の数や幅といった lstm の設定を外すか、ゼロから学習してください。',
      });
    }
    if (!transfer || languageModel) return {};
    throw new KiremeError({
      en: 'There is no language model to transfer from. Pretrain one on the Models screen, and choose it as "Language model".',
      ja: '転移元の言語モデルがありません。「モデル」の画面で事前学習し、「言語モデル」に指定してください。',
      cli: 'There is no language model to transfer from. Make one with kireme pretrain, and name it with --language-model.',
    });
  },
  takesDictionary: hasLinearPath,
  borrowsDictionary: true,
  updatesInBackground: true,
  quick: false,
  // As in Tagami's paper, it learns from the text alone.
  student: { values: { charactersOnly: true } },
};
