import { Cpu } from '@lucide/vue';
import type { Screen } from '../../screens.ts';

export default {
  path: '/models',
  title: { en: 'Models', ja: 'モデル' },
  order: 300,
  icon: Cpu,
  role: 'lead',
  component: () => import('./ModelsScreen.vue'),
} satisfies Screen;
