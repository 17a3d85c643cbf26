import { LayoutDashboard } from '@lucide/vue';
import type { Screen } from '../../screens.ts';

export default {
  path: '/overview',
  title: { en: 'Overview', ja: '概要' },
  order: 100,
  icon: LayoutDashboard,
  role: 'lead',
  component: () => import('./OverviewScreen.vue'),
} satisfies Screen;
