import { BookOpenText } from '@lucide/vue';
import type { Screen } from '../../screens.ts';

export default {
  path: '/guidelines',
  title: { en: 'Guidelines', ja: 'ガイドライン' },
  order: 140,
  icon: BookOpenText,
  role: 'annotator',
  component: () => import('./GuidelinesScreen.vue'),
} satisfies Screen;
