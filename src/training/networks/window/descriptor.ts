import type { Descriptor } from '../../core/descriptor.ts';

const WINDOW = {
  network: 'window',
  options: {},
  takesDictionary: () => true,
  borrowsDictionary: false,
  updatesInBackground: true,
  quick: true,
  student: {},
};

export const fast: Descriptor = {
  ...WINDOW,
  purpose: { en: 'Small and quick, for the annotation loop.', ja: '小さくて速く、注釈作業に向いています。' },
};

export const accurate: Descriptor = {
  ...WINDOW,
  purpose: {
    en: 'The best that a few minutes of CPU buy, for the final model.',
    ja: 'CPU で数分かけて精度を上げます。最終モデル向けです。',
  },
  borrowsDictionary: true,
};

export const tiny: Descriptor = {
  ...WINDOW,
  purpose: {
    en: 'The smallest and quickest, for bulk segmentation.',
    ja: '最も小さくて速く、大量の単語分割に向いています。',
  },
  // The file is to take 1.4 MB, of which the network takes 0.4.
  student: { roomForWords: (taken) => Math.max(300_000, 1_000_000 - taken) },
};
