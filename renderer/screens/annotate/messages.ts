import { defineMessages } from '../../i18n.ts';
import { en } from './words/en.ts';
import { ja } from './words/ja.ts';

export const t = defineMessages({ en, ja });

export const actionName = (action: string): string =>
  t(`actions.${action in en.actions ? (action as keyof typeof en.actions) : 'other'}`);

/** No probability is spelt as a certainty. */
export const percent = (probability: number): string =>
  probability < 0.005 ? '<1%' : probability >= 0.995 ? '>99%' : `${Math.round(100 * probability)}%`;
