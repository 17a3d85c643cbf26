import type { NetworkHeader } from '../../../model/file.ts';
import { KiremeError } from '../../../text/message.ts';
import type { Descriptor } from '../../core/descriptor.ts';

export type PaperValues = { variant?: string; characterWidth?: number; typeWidth?: number; theta?: number };

export const DEFAULTS = { variant: 'scaling', characterWidth: 100, typeWidth: 10 };

function constrain(values: PaperValues, network?: NetworkHeader): PaperValues {
  const parent = network as PaperValues | undefined;
  const { variant = parent?.variant ?? DEFAULTS.variant } = values;
  if (variant === 'char' && values.typeWidth) {
    throw new KiremeError({
      en: 'The char variant has no type embedding. Leave the type width out, or choose another variant.',
      ja: 'バリアント char には文字種の埋め込みがありません。文字種の次元数を外すか、ほかのバリアントを選んでください。',
    });
  }
  if (variant !== 'scaling' && values.theta) {
    throw new KiremeError({
      en: `The ${variant} variant trains without UNK scaling. Leave θ out, or choose the scaling variant.`,
      ja: `バリアント ${variant} は UNK スケーリングを使いません。θ の指定を外すか、バリアント scaling を選んでください。`,
    });
  }
  const characterWidth = values.characterWidth ?? parent?.characterWidth;
  const typeWidth = variant === 'char' ? 0 : values.typeWidth || parent?.typeWidth || undefined;
  if (parent && (characterWidth !== parent.characterWidth || typeWidth !== parent.typeWidth)) {
    const widths = `${parent.characterWidth} + ${parent.typeWidth}`;
    throw new KiremeError({
      en: `Fine-tuning keeps the starting model's embedding widths, ${widths}. Train from scratch to change them.`,
      ja: `追加学習では、元のモデルの埋め込みの次元数（${widths}）を変えられません。変えるにはゼロから学習してください。`,
    });
  }
  return { variant, characterWidth, typeWidth, theta: variant === 'scaling' ? values.theta : 0 };
}

export const paper: Descriptor = {
  network: 'paper',
  purpose: {
    en: 'Shinohara and Yamana’s network, for reproduction.',
    ja: '篠原・山名のネットワークです。再現実験に使います。',
  },
  options: {
    variant: {
      type: 'choice',
      label: { en: 'Variant', ja: 'バリアント' },
      choices: {
        char: { en: 'Characters', ja: '文字のみ' },
        type: { en: 'With types', ja: '文字種あり' },
        scaling: { en: 'With types and UNK scaling', ja: '文字種と UNK スケーリング' },
      },
      default: DEFAULTS.variant,
    },
    characterWidth: {
      type: 'integer',
      label: { en: 'Character embedding', ja: '文字埋め込みの次元' },
      min: 1,
      max: 400,
      default: DEFAULTS.characterWidth,
      grid: [10, 20, 30, 50, 100],
    },
    typeWidth: {
      type: 'integer',
      label: { en: 'Type embedding', ja: '文字種埋め込みの次元' },
      min: 1,
      max: 100,
      default: DEFAULTS.typeWidth,
      grid: [5, 10, 15, 20],
    },
  },
  constrain,
  takesDictionary: () => false,
  borrowsDictionary: false,
  updatesInBackground: true,
  quick: false,
};
