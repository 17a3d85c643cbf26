import { PenLine } from '@lucide/vue';
import type { Screen } from '../../screens.ts';

export default {
  path: '/annotate',
  title: { en: 'Annotate', ja: '注釈' },
  order: 110,
  icon: PenLine,
  role: 'annotator',
  component: () => import('./AnnotateScreen.vue'),
} satisfies Screen;
