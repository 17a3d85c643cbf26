import { Sprout } from '@lucide/vue';
import type { Screen } from '../../screens.ts';

export default {
  path: '/improve',
  title: { en: 'Improve', ja: '改善' },
  order: 305,
  icon: Sprout,
  role: 'lead',
  component: () => import('./ImproveScreen.vue'),
} satisfies Screen;
