import type { Screen } from '../../screens.ts';

export default {
  path: '/evaluate',
  title: { en: 'Evaluate', ja: '評価' },
  order: 310,
  under: '/models',
  role: 'lead',
  component: () => import('./EvaluateScreen.vue'),
} satisfies Screen;
