import { BookA } from '@lucide/vue';
import type { Screen } from '../../screens.ts';

export default {
  path: '/vocabulary',
  title: { en: 'Vocabulary', ja: '語彙' },
  order: 135,
  icon: BookA,
  role: 'annotator',
  component: () => import('./VocabularyScreen.vue'),
} satisfies Screen;
