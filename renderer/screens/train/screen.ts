import { Cpu } from '@lucide/vue';
import type { Screen } from '../../screens.ts';

export default {
  path: '/train',
  title: { en: 'Train', ja: '学習' },
  order: 300,
  icon: Cpu,
  role: 'lead',
  component: () => import('./TrainScreen.vue'),
} satisfies Screen;
