import type { Screen } from '../../screens.ts';

export default {
  path: '/start',
  title: { en: 'Projects', ja: 'プロジェクト' },
  role: 'lead',
  component: () => import('./StartScreen.vue'),
} satisfies Screen;
