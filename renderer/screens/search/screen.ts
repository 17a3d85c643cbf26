import { Search } from '@lucide/vue';
import type { Screen } from '../../screens.ts';

export default {
  path: '/search',
  title: { en: 'Search', ja: '検索' },
  order: 120,
  icon: Search,
  role: 'annotator',
  component: () => import('./SearchScreen.vue'),
} satisfies Screen;
