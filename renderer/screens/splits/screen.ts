import type { Screen } from '../../screens.ts';

export default {
  path: '/splits',
  title: { en: 'Splits', ja: '区分' },
  order: 210,
  under: '/import',
  role: 'lead',
  notInPacket: true,
  component: () => import('./SplitsScreen.vue'),
} satisfies Screen;
