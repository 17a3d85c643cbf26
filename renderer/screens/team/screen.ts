import { Users } from '@lucide/vue';
import type { Screen } from '../../screens.ts';

export default {
  path: '/team',
  title: { en: 'Team', ja: 'チーム' },
  order: 400,
  icon: Users,
  role: 'lead',
  parts: ['adjudicate', 'packets'],
  component: () => import('./TeamScreen.vue'),
} satisfies Screen;
