import { ListChecks } from '@lucide/vue';
import type { Screen } from '../../screens.ts';

export default {
  path: '/consistency',
  title: { en: 'Consistency', ja: '一貫性' },
  order: 130,
  icon: ListChecks,
  role: 'lead',
  component: () => import('./ConsistencyScreen.vue'),
} satisfies Screen;
