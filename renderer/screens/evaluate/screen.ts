import { Target } from '@lucide/vue';
import type { Screen } from '../../screens.ts';

export default {
  path: '/evaluate',
  title: { en: 'Evaluate', ja: '評価' },
  order: 310,
  icon: Target,
  role: 'lead',
  component: () => import('./EvaluateScreen.vue'),
} satisfies Screen;
